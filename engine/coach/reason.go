package coach

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/search"
)

// A Reason is the plainest way in which a placement was worse than the better one.
type Reason string

// The reasons, in the order in which they are tried.
const (
	TooHigh     Reason = "too_high"     // it left no way to survive the coming pieces
	MissedSpin  Reason = "missed_spin"  // the better one clears more rows by a spin
	MissedQuad  Reason = "missed_quad"  // the better one clears four
	SpoiledSlot Reason = "spoiled_slot" // it filled or blocked a slot that a T could have spun into
	CoveredWell Reason = "covered_well" // it roofed the open column of nearly full rows
	Hole        Reason = "hole"         // it left more empty cells under filled ones
	ShouldDig   Reason = "should_dig"   // the better one clears more, on a stack that has holes or garbage, or is high
	Buried      Reason = "buried"       // it piled more on the holes that have to be opened
	BrokeChain  Reason = "broke_chain"  // its clear ended the back-to-back chain
	WastedT     Reason = "wasted_t"     // it used a T without a spin, and the better one keeps it
	Burned      Reason = "burned"       // it cleared rows that could have waited for a quad or a spin
	Rough       Reason = "rough"        // it left a more jagged surface
	PoorFit     Reason = "poor_fit"     // none of these: the coming pieces fit worse
)

// An effect is what a landing does to the board.
type effect struct {
	search.Landing
	after search.Field
	lines int
}

func effectOf(before search.Field, l search.Landing) effect {
	lines := before.Place(l.Piece)
	return effect{l, before, lines}
}

func (e *effect) spun() int {
	if e.Spin == engine.NoSpin {
		return 0
	}
	return e.lines
}

// breaksChain passes over a perfect clear, which some rules count in the chain and none as a waste.
func (e *effect) breaksChain() bool {
	return e.lines > 0 && e.lines < 4 && e.Spin == engine.NoSpin && !e.after.Empty()
}

// roofs reports whether the piece lies over a column's well, and leaves it shut.
func (e *effect) roofs(well int, before *search.Field) bool {
	return well >= 0 && e.after.Gaps(well) > before.Gaps(well)
}

func explain(g *engine.Game, aim Aim, played, better search.Landing, loss int) Reason {
	before := search.FieldOf(&g.Board)
	p, b, attacks := effectOf(before, played), effectOf(before, better), aim == Attack
	switch well := before.Well(); {
	case loss > search.Death/2:
		return TooHigh
	case attacks && b.spun() > p.spun():
		return MissedSpin
	case b.lines == 4 && p.lines < 4:
		return MissedQuad
	case attacks && g.Rules.Spins == "t" && before.HasSlot() && b.after.HasSlot() && !p.after.HasSlot() && p.spun() == 0:
		return SpoiledSlot
	case p.roofs(well, &before) && !b.roofs(well, &before):
		return CoveredWell
	case p.after.Holes() > max(b.after.Holes(), before.Holes()):
		return Hole
	case b.lines > p.lines && (before.Holes() > 0 || hasGarbage(&g.Board) || high(g)):
		return ShouldDig
	case p.after.Cover() > max(b.after.Cover(), before.Cover()):
		return Buried
	case attacks && g.BackToBack > 0 && p.breaksChain() && !b.breaksChain():
		return BrokeChain
	case attacks && g.Rules.Spins == "t" && p.Piece.Kind == engine.T && p.spun() == 0 && b.Piece.Kind != engine.T:
		return WastedT
	case attacks && p.breaksChain() && b.lines == 0:
		return Burned
	case p.after.Roughness() > b.after.Roughness()+1:
		return Rough
	default:
		return PoorFit
	}
}

// Garbage rises from below, so it is in the bottom row if it is anywhere.
func hasGarbage(b *engine.Board) bool {
	return b.Rows[0].At(0) == engine.Garbage || b.Rows[0].At(1) == engine.Garbage
}
