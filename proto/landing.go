package proto

import "github.com/rowfall/rowfall/engine"

// Landing sums up what a hard drop would do now: where the piece would lock, on
// what stack, and with what in hold. It is never 0. See [Input].
func Landing(g *engine.Game) int {
	const factor, modulus = 1031, 2_097_143 // three bytes on the wire
	var sum uint32
	add := func(n int) { sum = (sum*factor + uint32(n)) % modulus }
	for _, row := range g.Board.Rows[:g.Board.Height()] {
		filled := 0
		for x := range g.Board.Width {
			if row.At(x) != engine.Empty {
				filled |= 1 << x
			}
		}
		add(filled)
	}
	p := g.Board.Slide(g.Piece, 0, -1)
	for _, n := range [...]int{int(p.Kind), p.Rot, p.X + boxOffset, p.Y + boxOffset, int(g.Hold)} {
		add(n)
	}
	return int(sum) + 1
}
