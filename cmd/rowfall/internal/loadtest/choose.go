package loadtest

import (
	"math"
	"math/rand/v2"

	"github.com/rowfall/rowfall/engine"
)

// choose appends the actions for a decent placement. It looks only at the
// columns' heights, so that thousands of players fit on one core: the built-in
// bots think a hundred times longer.
func choose(plan []engine.Action, g *engine.Game, chance *rand.Rand) []engine.Action {
	var heights [engine.MaxWidth]int
	for y := range g.Board.Height() {
		for x := range g.Board.Width {
			if g.Board.Rows[y].At(x) != engine.Empty {
				heights[x] = y + 1
			}
		}
	}
	best, least := g.Piece, math.MaxInt
	for rot := range 4 {
		for x := -2; x < g.Board.Width; x++ {
			p := engine.Piece{Kind: g.Piece.Kind, Rot: rot, X: x}
			// Players in a room get the same pieces, and must not mirror each other.
			if cost, ok := costOf(p, heights, g.Board.Width); ok {
				if cost += chance.IntN(3); cost < least {
					best, least = p, cost
				}
			}
		}
	}
	switch (best.Rot - g.Piece.Rot + 4) % 4 {
	case 1:
		plan = append(plan, engine.CW)
	case 2:
		plan = append(plan, engine.CW, engine.CW)
	case 3:
		plan = append(plan, engine.CCW)
	}
	for x := g.Piece.X; x < best.X; x++ {
		plan = append(plan, engine.Right)
	}
	for x := g.Piece.X; x > best.X; x-- {
		plan = append(plan, engine.Left)
	}
	return append(plan, engine.Hard)
}

// costOf drops p on the heights, and weighs the holes, height and bumps it leaves.
func costOf(p engine.Piece, heights [engine.MaxWidth]int, width int) (cost int, fits bool) {
	cells, landing := p.Cells(), math.MinInt
	for _, c := range cells {
		if c.X < 0 || c.X >= width {
			return 0, false
		}
		landing = max(landing, heights[c.X]-c.Y)
	}
	holes := -len(cells)
	for _, c := range cells {
		top := landing + c.Y + 1
		holes += max(top-heights[c.X], 0)
		heights[c.X] = max(heights[c.X], top)
		cost += top
	}
	for x := 1; x < width; x++ {
		cost += 2 * max(heights[x]-heights[x-1], heights[x-1]-heights[x])
	}
	return cost + 24*holes, true
}
