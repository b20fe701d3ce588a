package room

import (
	"fmt"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// command carries out a message from the host.
func (r *Room) command(out *Output, msg any) error {
	about := func(id string, do func(*member) error) error {
		m, err := r.people.named(id)
		if err != nil {
			return err
		}
		return do(m)
	}
	during := func(do func()) error {
		if !r.match.running {
			return proto.Refuse(proto.CodeNotNow, "no_running_match", "No match is running.")
		}
		do()
		return nil
	}
	switch msg := msg.(type) {
	case *proto.Configure:
		return r.configure(out, msg)
	case *proto.Access:
		r.door.set(msg)
		r.changed()
		return nil
	case *proto.SetTitle:
		r.title = msg.Title
		r.changed()
		return nil
	case *proto.Hold:
		r.hostHolds = msg.Held
		r.changed()
		return nil
	case *proto.StartNow:
		return r.startNow(out)
	case *proto.Kick:
		return about(msg.Member, func(m *member) error { return r.kick(out, m, msg) })
	case *proto.Mute:
		return about(msg.Member, func(m *member) error { return r.mute(m, msg.Muted) })
	case *proto.Move:
		return about(msg.Member, func(m *member) error { return r.move(out, m, msg) })
	case *proto.HandOver:
		return about(msg.Member, r.handOver)
	case *proto.AddBot:
		return r.addBots(msg)
	case *proto.Pause:
		return during(func() { r.pause(byHost) })
	case *proto.Resume:
		return during(r.resume)
	case *proto.Void:
		return r.void(out)
	case *proto.SetScore:
		return r.setScore(out, msg)
	case *proto.EndMatch:
		return during(func() {
			r.voidRound(out)
			r.endMatch(out, nil, proto.EndingEnded)
		})
	default:
		return proto.Refuse(proto.CodeBadMessage, "not_for_a_room", "A room takes no {type}.", "type", fmt.Sprintf("%T", msg))
	}
}

// ensureHost gives a vacant host role to the connected player who came first.
// Where only bots are seated it goes to a spectator, or nobody could stop them.
func (r *Room) ensureHost() {
	if r.people.host != "" || !r.policy.hostPasses {
		return
	}
	botsAlone := r.table.botsAlone()
	for _, m := range r.people.arrived {
		if m.conn != 0 && (m.seated() || botsAlone && m.person()) {
			r.setHost(m)
			return
		}
	}
}

func (r *Room) setHost(m *member) {
	r.people.host = m.id
	r.changed()
}

func (r *Room) handOver(m *member) error {
	if m.conn == 0 {
		return proto.Refuse(proto.CodeNotNow, "bad_new_host", "The host must be a person who is connected.")
	}
	if m.id != r.people.host {
		r.door.keyRetired = true
		r.setHost(m)
	}
	return nil
}

func (r *Room) kick(out *Output, m *member, msg *proto.Kick) error {
	if m.id == r.people.host {
		return proto.Refuse(proto.CodeNotNow, "kick_oneself", "You cannot remove yourself. Leave the room instead.")
	}
	why := proto.Refuse(proto.CodeKicked, "removed_by_host", "The host removed you from the room.")
	if (msg.Ban || msg.ByAddress) && m.bot == 0 {
		if err := r.door.ban(m, msg.ByAddress); err != nil {
			return err
		}
		why = errBanned
		r.removeTabsOf(out, m)
	}
	r.remove(out, m, proto.CloseRemoved, why)
	r.changed()
	return nil
}

// removeTabsOf removes the others in a banned member's browser, but for those
// whom a key has let in.
func (r *Room) removeTabsOf(out *Output, banned *member) {
	for _, m := range slices.Backward(r.people.arrived) {
		keyed := m.id == r.people.host || m.seated() && r.policy.fixedSeats
		if m != banned && m.device() == banned.device() && !keyed {
			r.remove(out, m, proto.CloseRemoved, errBanned)
		}
	}
}

func (r *Room) mute(m *member, muted bool) error {
	if err := r.door.mute(m, muted); err != nil {
		return err
	}
	r.changed()
	return nil
}
