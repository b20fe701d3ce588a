package engine

import "math/bits"

// A Lock describes what one piece did when it locked.
type Lock struct {
	Piece Piece `json:"piece"`
	// Cleared has a bit for each row that was cleared. Bit 0 is the bottom row
	// of the piece's box.
	Cleared    uint8 `json:"cleared"`
	Spin       Spin  `json:"spin"`
	BackToBack bool  `json:"back_to_back"`
	Perfect    bool  `json:"perfect"` // it left the board empty
	Combo      int   `json:"combo"`   // 0 for the first clear in a row
	Attack     int   `json:"attack"`  // garbage rows earned
	Sent       int   `json:"sent"`    // of those, the rows left after cancelling
}

// Lines returns the number of rows cleared.
func (l Lock) Lines() int { return bits.OnesCount8(l.Cleared) }

// lock runs: place, clear, score, cancel, send, rise, spawn.
func (g *Game) lock() {
	l := Lock{Piece: g.Piece, Spin: g.Rules.Spin(&g.Board, g.Piece, g.Control.Twist)}
	l.Cleared = g.Board.place(g.Piece)
	l.Perfect = l.Cleared != 0 && g.Board.Height() == 0
	g.chain(&l)
	l.Attack = g.Rules.AttackOf(l)
	l.Sent = g.Garbage.cancel(l.Attack)

	g.Last = l
	g.Score += g.Rules.scoreOf(l, g.Level())
	g.Pieces++
	g.Lines += l.Lines()
	g.Attack += l.Attack
	g.Sent += l.Sent
	g.Control.Held = false

	switch r := g.Rules; {
	case r.GoalLines > 0 && g.Lines >= r.GoalLines:
		g.end(Finished)
	case l.Cleared == 0 && r.LockOut && l.Piece.bottom() >= r.Height:
		g.end(LockOut)
	case l.Cleared == 0 && !g.rise():
		g.end(TopOut)
	default:
		g.spawn(g.Next.pop())
	}
}

// chain advances the combo and the back-to-back chain, and notes them in l.
func (g *Game) chain(l *Lock) {
	if l.Cleared == 0 {
		g.Combo = 0
		return
	}
	l.Combo = g.Combo
	g.Combo++
	if l.Lines() < 4 && l.Spin == NoSpin {
		g.BackToBack = 0
		return
	}
	l.BackToBack = g.BackToBack > 0
	g.BackToBack++
}
