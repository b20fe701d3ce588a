package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// SetContestants says, for each reserved seat in order, which id its matches
// count for, whoever holds its key.
func (r *Room) SetContestants(ids []string) {
	for i, id := range ids {
		r.table.seats[i].contestant = id
	}
	r.saving.edited = true
}

// Engaged returns the ids of the people who have a match here to come back to.
func (r *Room) Engaged() (ids []string) {
	for _, s := range r.table.seats {
		switch {
		case s.contestant != "" && !r.match.over:
			ids = append(ids, s.contestant)
		case r.match.running && s.member != nil && s.member.person():
			ids = append(ids, s.member.id)
		}
	}
	return ids
}

func (r *Room) ready(m *member, ready bool) error {
	switch {
	case !m.seated():
		return proto.Refuse(proto.CodeNotNow, "seat_needed", "Take a seat first.")
	case ready && !r.policy.allowsRematch(&r.match):
		return errPlayed
	case r.match.running:
		return nil // it crossed with the start, and the match's end would clear it
	}
	r.table.seats[m.seat].ready = ready
	r.changed()
	return nil
}

func (r *Room) sit(out *Output, m *member) error {
	if m.seated() {
		return nil
	}
	if !r.policy.fixedSeats {
		r.enqueue(m)
		r.fillSeats()
		return nil
	}
	own := r.table.seatKeptFor(m.id)
	if own == noSeat {
		return proto.Refuse(proto.CodeForbidden, "seats_are_reserved", "The seats here are reserved. Open your seat's link to play.")
	}
	r.claim(out, m, own)
	r.markProgram(m)
	return nil
}

func (r *Room) stand(m *member) {
	r.changedBy(m)
	r.vacate(m)
	r.ensureHost()
}

func (r *Room) enqueue(m *member) {
	if !slices.Contains(r.table.queue, m) {
		r.table.queue = append(r.table.queue, m)
		r.changedBy(m)
	}
}

// fillSeats seats the connected members of the queue, in the lobby.
func (r *Room) fillSeats() {
	for t := &r.table; !r.match.running && len(t.queue) > 0; {
		free := t.freeSeat()
		if free == noSeat {
			return
		}
		next := slices.IndexFunc(t.queue, (*member).present)
		if next < 0 {
			return
		}
		r.place(t.queue[next], free)
		r.ensureHost()
	}
}

func (r *Room) place(m *member, i int) {
	r.table.place(m, i)
	r.changed()
}

// vacate takes m out of their seat and the queue. It forfeits their game.
func (r *Room) vacate(m *member) {
	r.table.queue = without(r.table.queue, m)
	if m.seated() {
		r.round.Game(m.seat).Forfeit()
		r.table.vacate(m)
		r.changed()
	}
}

// resize changes the number of seats. Players beyond the last seat move down,
// or to the head of the queue.
func (r *Room) resize(out *Output, n int) {
	t := &r.table
	var displaced []*member
	for _, s := range t.seats[min(n, len(t.seats)):] {
		if s.member != nil {
			displaced = append(displaced, s.member)
			r.vacate(s.member)
		}
	}
	t.seats = append(t.seats, make([]seat, max(n-len(t.seats), 0))...)[:n]
	t.queue = slices.Concat(displaced, t.queue)
	r.fillSeats()
	for _, m := range displaced {
		r.dismissBot(out, m)
	}
}

// rotate sends the losers to the back of the queue, the worst first, as far as
// others are waiting for their seats.
func (r *Room) rotate(out *Output, winners []int) {
	wanted := r.table.unmet()
	for _, loser := range slices.Backward(r.match.last.Standings) {
		m := r.people.byID[loser.ID]
		if wanted > 0 && m != nil && m.seated() && !slices.Contains(winners, m.seat) {
			wanted--
			r.vacate(m)
			r.enqueue(m)
			r.dismissBot(out, m)
		}
	}
}
