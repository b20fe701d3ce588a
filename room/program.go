package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

var errStandIn = proto.Refuse(proto.CodeForbidden, "program_in_rated_seat", "A program cannot take over a person's seat in a rated match.")

// checkProgram keeps a player who is losing from making the match unrated.
func (r *Room) checkProgram(e *Entry) error {
	m := r.people.byID[e.ID]
	if program := e.Program || m != nil && m.program; !program || !r.policy.rated {
		return nil
	}
	for i, s := range r.table.seats {
		wanted := s.holder == e.ID || e.Seat != nil && *e.Seat == i
		if wanted && s.holder != "" && !s.program {
			return errStandIn
		}
	}
	return nil
}

// markProgram leaves a program's mark on its seat, its game and its match, where
// it stays whoever plays on.
func (r *Room) markProgram(m *member) {
	if !m.program || !m.seated() {
		return
	}
	r.table.seats[m.seat].program = true
	if g := r.round.Game(m.seat); g != nil {
		g.MarkProgram()
	}
	if i := r.match.roster.find(&r.table, m.seat); i >= 0 && !r.match.over {
		r.match.roster[i].Program = true
	}
}

// rated reports whether the match counts for its players' ratings.
func (r *Room) rated() bool {
	return r.policy.rated && !slices.ContainsFunc(r.table.seats, func(s seat) bool { return s.program })
}
