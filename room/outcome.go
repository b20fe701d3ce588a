package room

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// An Outcome is a match that has ended, or a correction of one. A higher
// revision of the same id replaces the lower.
type Outcome struct {
	// StoredMatch lacks its time, and its contenders' figures and ratings.
	proto.StoredMatch
	Public     bool
	NamesGiven bool // as in a Record
}

// Close ends a match that is not over, without a winner and without a word to
// the members. Call it last, when the room closes for good.
func (r *Room) Close(out *Output) {
	if r.match.begun() && !r.match.over {
		r.match.over = true
		r.report(out, proto.EndingEnded)
	}
}

// report puts out the match as it stands, as its next revision.
func (r *Room) report(out *Output, ending proto.Ending) {
	m := &r.match
	if !m.begun() {
		m.id = uuid.NewSHA1(uuid.Nil, fmt.Append(nil, "match ", m.ordinal, " of ", r.door.watchKey))
	}
	m.revision++
	r.saving.edited = true
	if len(m.roster) == 0 {
		m.roster.enterAll(&r.table)
	}
	m.roster.update(&r.table)
	for _, winner := range m.winners {
		m.roster.enter(&r.table, winner.Seat)
	}

	o := Outcome{Public: r.resultsArePublic(), NamesGiven: r.policy.namesSeats, StoredMatch: proto.StoredMatch{
		ID: m.id, Revision: m.revision, Ending: ending, Rated: r.rated(), Settings: r.settings, Fixture: r.fixture.Fixture,
		Score: []proto.Contender{}, Winners: []int{}, Rounds: append([]uuid.UUID{}, m.rounds...),
	}}
	for _, e := range m.roster {
		o.Score = append(o.Score, proto.Contender{Entrant: e})
	}
	for _, winner := range m.winners {
		o.Winners = append(o.Winners, winner.Seat)
		o.Score[m.roster.find(&r.table, winner.Seat)].Won = true
	}
	slices.SortStableFunc(o.Score, func(a, b proto.Contender) int { return a.Seat - b.Seat })
	out.Outcomes = append(out.Outcomes, o)
	r.news.budget.spend(r.clock, len(o.Score)*contenderBytes)
}

// reportReopened keeps the outcome of a match that had ended in line with its score.
func (r *Room) reportReopened(out *Output) {
	if r.match.revision > 0 {
		r.report(out, proto.EndingReopened)
	}
}

func (r *Room) resultsArePublic() bool { return r.door.public || r.policy.public }

// endedByForfeit reports whether the last to lose a round gave it up. A bot never
// does: it was stopped.
func endedByForfeit(res *proto.Result) bool {
	i := slices.IndexFunc(res.Standings, func(s proto.Standing) bool { return !slices.Contains(res.Winners, s.Seat) })
	return i >= 0 && res.Standings[i].End == engine.Forfeited && res.Standings[i].Bot == 0
}
