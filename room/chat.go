package room

import "github.com/rowfall/rowfall/proto"

const (
	chatHistory  = 30         // lines kept for those who come late
	chatBurst    = 5          // lines that a member may say at once
	chatInterval = 2 * second // and the time in which one more is earned
)

// say sends a line that the caller has cleaned.
func (r *Room) say(out *Output, m *member, text string) error {
	if r.muted(m) {
		return proto.Errorf(proto.CodeMuted, "The host has muted you.")
	}
	debt := max(m.chatDebt, r.clock) + chatInterval
	if debt-r.clock > chatBurst*chatInterval {
		return proto.Errorf(proto.CodeRateLimited, "You are chatting too fast. Wait a moment.")
	}
	m.chatDebt = debt
	r.said++
	r.saving.edited = true
	line := &proto.Chat{N: r.said, From: m.id, Name: m.name, Text: text}
	if a := r.audienceOf(m); a != &r.live {
		// Somebody who watches late can give nothing away.
		a.show(out, r, line)
		r.live.show(out, r, line)
		return nil
	}
	r.publish(out, line)
	return nil
}
