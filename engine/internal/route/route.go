// Package route finds every place that the falling piece can reach in time, and
// the way there, by running the engine itself.
package route

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/search"
)

// MinPause is the shortest thought, in ticks.
const MinPause = 4

// A Pace is how fast a piece is moved, and by what.
type Pace struct {
	Think   int // the ticks before the first action
	Gap     int // the ticks between actions
	Actions []engine.Action
	Holds   bool
}

// The actions that a route may take before its hard drop. Among routes of one
// length, those with earlier actions win.
var (
	Taps        = []engine.Action{engine.CW, engine.CCW, engine.Left, engine.Right}
	Finesse     = slices.Concat(Taps, []engine.Action{engine.LeftWall, engine.RightWall, engine.Flip, engine.Sonic})
	EveryAction = slices.Concat(Finesse, []engine.Action{engine.Soft})
)

// A stop is a point on a route: all of a game that changes while a piece falls,
// at the moment when the next action is due.
type stop struct {
	piece   engine.Piece
	control engine.Control
	tick    int

	parent int           // the stop before, or -1
	action engine.Action // what was done there
}

// A Router searches breadth first, so each landing gets a route of the fewest
// actions. Every move runs on the engine, gravity and lock delay included. It
// visits each position of the piece once, which bounds its work.
type Router struct {
	Landings []search.Landing
	from     []int // for each, the stop from which a hard drop gets there

	start *engine.Game
	game  engine.Game // scratch
	pace  Pace
	stops []stop
}

// positions is a set of one piece's positions, each with a twist or a spin: by
// that grade, then by rotation and column, a bit for each row.
type positions [3][4][search.SpanX]uint64

// add reports whether the position is new.
func (s *positions) add(p engine.Piece, grade uint8) bool {
	rows, bit := &s[grade][p.Rot][p.X+search.Margin], uint64(1)<<(p.Y+search.Margin)
	known := *rows&bit != 0
	*rows |= bit
	return !known
}

// Explore finds every landing of the falling piece, and of the one that a hold
// would bring if that is in view.
func Explore(g *engine.Game, pace Pace) *Router {
	r := &Router{start: g, game: *g, pace: pace, stops: make([]stop, 0, 256), Landings: make([]search.Landing, 0, 128), from: make([]int, 0, 128)}
	if g.Piece.Kind == engine.Empty {
		return r
	}
	r.pause()
	r.stops = append(r.stops, r.here(-1, 0))
	r.spread(0, false)

	r.goTo(0)
	swap := g.Hold
	if swap == engine.Empty {
		swap = g.Next[0]
	}
	if pace.Holds && g.Rules.Hold && !g.Control.Held && swap != engine.Empty && r.take(engine.Hold) {
		r.addStop(0, engine.Hold)
		r.spread(len(r.stops)-1, true)
	}
	return r
}

// pause waits for the time of a thought. It leaves half of a short-lived piece's time for moving it.
func (r *Router) pause() {
	life := r.wait(2 * r.pace.Think)
	r.game = *r.start
	r.wait(min(max(life/2, MinPause), life))
}

// spread adds all that can be reached from the last stop, which is at index first.
func (r *Router) spread(first int, held bool) {
	var seen, landed positions
	seen.add(r.stops[first].piece, uint8(engine.Untwisted))
	for i := first; i < len(r.stops); i++ {
		r.goTo(i)
		if l, ok := r.drop(); ok && landed.add(l.Piece, uint8(l.Spin)) {
			l.Held = held
			r.Landings, r.from = append(r.Landings, l), append(r.from, i)
		}
		for _, a := range r.pace.Actions {
			r.goTo(i)
			if r.take(a) && seen.add(r.game.Piece, uint8(r.twist())) {
				r.addStop(i, a)
			}
		}
	}
}

// twist returns how the piece last moved, where that can matter.
func (r *Router) twist() engine.Twist {
	if r.game.Piece.Kind != engine.T && !r.game.Rules.AllSpins {
		return engine.Untwisted
	}
	return r.game.Control.Twist
}

// drop returns where a hard drop would land, if the tick has room for one.
func (r *Router) drop() (search.Landing, bool) {
	g := &r.game
	l := search.Landing{Piece: g.Board.Slide(g.Piece, 0, -1)}
	if l.Piece == g.Piece {
		l.Spin = g.Rules.Spin(&g.Board, g.Piece, g.Control.Twist)
	}
	// A turn finds out whether the tick is full, without touching the board.
	return l, !g.Control.Dropped && g.Apply(engine.CW)
}

// take applies an action, and reports whether it changed the piece.
func (r *Router) take(a engine.Action) bool {
	g := &r.game
	before := g.Piece
	return g.Apply(a) && g.Piece != before && g.End == engine.Playing
}

// addStop waits out the gap after an action, or none of it if the piece would lock.
func (r *Router) addStop(parent int, a engine.Action) {
	s := r.here(parent, a)
	if r.wait(r.pace.Gap) == r.pace.Gap {
		s = r.here(parent, a)
	}
	r.stops = append(r.stops, s)
}

// wait steps up to limit ticks, and returns how many the piece outlived.
func (r *Router) wait(limit int) (ticks int) {
	for ; ticks < limit; ticks++ {
		if r.game.Step(); r.spoiled() {
			break
		}
	}
	return ticks
}

// spoiled reports whether the scratch game has gone past the piece's end.
func (r *Router) spoiled() bool {
	return r.game.Pieces != r.start.Pieces || r.game.End != engine.Playing
}

func (r *Router) here(parent int, a engine.Action) stop {
	return stop{piece: r.game.Piece, control: r.game.Control, tick: r.game.Tick, parent: parent, action: a}
}

func (r *Router) goTo(i int) {
	if r.spoiled() {
		r.game = *r.start
	}
	s := &r.stops[i]
	r.game.Piece, r.game.Control, r.game.Tick = s.piece, s.control, s.tick
}

// A Move is an action, and the number of ticks to step before taking it.
type Move struct {
	Wait   int
	Action engine.Action
}

// MovesTo returns those to the landing with an index.
func (r *Router) MovesTo(landing int) (moves []Move) {
	action := engine.Hard
	for i := r.from[landing]; i >= 0; i = r.stops[i].parent {
		s, since := r.stops[i], r.start.Tick
		if s.parent >= 0 {
			since = r.stops[s.parent].tick
		}
		moves = append(moves, Move{Wait: s.tick - since, Action: action})
		action = s.action
	}
	slices.Reverse(moves)
	return moves
}

// Find returns the index of the landing on p's cells with the best spin, or -1.
func (r *Router) Find(p engine.Piece) (found int) {
	found, want := -1, FootprintOf(p)
	for i, l := range r.Landings {
		if FootprintOf(l.Piece) == want && (found < 0 || l.Spin > r.Landings[found].Spin) {
			found = i
		}
	}
	return found
}

// A Footprint is what a piece leaves on the board. Several rotations of an I,
// O, S or Z leave the same one.
type Footprint struct {
	kind  engine.Kind
	cells [4]engine.Point
}

// FootprintOf returns a piece's.
func FootprintOf(p engine.Piece) Footprint {
	f := Footprint{p.Kind, p.Cells()}
	slices.SortFunc(f.cells[:], func(a, b engine.Point) int { return (a.Y-b.Y)*search.SpanX + a.X - b.X })
	return f
}
