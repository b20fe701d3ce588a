package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// maxSanctions is the most bans, and the most mutes, that a room keeps.
const maxSanctions = 1000

// command carries out a message from the host.
func (r *Room) command(out *Output, msg any) error {
	switch msg := msg.(type) {
	case *proto.Configure:
		return r.configure(out, msg)
	case *proto.Access:
		r.access(msg)
		return nil
	case *proto.StartNow:
		return r.startNow()
	case *proto.Kick:
		return r.about(msg.Member, func(m *member) error { return r.kick(out, m, msg) })
	case *proto.Mute:
		return r.about(msg.Member, func(m *member) error { return r.mute(m, msg.Muted) })
	case *proto.Move:
		return r.about(msg.Member, func(m *member) error { return r.move(out, m, msg) })
	case *proto.HandOver:
		return r.about(msg.Member, r.handOver)
	case *proto.AddBot:
		return r.addBots(msg)
	case *proto.Pause:
		return r.during(func() { r.pause(byHost) })
	case *proto.Resume:
		return r.during(r.resume)
	case *proto.Void:
		return r.void(out)
	case *proto.SetScore:
		return r.setScore(out, msg)
	case *proto.EndMatch:
		return r.during(func() { r.voidRound(out); r.endMatch(out, nil) })
	default:
		return badMessage("A room takes no %T.", msg)
	}
}

func (r *Room) about(id string, do func(*member) error) error {
	m := r.members[id]
	if m == nil || m.watcher {
		return proto.Errorf(proto.CodeNotFound, "Nobody in this room has the id %.40q.", id)
	}
	return do(m)
}

func (r *Room) during(do func()) error {
	if !r.match.running {
		return notNow("No match is running.")
	}
	do()
	return nil
}

func (r *Room) configure(out *Output, msg *proto.Configure) error {
	if r.match.running {
		return notNow("Settings can only change between matches.")
	}
	s, err := proto.ParseSettings(r.settings, msg.Settings)
	if err != nil {
		return proto.Errorf(proto.CodeBadSettings, "%v", err)
	}
	if r.hasReservations() && (s.Seats != r.settings.Seats || s.Solo()) {
		return proto.Errorf(proto.CodeBadSettings, "seats and mode cannot change while seats are reserved")
	}
	if s == r.settings {
		return nil
	}
	for i := range r.seats {
		r.seats[i].ready = false // they agreed to other rules
		if s.Teams != r.settings.Teams {
			r.seats[i].team = 0
		}
	}
	r.settings, r.match.startsAt = s, 0
	for _, seat := range r.seats {
		if m := seat.member; s.Solo() && m != nil && m.bot != 0 {
			r.remove(out, m, 0, nil)
		}
	}
	r.resize(out, s.Seats)
	r.assignTeams()
	r.announce(out)
	r.fitGallery()
	return nil
}

func (r *Room) access(msg *proto.Access) {
	if msg.Public != nil {
		r.door.public = *msg.Public
	}
	if msg.Locked != nil {
		r.door.locked = *msg.Locked
	}
	if msg.Password != nil {
		r.door.password = *msg.Password != ""
	}
	if msg.ClearBans {
		r.door.bans = nil
	}
	r.changed()
}

func (r *Room) kick(out *Output, m *member, msg *proto.Kick) error {
	if m.id == r.host {
		return notNow("You cannot remove yourself. Leave the room instead.")
	}
	why := proto.Errorf(proto.CodeKicked, "The host removed you from the room.")
	if (msg.Ban || msg.ByAddress) && m.bot == 0 {
		if len(r.door.bans) == maxSanctions {
			return notNow("A room keeps at most %d bans. Clear them first.", maxSanctions)
		}
		b := ban{id: m.id}
		if msg.ByAddress {
			b.address = m.address
		}
		r.door.bans = append(r.door.bans, b)
		why = proto.Errorf(proto.CodeBanned, "The host has banned you from this room.")
	}
	r.remove(out, m, proto.CloseRemoved, why)
	r.changed()
	return nil
}

func (r *Room) muted(m *member) bool { return slices.Contains(r.door.muted, m.id) }

func (r *Room) mute(m *member, muted bool) error {
	switch {
	case !muted:
		r.door.muted = slices.DeleteFunc(r.door.muted, func(id string) bool { return id == m.id })
	case len(r.door.muted) == maxSanctions:
		return notNow("A room keeps at most %d people muted.", maxSanctions)
	case !r.muted(m):
		r.door.muted = append(r.door.muted, m.id)
	}
	r.changed()
	return nil
}

func (r *Room) handOver(m *member) error {
	if m.conn == 0 {
		return notNow("The host must be a person who is connected.")
	}
	if m.id != r.host {
		r.door.keyRetired = true
		r.setHost(m)
	}
	return nil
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
	s := &r.seats[m.seat]
	if msg.Team != nil {
		s.team = *msg.Team
	}
	if msg.Handicap != nil {
		s.handicap = *msg.Handicap
	}
	r.changed()
	return nil
}

func (r *Room) checkMove(m *member, msg *proto.Move) error {
	outside := func(v *int, low, high int) bool { return v != nil && (*v < low || *v > high) }
	switch {
	case r.match.running:
		return notNow("Seats, teams and handicaps can only change between matches.")
	case m.seat == noSeat && msg.Seat == nil:
		return notNow("%s needs a seat first.", m.name)
	case outside(msg.Seat, 0, len(r.seats)-1):
		return badMessage("seat must be from 0 to %d.", len(r.seats)-1)
	case msg.Team != nil && r.settings.Teams < 2:
		return notNow("This room has no teams.")
	case outside(msg.Team, 1, r.settings.Teams):
		return badMessage("team must be from 1 to %d.", r.settings.Teams)
	case outside(msg.Handicap, proto.MinHandicap, proto.MaxHandicap):
		return badMessage("handicap must be from %d to %d.", proto.MinHandicap, proto.MaxHandicap)
	case msg.Seat != nil && m.seat != noSeat && *msg.Seat != m.seat && r.hasReservations():
		return notNow("Reserved seats cannot be swapped: each link opens its own seat.")
	}
	return nil
}

// reseat moves m to seat i. Whoever sat there takes m's old place.
func (r *Room) reseat(out *Output, m *member, i int) {
	other := r.seats[i].member
	if m.seat == noSeat {
		if other != nil {
			r.vacate(other)
			r.dismissBot(out, other)
		}
		r.place(m, i)
		return
	}
	r.seats[i], r.seats[m.seat] = r.seats[m.seat], r.seats[i]
	if other != nil {
		other.seat = m.seat
	}
	m.seat = i
}
