// Package coach grades where a piece was placed, from what its player could see.
//
// It searches the previews twice: from every place that the piece had, and from the
// one that it was given. The grade follows from how much worse the second line ends.
// Like the bot it is pure, and its work is bounded by counts.
package coach

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/engine/internal/search"
)

// An Aim is what a game is played for.
type Aim int

// The aims.
const (
	Attack Aim = iota // garbage or score, which quads and spins earn
	Race              // rows, however they are cleared
)

var styles = [...]search.Style{
	Attack: {Previews: 6, Beam: 8, Holds: true, Wells: true, Attacks: true, Spins: true, Triples: true},
	Race:   {Previews: 6, Beam: 8, Holds: true, Wells: true},
}

// pace is that of a quick player.
var pace = route.Pace{Think: 12, Gap: 3, Actions: route.Finesse, Holds: true}

// A Grade says how good a placement was.
type Grade string

// The grades, best first.
const (
	Best       Grade = "best"
	Good       Grade = "good"
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// The least loss of each grade. A low stack leaves time to mend almost anything, and
// many a good opening looks dreadful halfway, so there a blunder takes far more.
const (
	goodLoss       = search.AttackRow / 6
	inaccuracyLoss = search.AttackRow
	mistakeLoss    = 2 * search.AttackRow
	blunderLoss    = 8 * search.AttackRow
	lowBlunderLoss = 20 * search.AttackRow
)

// A Note is the verdict on one piece.
type Note struct {
	Grade Grade `json:"grade"`
	// These are set for an inaccuracy or worse. Better is of another kind than
	// the falling piece if it takes a hold.
	Better engine.Piece `json:"better,omitzero"`
	Reason Reason       `json:"reason,omitempty"`
}

// Review grades a lock, given the game as it was when the piece appeared. It reads
// nothing of that which the screen did not show.
func Review(g engine.Game, played engine.Lock, aim Aim) Note {
	chosen := search.Landing{Piece: played.Piece, Spin: played.Spin, Held: played.Piece.Kind != g.Piece.Kind}
	g.Next = g.Next.First(g.Rules.Previews)
	if chosen.Held && g.Hold == engine.Empty && g.Next[0] == engine.Empty {
		// The hold was a gamble, so the choice began with what it brought.
		g.Hold, g.Piece, g.Control.Held, chosen.Held = g.Piece.Kind, g.Rules.Spawn(played.Piece.Kind), true, false
	}
	style := styles[aim]
	places := landings(&g)
	i, best := search.Best(&g, style, places)
	if i < 0 || same(places[i], chosen) {
		return Note{Grade: Best}
	}
	_, own := search.Best(&g, style, []search.Landing{chosen})
	if best-own >= inaccuracyLoss {
		// Advice must be possible. The model ignores gravity, and the stack around the spawn.
		r := route.Explore(&g, pace)
		if found := r.Find(places[i].Piece); found < 0 || r.Landings[found].Spin < places[i].Spin {
			places = r.Landings
			i, best = search.Best(&g, style, places)
		}
	}
	if i < 0 {
		return Note{Grade: Best}
	}
	note := Note{Grade: gradeOf(best-own, high(&g))}
	if best-own >= inaccuracyLoss {
		note.Better, note.Reason = places[i].Piece, explain(&g, aim, chosen, places[i], best-own)
	}
	return note
}

// landings returns those of the falling piece, and of the one that a hold would bring.
func landings(g *engine.Game) []search.Landing {
	f := search.FieldOf(&g.Board)
	places := f.Reach(make([]search.Landing, 0, 96), g.Rules, g.Piece.Kind)
	swap := g.Hold
	if swap == engine.Empty {
		swap = g.Next[0]
	}
	if !g.Rules.Hold || g.Control.Held || swap == engine.Empty || swap == g.Piece.Kind {
		return places
	}
	for _, l := range f.Reach(nil, g.Rules, swap) {
		l.Held = true
		places = append(places, l)
	}
	return places
}

func same(a, b search.Landing) bool {
	return a.Spin == b.Spin && route.FootprintOf(a.Piece) == route.FootprintOf(b.Piece)
}

// high reports whether the stack, with the garbage that waits, fills half of the field.
func high(g *engine.Game) bool { return 2*(g.Board.Height()+g.Garbage.Rows()) >= g.Rules.Height }

func gradeOf(loss int, high bool) Grade {
	switch {
	case loss >= lowBlunderLoss, loss >= blunderLoss && high:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	case loss >= goodLoss:
		return Good
	default:
		return Best
	}
}
