package room

import "github.com/rowfall/rowfall/proto"

const (
	chatBurst    = 5          // lines that a member may say at once
	chatInterval = 2 * second // and the time in which one more is earned
)

// say sends a line that the caller has cleaned.
func (r *Room) say(out *Output, m *member, text string) error {
	if r.door.mutes(m) {
		return proto.Refuse(proto.CodeMuted, "muted_by_host", "The host has muted you.")
	}
	debt := max(m.chatDebt, r.clock) + chatInterval
	if debt-r.clock > chatBurst*chatInterval {
		return proto.Refuse(proto.CodeRateLimited, "chat_too_fast", "You are chatting too fast. Wait a moment.")
	}
	m.chatDebt = debt
	r.saving.edited = true
	r.cast.Say(out.sink(), r.clock, &proto.Chat{From: m.id, Name: m.name, Text: text}, r.seesLive(m))
	return nil
}

// A Testimony is what a room knows for a member's report of a player.
type Testimony struct {
	Reporter, Player string       // their names; the second is empty if they have left
	Chat             []proto.Chat // as far as the reporter has been shown it
}

// Testify returns nil if the reporter is no member.
func (r *Room) Testify(reporter, player string) *Testimony {
	m := r.people.byID[reporter]
	if m == nil {
		return nil
	}
	t := &Testimony{Reporter: OwnName(m.name), Chat: r.cast.Lines(r.seesLive(m))}
	if reported := r.people.byID[player]; reported != nil {
		t.Player = OwnName(reported.name)
	}
	return t
}
