// Package bot plays the game from what a player can see.
package bot

import (
	"math"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// The weakest and the strongest level.
const MinLevel, MaxLevel = 1, 5

// A Move is an action, and the number of ticks to step before taking it.
type Move struct {
	Wait   int
	Action engine.Action
}

// Plan returns the moves for the falling piece, ending in a hard drop.
func Plan(g engine.Game, level int) (best []Move) {
	if g.Piece.Kind == engine.Empty {
		return nil
	}
	least := math.MaxInt
	for _, turn := range [][]Move{nil, {{1, engine.CW}}, {{1, engine.CCW}}, {{1, engine.CW}, {1, engine.CW}}} {
		for dx := -5; dx <= 5; dx++ {
			moves := slices.Concat(turn, slices.Repeat([]Move{{1, engine.Left}}, max(-dx, 0)),
				slices.Repeat([]Move{{1, engine.Right}}, max(dx, 0)), []Move{{1, engine.Hard}})
			moves[0].Wait = 4 + 8*(MaxLevel-level)
			after := g
			for _, m := range moves {
				for range m.Wait {
					after.Step()
				}
				after.Apply(m.Action)
			}
			if c := cost(&after.Board); c < least {
				least, best = c, moves
			}
		}
	}
	return best
}

func cost(b *engine.Board) (sum int) {
	for x := range b.Width {
		covered := false
		for y := b.Height() - 1; y >= 0; y-- {
			if b.Rows[y].At(x) != engine.Empty {
				covered, sum = true, sum+y
			} else if covered {
				sum += 12
			}
		}
	}
	return sum
}
