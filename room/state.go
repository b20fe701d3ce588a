package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

const listedSpectators = 50

func (r *Room) state() *proto.Room {
	s := &proto.Room{
		Title: r.title, Phase: r.phase(), Host: r.people.host, Settings: r.settings,
		Players: []proto.Player{}, Audience: []proto.Spectator{},
		Public: r.door.public, Locked: r.door.locked, Password: r.door.password, Bans: len(r.door.bans),
		Waiting: r.match.pause == waitForPlayers, Invitational: r.policy.fixedSeats, Rated: r.policy.rated,
		Decided: !r.policy.allowsRematch(&r.match), MatchWinners: r.match.winners,
		Held: r.held(), Tournament: r.fixture.Tournament, ForfeitAt: r.wait.forfeitAt(), Standing: r.Standing(),
	}
	if r.match.revision > 0 {
		s.Match = r.match.id
	}
	if r.round != nil {
		s.Round = r.round.Timing()
	} else if r.match.pause == notPaused {
		s.StartsAt = r.match.startsAt
	}
	for i, seat := range r.table.seats {
		if m := seat.member; m != nil {
			s.Players = append(s.Players, proto.Player{
				Entrant: r.table.entrant(i), Ready: seat.ready || m.bot != 0, Connected: m.present(),
				Handicap: seat.handicap, Muted: r.door.mutes(m), HeldUntil: r.heldUntil(m),
			})
		} else if seat.reserved != "" {
			s.Reserved = append(s.Reserved, proto.Reservation{Seat: i, Name: seat.reserved, Team: seat.team})
		}
	}
	list := func(m *member, queued bool) {
		if m.conn != 0 && !m.watcher && len(s.Audience) < listedSpectators {
			s.Audience = append(s.Audience, proto.Spectator{ID: m.id, Name: m.name, Queued: queued, Muted: r.door.mutes(m), Program: m.program})
		}
	}
	for _, m := range r.table.queue {
		list(m, true)
	}
	for _, m := range r.people.arrived {
		if !m.seated() && m.conn != 0 {
			s.Spectators += m.heads()
			if len(s.Audience) < listedSpectators && !slices.Contains(r.table.queue, m) {
				list(m, false)
			}
		}
	}
	return s
}

// Listing returns the room's entry in the public list, without its code, and
// whether it should be listed. It tells no more than spectators may know.
func (r *Room) Listing() (_ proto.Listing, listed bool) {
	s := r.cast.State(false)
	l := proto.Listing{
		Title: r.title, Phase: s.Phase, Mode: s.Settings.Mode, Preset: s.Settings.Preset, Seats: s.Settings.Seats,
		Players: len(s.Players), Spectators: s.Spectators, Password: r.door.password, Standing: r.Standing(),
	}
	if host := r.people.byID[r.people.host]; host != nil {
		l.Host = host.name
	}
	return l, r.door.public && !r.door.locked && (!r.deserted() || r.Standing())
}

// Match returns the score of the running match, or of the last one, without the
// room's code.
func (r *Room) Match() proto.Match {
	m := proto.Match{
		ID: r.match.id, Phase: r.phase(), Over: r.match.over,
		Score: []proto.Entrant{}, Winners: []int{}, Rounds: append([]uuid.UUID{}, r.match.rounds...),
	}
	for i := range r.table.seats {
		if e := r.table.entrant(i); e.Name != "" {
			m.Score = append(m.Score, e)
		}
	}
	for _, e := range r.match.winners {
		m.Winners = append(m.Winners, e.Seat)
	}
	if len(m.Winners) > 0 {
		m.Winner = new(r.match.winners[0])
	}
	return m
}

// A Census counts who is in a room.
type Census struct {
	Players    int // connected, with a seat
	Spectators int // connected, without one; those of a [Mirror] are not counted
	Bots       int
	FreeSeats  int
}

// Census counts the members.
func (r *Room) Census() (c Census) {
	for _, s := range r.table.seats {
		switch {
		case s.member == nil:
			c.FreeSeats++
		case s.member.bot != 0:
			c.Bots++
		case s.member.conn != 0:
			c.Players++
		}
	}
	c.Spectators = len(r.people.byConn) - len(r.people.delegates) - c.Players
	return c
}
