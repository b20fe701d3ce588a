package room

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// Rename has a player go by a cleaned name from now on, and in the match and the chat
// so far. A seat that somebody else has named keeps its name.
func (r *Room) Rename(id, name string) {
	m := r.people.byID[id]
	if m != nil && m.seated() && r.table.seats[m.seat].reserved != "" && !r.bearsNameOf(m.seat, id) {
		return
	}
	spoke := r.cast.Rename(id, name)
	if r.showAs(id, name) || spoke {
		r.greetDelegatesAfresh()
		r.changed()
	}
}

// bearsNameOf reports whether a seat is reserved under a player's own name.
func (r *Room) bearsNameOf(seat int, id string) bool {
	s := &r.table.seats[seat]
	return !r.policy.namesSeats && cmp.Or(s.contestant, s.holder) == id
}

// showAs reports whether the room had a name for the player.
func (r *Room) showAs(id, name string) (known bool) {
	if m := r.people.byID[id]; m != nil {
		r.people.rename(m, name)
		known = true
	}
	for i := range r.table.seats {
		if r.bearsNameOf(i, id) {
			r.table.seats[i].reserved = name
			known = true
		}
	}
	rename := func(e *proto.Entrant) {
		if e.ID == id {
			e.Name, known = name, true
		}
	}
	m := &r.match
	m.winners = slices.Clone(m.winners) // a state that was published shares them
	for _, list := range [][]proto.Entrant{m.roster, m.winners} {
		for i := range list {
			rename(&list[i])
		}
	}
	if m.last != nil {
		m.last = new(*m.last)
		m.last.Standings = slices.Clone(m.last.Standings) // as does a record
		for i := range m.last.Standings {
			rename(&m.last.Standings[i].Entrant)
		}
	}
	if r.round != nil {
		r.round.Rename(id, name)
	}
	return known
}
