// Package bot plays the game from what a player can see.
//
// It finds every place that the falling piece can reach in time by running the
// engine itself, and ranks those places with a beam search over the previews,
// on a cheaper model of the board.
//
// Its functions are pure: the same game gives the same moves, they are safe for
// concurrent use, and their work is bounded by counts rather than by a clock.
package bot

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/engine/internal/search"
)

// A Move is an action, and the number of ticks to step before taking it.
type Move struct {
	Wait   int
	Action engine.Action
}

// Plan chooses a place for the falling piece, and returns the moves that take
// it there from g, ending in a hard drop. The first wait is a pause for thought
// of at least 4 ticks, unless the piece would lock sooner. A level out of range
// counts as the nearest one.
//
// Plan returns nil if there is no piece, or if it locks before the engine will
// take another hard drop.
func Plan(g engine.Game, level int) []Move {
	g = visible(g)
	s := skillOf(level)
	r := s.explore(&g)
	if len(r.Landings) == 0 {
		return nil
	}
	for i := range r.Landings {
		if s.blur > 0 {
			r.Landings[i].Bias = whim(&g, i+1, s.blur)
		}
	}
	best, _ := search.Best(&g, s.Style, r.Landings)
	return movesTo(r, best)
}

// Route returns the moves that lock a piece of to's kind on to's cells, at a
// level's pace, or nil if there are none. It holds if it has to, and ends
// with the best spin that it can.
func Route(g engine.Game, to engine.Piece, level int) []Move {
	g = visible(g)
	s := skillOf(level)
	s.Holds, s.actions = true, route.EveryAction
	r := s.explore(&g)
	found := r.Find(to)
	if found < 0 {
		return nil
	}
	return movesTo(r, found)
}

func movesTo(r *route.Router, landing int) (moves []Move) {
	for _, m := range r.MovesTo(landing) {
		moves = append(moves, Move(m))
	}
	return moves
}

// visible returns g without what the screen does not show.
func visible(g engine.Game) engine.Game {
	g.Next = g.Next.First(g.Rules.Previews)
	for i := range g.Garbage {
		g.Garbage[i].Hole = 0
	}
	return g
}
