package room

import "github.com/rowfall/rowfall/proto"

// The commands in this file are the host's, and set the terms of the next match.

func (r *Room) configure(out *Output, msg *proto.Configure) error {
	if r.match.running {
		return proto.Refuse(proto.CodeNotNow, "settings_between_matches", "Settings can only change between matches.")
	}
	s, err := proto.ParseSettings(r.settings, msg.Settings)
	if err != nil {
		return err
	}
	if r.policy.fixedSeats && s.Seats != r.settings.Seats {
		return proto.Refuse(proto.CodeBadSettings, "seats_are_fixed", "seats and mode cannot change while seats are reserved")
	}
	if s == r.settings {
		return nil
	}
	t := &r.table
	t.unready()
	for i := range t.seats {
		if s.Teams != t.teams {
			t.seats[i].team = 0
		}
	}
	redelayed := s.SpectatorDelay != r.settings.SpectatorDelay
	r.settings, r.policy, t.teams = s, r.policy.under(&s), s.Teams
	r.match.startsAt = 0
	if r.spare != nil && !r.spare.origin.Empty() {
		r.spare = nil // it was played by other rules
	}
	for _, seat := range t.seats {
		if m := seat.member; r.policy.alone && m != nil && m.bot != 0 {
			r.remove(out, m, 0, nil)
		}
	}
	r.resize(out, s.Seats)
	t.assignTeams()
	r.dropOutdated(out)
	r.changed()
	if redelayed {
		r.announce(out) // or spectators would hear of a new delay only when it has passed
		r.fitDelay()
	}
	return nil
}

// dropOutdated closes the sockets whose engines cannot play by the settings.
// Their members keep their places for the usual time, to come back with a newer.
func (r *Room) dropOutdated(out *Output) {
	for _, m := range r.people.arrived {
		if why := r.settings.CheckEngine(m.engine); why != nil && m.conn != 0 && !m.watcher {
			out.close(m.conn, proto.CloseRefused, why)
			r.people.detach(m, r.clock)
		}
	}
}

func (r *Room) move(out *Output, m *member, msg *proto.Move) error {
	if msg.Audience {
		r.stand(m)
		r.dismissBot(out, m)
		return nil
	}
	if err := r.checkMove(m, msg); err != nil {
		return err
	}
	if msg.Seat != nil && *msg.Seat != m.seat {
		r.reseat(out, m, *msg.Seat)
	}
	s := &r.table.seats[m.seat]
	team, handicap := s.team, s.handicap
	if msg.Team != nil {
		s.team = *msg.Team
	}
	if msg.Handicap != nil {
		s.handicap = *msg.Handicap
	}
	if s.team != team || s.handicap != handicap {
		r.table.unready()
		r.match.startsAt = 0
	}
	r.changed()
	return nil
}

func (r *Room) checkMove(m *member, msg *proto.Move) error {
	outside := func(v *int, low, high int) bool { return v != nil && (*v < low || *v > high) }
	switch t := &r.table; {
	case r.match.running:
		return proto.Refuse(proto.CodeNotNow, "seats_between_matches", "Seats, teams and handicaps can only change between matches.")
	case !m.seated() && msg.Seat == nil:
		return proto.Refuse(proto.CodeNotNow, "member_needs_seat", "{name} needs a seat first.", "name", m.name)
	case outside(msg.Seat, 0, len(t.seats)-1):
		return proto.Refuse(proto.CodeBadMessage, "bad_seat", "seat must be from 0 to {max}.", "max", len(t.seats)-1)
	case msg.Team != nil && t.teams < 2:
		return proto.Refuse(proto.CodeNotNow, "no_teams", "This room has no teams.")
	case outside(msg.Team, 1, t.teams):
		return proto.Refuse(proto.CodeBadMessage, "bad_team", "team must be from 1 to {max}.", "max", t.teams)
	case outside(msg.Handicap, proto.MinHandicap, proto.MaxHandicap):
		return errHandicap
	case msg.Seat != nil && m.seated() && *msg.Seat != m.seat && r.policy.fixedSeats:
		return proto.Refuse(proto.CodeNotNow, "reserved_not_swapped", "Reserved seats cannot be swapped: each link opens its own seat.")
	}
	return nil
}

// reseat moves m to seat i. Whoever sat there takes m's old place.
func (r *Room) reseat(out *Output, m *member, i int) {
	if m.seated() {
		r.table.swap(i, m.seat)
		return
	}
	if other := r.table.seats[i].member; other != nil {
		r.vacate(other)
		r.dismissBot(out, other)
	}
	r.place(m, i)
}

var errHandicap = proto.Refuse(proto.CodeBadMessage, "bad_handicap", "handicap must be from {min} to {max}.",
	"min", proto.MinHandicap, "max", proto.MaxHandicap)
