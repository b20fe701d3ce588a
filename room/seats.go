package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const noHandicap = 100

// A seat is a place at the table. A reserved one keeps its team, handicap and
// wins while it is empty.
type seat struct {
	member   *member
	reserved string // the name that it is kept for
	team     int    // from 1; 0 in a free-for-all
	handicap int
	wins     int
	ready    bool
	entered  bool // it has played in this match
}

func (r *Room) side(seat int) int { return proto.Entrant{Seat: seat, Team: r.seats[seat].team}.Side() }

func (r *Room) hasReservations() bool { return r.seats[0].reserved != "" }

func (r *Room) entrant(i int) proto.Entrant {
	s := &r.seats[i]
	e := proto.Entrant{Seat: i, Name: s.reserved, Team: s.team, Wins: s.wins}
	if m := s.member; m != nil {
		e.ID, e.Name, e.Bot = m.id, m.name, m.bot
	}
	return e
}

func (r *Room) ready(m *member, ready bool) error {
	switch {
	case m.seat == noSeat:
		return notNow("Take a seat first.")
	case ready && r.decided():
		return notNow("This room's match has been played.")
	case r.match.running:
		return nil // it crossed with the start, and the match's end would clear it
	}
	r.seats[m.seat].ready = ready
	r.changed()
	return nil
}

func (r *Room) sit(m *member) error {
	if m.seat != noSeat {
		return nil
	}
	if r.hasReservations() {
		return proto.Errorf(proto.CodeForbidden, "The seats here are reserved. Open your seat's link to play.")
	}
	r.enqueue(m)
	r.fillSeats()
	return nil
}

func (r *Room) stand(m *member) {
	r.changedBy(m)
	r.vacate(m)
}

func (r *Room) enqueue(m *member) {
	if !slices.Contains(r.queue, m) {
		r.queue = append(r.queue, m)
		r.changedBy(m)
	}
}

// fillSeats seats the connected members of the queue, in the lobby.
func (r *Room) fillSeats() {
	for !r.match.running && len(r.queue) > 0 {
		free := r.freeSeat()
		if free == noSeat {
			return
		}
		next := slices.IndexFunc(r.queue, (*member).present)
		if next < 0 {
			return
		}
		r.place(r.queue[next], free)
		r.ensureHost()
	}
}

func (r *Room) freeSeat() int {
	return slices.IndexFunc(r.seats, func(s seat) bool { return s.member == nil && s.reserved == "" })
}

func (r *Room) place(m *member, i int) {
	s := &r.seats[i]
	if s.reserved == "" {
		*s = seat{handicap: noHandicap, team: r.smallestTeam()}
	}
	s.member, m.seat = m, i
	r.queue = without(r.queue, m)
	r.changed()
}

// vacate takes m out of their seat and the queue. It forfeits their game.
func (r *Room) vacate(m *member) {
	r.queue = without(r.queue, m)
	if m.seat == noSeat {
		return
	}
	if g := r.gameOf(m); g != nil {
		g.forfeit(r.round)
		m.viewer.stale = true
	}
	s := &r.seats[m.seat]
	if s.member, s.ready = nil, false; s.reserved == "" {
		*s = seat{}
	}
	m.seat = noSeat
	r.changed()
}

// smallestTeam returns the team for the next player, or 0 in a free-for-all.
func (r *Room) smallestTeam() int {
	if r.settings.Teams < 2 {
		return 0
	}
	sizes := make([]int, r.settings.Teams)
	for _, s := range r.seats {
		if s.team != 0 {
			sizes[s.team-1]++
		}
	}
	return 1 + slices.Index(sizes, slices.Min(sizes))
}

// assignTeams gives a team to each taken or reserved seat that lacks one.
func (r *Room) assignTeams() {
	for i := range r.seats {
		if s := &r.seats[i]; s.team == 0 && (s.member != nil || s.reserved != "") {
			s.team = r.smallestTeam()
		}
	}
}

// resize changes the number of seats. Players beyond the last seat move down,
// or to the head of the queue.
func (r *Room) resize(out *Output, n int) {
	var displaced []*member
	for _, s := range r.seats[min(n, len(r.seats)):] {
		if s.member != nil {
			displaced = append(displaced, s.member)
			r.vacate(s.member)
		}
	}
	r.seats = append(r.seats, make([]seat, max(n-len(r.seats), 0))...)[:n]
	r.queue = append(slices.Clone(displaced), r.queue...)
	r.fillSeats()
	for _, m := range displaced {
		r.dismissBot(out, m)
	}
}

// dismissBot removes m if it is a bot without a seat, as bots do not watch.
func (r *Room) dismissBot(out *Output, m *member) {
	if m.bot != 0 && m.seat == noSeat {
		r.remove(out, m, 0, nil)
	}
}
