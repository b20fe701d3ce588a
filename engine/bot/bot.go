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
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/engine"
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
	r := explore(&g, s)
	if len(r.landings) == 0 {
		return nil
	}
	return r.movesTo(choose(&g, s, r.landings))
}

// Route returns the moves that lock a piece of to's kind on to's cells, at a
// level's pace, or nil if there are none. It holds if it has to, and ends
// with the best spin that it can.
func Route(g engine.Game, to engine.Piece, level int) []Move {
	g = visible(g)
	s := skillOf(level)
	s.holds, s.actions = true, everyAction
	r := explore(&g, s)
	want := footprintOf(to)
	found := slices.DeleteFunc(r.landings, func(l landing) bool { return footprintOf(l.piece) != want })
	if len(found) == 0 {
		return nil
	}
	return r.movesTo(slices.MaxFunc(found, func(a, b landing) int { return cmp.Compare(a.spin, b.spin) }))
}

// visible returns g without what the screen does not show.
func visible(g engine.Game) engine.Game {
	g.Next = g.Next.First(g.Rules.Previews)
	for i := range g.Garbage {
		g.Garbage[i].Hole = 0
	}
	return g
}
