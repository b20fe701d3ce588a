package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const forgottenName = "Deleted player"

// Forget drops the name and the chat of a player who has deleted their data. If
// they are still here, they play on under another name.
func (r *Room) Forget(id string) {
	known := r.cast.Forget(id, forgottenName)
	if m := r.people.byID[id]; m != nil {
		r.people.rename(m, forgottenName)
		known = true
	}
	if i := r.table.seatOfContestant(id); i != noSeat {
		r.table.seats[i].reserved = forgottenName
		known = true
	}
	unname := func(e *proto.Entrant) {
		if e.ID == id {
			e.Name, known = forgottenName, true
		}
	}
	m := &r.match
	m.winners = slices.Clone(m.winners) // a state that was published shares them
	for _, list := range [][]proto.Entrant{m.roster, m.winners} {
		for i := range list {
			unname(&list[i])
		}
	}
	if m.last != nil {
		m.last = new(*m.last)
		m.last.Standings = slices.Clone(m.last.Standings) // as does a record
		for i := range m.last.Standings {
			unname(&m.last.Standings[i].Entrant)
		}
	}
	if r.round != nil {
		r.round.Rename(id, forgottenName)
	}
	if known {
		r.greetDelegatesAfresh()
		r.changed()
	}
}
