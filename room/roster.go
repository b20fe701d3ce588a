package room

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// A roster is all who have taken part in a match, as they last stood. A seat
// forgets a player who leaves, and a match must not.
type roster []proto.Entrant

// find returns the index of whoever is in a seat, or -1. A reserved seat is one
// entrant, whoever holds its key.
func (ro roster) find(t *table, seat int) int {
	s := &t.seats[seat]
	return slices.IndexFunc(ro, func(e proto.Entrant) bool {
		if s.reserved != "" {
			return e.Seat == seat
		}
		return s.member != nil && e.ID == s.member.id
	})
}

// lacks reports whether somebody sits in a seat who is not in it.
func (ro roster) lacks(t *table, seat int) bool { return t.seats[seat].named() && ro.find(t, seat) < 0 }

// update notes every seat that has a part in the match.
func (ro *roster) update(t *table) {
	for i := range t.seats {
		s := &t.seats[i]
		if s.named() && (s.entered || s.wins > 0 || s.reserved != "" || ro.find(t, i) >= 0) {
			ro.enter(t, i)
		}
	}
}

// enterAll is for a match that ends before anybody has played.
func (ro *roster) enterAll(t *table) {
	for i := range t.seats {
		if t.seats[i].named() {
			ro.enter(t, i)
		}
	}
}

func (ro *roster) enter(t *table, seat int) {
	e, i := t.entrant(seat), ro.find(t, seat)
	e.ID = cmp.Or(t.seats[seat].contestant, e.ID)
	if i >= 0 {
		e.ID = cmp.Or(e.ID, (*ro)[i].ID) // a reserved seat may be empty again
		(*ro)[i] = e
		return
	}
	*ro = append(*ro, e)
}

// credit changes the wins of a round's winners, those who have left too.
func (ro roster) credit(res *proto.Result, wins int) {
	for _, s := range res.Standings {
		i := slices.IndexFunc(ro, func(e proto.Entrant) bool { return e.ID == s.ID })
		if i >= 0 && slices.Contains(res.Winners, s.Seat) {
			ro[i].Wins = max(ro[i].Wins+wins, 0)
		}
	}
}
