package room

import (
	"bytes"

	"github.com/rowfall/rowfall/proto"
)

// An audience is a group of members who see the same thing at the same time.
// It keeps what it has shown, and greets newcomers from that alone, so an
// audience that is shown things late can tell nobody anything early.
type audience struct {
	viewers []*member

	state   *proto.Room
	encoded []byte // the state
	chat    [][]byte
	pings   *proto.Pings
	start   *proto.Start // nil outside a round, as is feed
	feed    *feed
}

// show sends an event to every viewer, and remembers it.
func (a *audience) show(out *Output, r *Room, event any) {
	if start, ok := event.(*proto.Start); ok {
		a.start, a.feed = start, newFeed(start)
		a.sendStart(out, r, a.viewers...)
		return
	}
	data := proto.Encode(event)
	switch event := event.(type) {
	case *proto.Room:
		if bytes.Equal(data, a.encoded) {
			return
		}
		if a.state, a.encoded = event, data; event.Round == nil {
			a.start, a.feed = nil, nil
		}
	case *proto.Result:
		a.start, a.feed = nil, nil
	case *proto.Chat:
		a.chat = append(a.chat[max(len(a.chat)+1-chatHistory, 0):], data)
	case *proto.Pings:
		a.pings = event
	}
	for i, m := range a.viewers {
		out.Sends = append(out.Sends, Send{To: m.conn, Data: data, Unhurried: inCrowd(m, i, len(r.seats))})
	}
}

// admit adds a viewer, and brings them up to date.
func (a *audience) admit(out *Output, r *Room, m *member) {
	a.viewers, m.viewer.in = append(a.viewers, m), a
	out.send(m.conn, a.encoded)
	if a.start != nil && a.state.Round != nil && a.state.Round.ID == a.start.Round {
		a.sendStart(out, r, m)
	}
	for _, line := range a.chat {
		out.send(m.conn, line)
	}
	if a.pings != nil {
		out.send(m.conn, proto.Encode(a.pings))
	}
}

func (a *audience) sendStart(out *Output, r *Room, to ...*member) {
	start := *a.start
	ticks := a.state.Round.Origin - r.clock
	if a.state.Phase == proto.Paused {
		ticks = -a.state.Round.Held
	}
	start.StartsInMS = ticks * 1000 / second
	unseated := proto.Encode(&start)
	for i, m := range to {
		m.viewer.reset()
		if r.gameOf(m) == nil {
			out.Sends = append(out.Sends, Send{To: m.conn, Data: unseated, Unhurried: inCrowd(m, i, len(r.seats))})
			continue
		}
		start.Seat = &m.seat
		out.send(m.conn, proto.Encode(&start))
	}
}

// tick returns the round's tick as this audience sees it, or 0 outside a round.
func (a *audience) tick(clock int) int {
	switch t := a.state.Round; {
	case t == nil:
		return 0
	case a.state.Phase == proto.Paused:
		return t.Held
	default:
		return max(t.Held, clock-t.Origin)
	}
}
