package main

import (
	"math/rand/v2"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// A player mixes decent placements, which clear lines and spin, with the
// dawdling and flailing that reach the timers and the limits of a tick.
type player struct {
	random *rand.Rand
	tries  int // placements considered for each piece
	pace   int // ticks between moves, on average

	plan  []engine.Action
	piece int // the one that the plan is for
}

func newPlayer(random *rand.Rand) player {
	return player{random: random, tries: pick(random, 1, 20, 50, 50), pace: pick(random, 1, 2, 2, 4), piece: -1}
}

// play returns the actions for the open tick.
func (p *player) play(g *engine.Game) []engine.Action {
	switch {
	case g.Piece.Kind == engine.Empty:
		return flail(p.random, 1)
	case oneIn(p.random, 400):
		return flail(p.random, 50)
	case !oneIn(p.random, p.pace):
		return nil
	case p.piece != g.Pieces:
		p.plan, p.piece = p.choose(g), g.Pieces
	case len(p.plan) == 0:
		// The plan left the piece to the timer, which these put off.
		return pick(p.random, nil, nil, nil, []engine.Action{pick(p.random, steers...)})
	}
	n := min(1+p.random.IntN(4), len(p.plan))
	actions := p.plan[:n]
	p.plan = p.plan[n:]
	return actions
}

var (
	turns  = []engine.Action{engine.CW, engine.CCW, engine.Flip}
	steers = append([]engine.Action{engine.Left, engine.Right}, turns...)
)

func flail(random *rand.Rand, n int) []engine.Action {
	actions := make([]engine.Action, n)
	for i := range actions {
		actions[i] = engine.Action(random.IntN(int(engine.Hold) + 1))
	}
	return actions
}

// choose returns the best of some random plans. Now and then it leaves out the
// hard drop.
func (p *player) choose(g *engine.Game) (best []engine.Action) {
	bestWorth, tries := 0, p.tries
	if g.Piece.Kind == engine.T && g.Rules.Spins == "t" {
		tries *= 6 // few plans end in a spin
	}
	for range tries {
		plan, after := p.randomPlan(), *g
		for _, a := range plan {
			after.Apply(a)
		}
		if w := worth(&after); best == nil || w > bestWorth {
			best, bestWorth = plan, w
		}
	}
	if oneIn(p.random, 16) {
		return best[:len(best)-1]
	}
	return best
}

func (p *player) randomPlan() (plan []engine.Action) {
	r := p.random
	maybe := func(n int, actions ...engine.Action) {
		if oneIn(r, n) {
			plan = append(plan, actions...)
		}
	}
	maybe(6, engine.Hold)
	plan = append(plan, slices.Repeat([]engine.Action{pick(r, turns...)}, r.IntN(3))...)
	maybe(6, pick(r, engine.LeftWall, engine.RightWall))
	plan = append(plan, slices.Repeat([]engine.Action{pick(r, engine.Left, engine.Right)}, r.IntN(6))...)
	maybe(8, engine.Soft)
	maybe(3, engine.Sonic, pick(r, steers...))
	maybe(2, engine.Sonic, pick(r, turns...))
	return append(plan, engine.Hard)
}

// worth rates a game just after a lock.
func worth(g *engine.Game) int {
	w := 12*g.Last.Lines() + 20*int(g.Last.Spin) - 2*g.Last.Piece.Y
	top := g.Board.Height()
	for x := range g.Board.Width {
		for y := 1; y < top; y++ {
			if g.Board.Rows[y].At(x) != engine.Empty && g.Board.Rows[y-1].At(x) == engine.Empty {
				w -= 8
			}
		}
	}
	return w
}
