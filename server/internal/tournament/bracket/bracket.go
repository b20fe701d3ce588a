// Package bracket says who plays whom in a tournament, and who is placed where. It is
// a pure state machine: results and withdrawals go in, and matches to open come out.
//
// An entrant is the index of their seed, from 0. A [Bracket] is stored as JSON, so its
// tags and constants are a released format.
package bracket

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// These stand in place of an entrant.
const (
	Unknown = -1 // not yet known
	Nobody  = -2 // none will come
)

// A Plan is what a bracket is drawn from.
type Plan struct {
	Format     proto.TournamentFormat
	Entrants   int
	ThirdPlace bool // in single elimination
	// Rounds is for a Swiss tournament, and 0 means as many as find one winner. No more
	// are played than there are opponents, or than [proto.MaxSwissRounds].
	Rounds int
}

// A Bracket is the matches of a tournament. Only its methods change it.
type Bracket struct {
	Format   proto.TournamentFormat `json:"format"`
	Entrants int                    `json:"entrants"`
	// Stages are in order of play. A Swiss tournament has them all from the start.
	Stages []Stage `json:"stages"`
	// Matches are by stage, and then from the top down. An index into them is for good.
	Matches []Match `json:"matches"`
	// Withdrawn has those who have left, and is true for the disqualified among them.
	Withdrawn map[int]bool `json:"withdrawn,omitempty"`
	// EndedEarly is true once a Swiss round could not be paired, until somebody is readmitted.
	// Otherwise a disqualification after the end could even the field, and start it again.
	EndedEarly bool `json:"ended_early,omitempty"`
}

// A Stage is one round of a part of the bracket.
type Stage struct {
	Part   proto.BracketPart `json:"part"`
	Round  int               `json:"round"` // within the part, from 1
	Name   string            `json:"name"`
	Weight Weight            `json:"weight,omitzero"`
}

// A Weight says how much hangs on a stage, so that its matches can be longer.
type Weight int

// The weights.
const (
	Ordinary  Weight = iota
	Semifinal        // also third place, and the winners' and losers' finals
	Final            // also the grand final and its reset
)

// A Match is one pairing.
type Match struct {
	Stage int `json:"s,omitzero"`
	// Number counts from 1 the matches that the draw itself does not make byes. Those have 0.
	Number int     `json:"n,omitzero"`
	Sides  [2]Side `json:"v"`
	Result *Result `json:"r,omitzero"` // nil until it is decided
}

// A Side is one seat of a match.
type Side struct {
	Entrant int     `json:"e,omitzero"` // or Unknown, or Nobody
	From    *Source `json:"f,omitzero"` // nil for a seat that the draw fills
}

// A Source is the earlier match whose winner, or loser, takes a seat.
type Source struct {
	Match int  `json:"m,omitzero"`
	Loser bool `json:"l,omitzero"`
}

// A Result is how a match ended.
type Result struct {
	Winner int            `json:"w,omitzero"` // side 0 or 1, or Nobody
	Score  [2]int         `json:"s,omitzero"` // the rounds that each side won
	How    proto.Decision `json:"h,omitzero"`
	Stored uuid.UUID      `json:"id,omitzero"` // means nothing to the bracket
}

// Draw returns a new bracket. The caller checks that the plan has a format, and from
// 2 to [proto.MaxEntrants] entrants, or [proto.MaxRoundRobinEntrants] in a round robin.
func Draw(p Plan) *Bracket {
	b := &Bracket{Format: p.Format, Entrants: p.Entrants}
	switch p.Format {
	case proto.SingleElimination:
		b.drawSingle(p.ThirdPlace)
	case proto.DoubleElimination:
		b.drawDouble()
	case proto.RoundRobin:
		b.drawRoundRobin()
	case proto.Swiss:
		b.drawSwiss(p.Rounds)
	}
	b.settle()
	b.number(0)
	return b
}

// Playable returns the matches to open now, in order. Nobody is in two of them.
func (b *Bracket) Playable() []int {
	var playable []int
	busy := make([]bool, b.Entrants)
	for i, m := range b.Matches {
		if m.Result != nil {
			continue
		}
		if m.contested() && !busy[m.Sides[0].Entrant] && !busy[m.Sides[1].Entrant] {
			playable = append(playable, i)
		}
		for _, side := range m.Sides {
			if side.Entrant >= 0 {
				busy[side.Entrant] = true
			}
		}
	}
	return playable
}

// Over reports whether nothing is left to play. A correction or a readmission can undo that.
func (b *Bracket) Over() bool {
	return !slices.ContainsFunc(b.Matches, func(m Match) bool { return m.Result == nil })
}

// number numbers the matches from an index on, after those before it.
func (b *Bracket) number(from int) {
	last := 0
	for i := range b.Matches {
		m := &b.Matches[i]
		if i >= from && !m.has(Nobody) {
			m.Number = last + 1
		}
		last = max(last, m.Number)
	}
}

func (b *Bracket) hasWithdrawn(entrant int) bool {
	_, withdrawn := b.Withdrawn[entrant]
	return withdrawn
}

func (m Match) has(entrant int) bool {
	return m.Sides[0].Entrant == entrant || m.Sides[1].Entrant == entrant
}

// contested reports whether it has two entrants.
func (m Match) contested() bool {
	return !m.has(Unknown) && !m.has(Nobody)
}

func (m Match) winner() int {
	switch {
	case m.Result == nil:
		return Unknown
	case m.Result.Winner == Nobody:
		return Nobody
	}
	return m.Sides[m.Result.Winner].Entrant
}

// loser is Nobody where there is no winner, as neither entrant then goes on.
func (m Match) loser() int {
	switch {
	case m.Result == nil:
		return Unknown
	case m.Result.Winner == Nobody:
		return Nobody
	}
	return m.Sides[1-m.Result.Winner].Entrant
}
