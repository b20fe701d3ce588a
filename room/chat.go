package room

import "github.com/rowfall/rowfall/proto"

const (
	chatBurst    = 5          // lines that a member may say at once
	chatInterval = 2 * second // and the time in which one more is earned
)

// say sends a line that the caller has cleaned.
func (r *Room) say(out *Output, m *member, text string) error {
	if r.door.mutes(m) {
		return proto.Errorf(proto.CodeMuted, "The host has muted you.")
	}
	debt := max(m.chatDebt, r.clock) + chatInterval
	if debt-r.clock > chatBurst*chatInterval {
		return proto.Errorf(proto.CodeRateLimited, "You are chatting too fast. Wait a moment.")
	}
	m.chatDebt = debt
	r.saving.edited = true
	r.cast.Say(out.sink(), r.clock, &proto.Chat{From: m.id, Name: m.name, Text: text}, r.seesLive(m))
	return nil
}
