package bot

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
)

const (
	minPause = 4 // ticks

	// A piece's box may stick out of the field by this much, left and below.
	margin = 2
	spanX  = engine.MaxWidth + margin
)

// A landing is a place where a piece can lock.
type landing struct {
	piece engine.Piece
	spin  engine.Spin
	held  bool // the route starts with a hold
	from  int  // the stop from which a hard drop gets there
}

// A stop is a point on a route: all of a game that changes while a piece falls,
// at the moment when the next action is due.
type stop struct {
	piece   engine.Piece
	control engine.Control
	tick    int

	parent int           // the stop before, or -1
	action engine.Action // what was done there
}

// A router searches breadth first, so each landing gets a route of the fewest
// actions. Every move runs on the engine, gravity and lock delay included. It
// visits each position of the piece once, which bounds its work.
type router struct {
	start    *engine.Game
	game     engine.Game // scratch
	skill    skill
	stops    []stop
	landings []landing
}

// positions is a set of one piece's positions, each with a twist or a spin: by
// that grade, then by rotation and column, a bit for each row.
type positions [3][4][spanX]uint64

// add reports whether the position is new.
func (s *positions) add(p engine.Piece, grade uint8) bool {
	rows, bit := &s[grade][p.Rot][p.X+margin], uint64(1)<<(p.Y+margin)
	known := *rows&bit != 0
	*rows |= bit
	return !known
}

// explore finds every landing of the falling piece, and of the one that a hold
// would bring if that is in view.
func explore(g *engine.Game, s skill) *router {
	r := &router{start: g, game: *g, skill: s, stops: make([]stop, 0, 256), landings: make([]landing, 0, 128)}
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
	if s.holds && g.Rules.Hold && !g.Control.Held && swap != engine.Empty && r.take(engine.Hold) {
		r.addStop(0, engine.Hold)
		r.spread(len(r.stops)-1, true)
	}
	return r
}

// pause waits for the time of a thought, which varies by a quarter either way.
// It leaves half of a short-lived piece's time for moving it.
func (r *router) pause() {
	think := r.skill.think - r.skill.think/4 + whim(r.start, 0, r.skill.think/4*2)
	life := r.wait(2 * think)
	r.game = *r.start
	r.wait(min(max(life/2, minPause), life))
}

// spread adds all that can be reached from the last stop, which is at index first.
func (r *router) spread(first int, held bool) {
	var seen, landed positions
	seen.add(r.stops[first].piece, uint8(engine.Untwisted))
	for i := first; i < len(r.stops); i++ {
		r.goTo(i)
		if l, ok := r.drop(); ok && landed.add(l.piece, uint8(l.spin)) {
			l.held, l.from = held, i
			r.landings = append(r.landings, l)
		}
		for _, a := range r.skill.actions {
			r.goTo(i)
			if r.take(a) && seen.add(r.game.Piece, uint8(r.twist())) {
				r.addStop(i, a)
			}
		}
	}
}

// twist returns how the piece last moved, where that can matter.
func (r *router) twist() engine.Twist {
	if r.game.Piece.Kind != engine.T && !r.game.Rules.AllSpins {
		return engine.Untwisted
	}
	return r.game.Control.Twist
}

// drop returns where a hard drop would land, if the tick has room for one.
func (r *router) drop() (landing, bool) {
	g := &r.game
	l := landing{piece: g.Board.Slide(g.Piece, 0, -1)}
	if l.piece == g.Piece {
		l.spin = g.Rules.Spin(&g.Board, g.Piece, g.Control.Twist)
	}
	// A turn finds out whether the tick is full, without touching the board.
	return l, !g.Control.Dropped && g.Apply(engine.CW)
}

// take applies an action, and reports whether it changed the piece.
func (r *router) take(a engine.Action) bool {
	g := &r.game
	before := g.Piece
	return g.Apply(a) && g.Piece != before && g.End == engine.Playing
}

// addStop waits out the gap after an action, or none of it if the piece would lock.
func (r *router) addStop(parent int, a engine.Action) {
	s := r.here(parent, a)
	if r.wait(r.skill.gap) == r.skill.gap {
		s = r.here(parent, a)
	}
	r.stops = append(r.stops, s)
}

// wait steps up to limit ticks, and returns how many the piece outlived.
func (r *router) wait(limit int) (ticks int) {
	for ; ticks < limit; ticks++ {
		if r.game.Step(); r.spoiled() {
			break
		}
	}
	return ticks
}

// spoiled reports whether the scratch game has gone past the piece's end.
func (r *router) spoiled() bool {
	return r.game.Pieces != r.start.Pieces || r.game.End != engine.Playing
}

func (r *router) here(parent int, a engine.Action) stop {
	return stop{piece: r.game.Piece, control: r.game.Control, tick: r.game.Tick, parent: parent, action: a}
}

func (r *router) goTo(i int) {
	if r.spoiled() {
		r.game = *r.start
	}
	s := &r.stops[i]
	r.game.Piece, r.game.Control, r.game.Tick = s.piece, s.control, s.tick
}

func (r *router) movesTo(l landing) (moves []Move) {
	action := engine.Hard
	for i := l.from; i >= 0; i = r.stops[i].parent {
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

// A footprint is what a piece leaves on the board. Several rotations of an I,
// O, S or Z leave the same one.
type footprint struct {
	kind  engine.Kind
	cells [4]engine.Point
}

func footprintOf(p engine.Piece) footprint {
	f := footprint{p.Kind, p.Cells()}
	slices.SortFunc(f.cells[:], func(a, b engine.Point) int { return (a.Y-b.Y)*spanX + a.X - b.X })
	return f
}
