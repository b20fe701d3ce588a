package cast

import (
	"bytes"

	"github.com/rowfall/rowfall/proto"
)

const chatHistory = 30 // lines kept for those who come late

// An audience is a group of viewers who see the same thing at the same time.
// It keeps what it has shown, and greets newcomers from that alone, so an
// audience that is shown things late can tell nobody anything early.
type audience struct {
	viewers []*Viewer

	state   *proto.Room
	encoded []byte // the state
	chat    [][]byte
	pings   *proto.Pings

	// These are nil outside a round.
	start  *proto.Start
	feed   *feed
	owners []owner // by seat; only the live audience has them
}

// show sends a message to every viewer, and remembers it.
func (a *audience) show(out Sink, clock int, msg any) {
	if start, ok := msg.(*proto.Start); ok {
		a.start, a.feed = start, newFeed(start)
		a.sendStart(out, clock, a.viewers...)
		return
	}
	a.tell(out, msg, proto.Encode(msg))
}

// tell is show for a message that is encoded already, and is no start.
func (a *audience) tell(out Sink, msg any, data []byte) {
	switch msg := msg.(type) {
	case *proto.Room:
		if bytes.Equal(data, a.encoded) {
			return
		}
		a.state, a.encoded = msg, data
		if msg.Round == nil {
			a.endRound()
		}
	case *proto.Result:
		a.endRound()
	case *proto.Chat:
		a.chat = append(a.chat[max(len(a.chat)+1-chatHistory, 0):], data)
	case *proto.Pings:
		a.pings = msg
	}
	for i, v := range a.viewers {
		out.Send(v.conn, data, false, v.inCrowd(i, a.state.Settings.Seats))
	}
}

func (a *audience) endRound() { a.start, a.feed, a.owners = nil, nil, nil }

func (a *audience) admit(out Sink, clock int, v *Viewer) {
	a.viewers = append(a.viewers, v)
	v.in = a
	out.Send(v.conn, a.encoded, false, false)
	if a.start != nil && a.state.Round != nil && a.state.Round.ID == a.start.Round {
		a.sendStart(out, clock, v)
	}
	for _, line := range a.chat {
		out.Send(v.conn, line, false, false)
	}
	if a.pings != nil {
		out.Send(v.conn, proto.Encode(a.pings), false, false)
	}
}

func (a *audience) sendStart(out Sink, clock int, to ...*Viewer) {
	start := *a.start
	if start.Tables == nil { // they are the same for many rooms, and too large to keep in each
		start.Tables = start.Rules.Tables()
	}
	ticks := a.state.Round.Origin - clock
	if a.state.Phase == proto.Paused {
		ticks = -a.state.Round.Held
	}
	start.StartsInMS = ticks * 1000 / second
	var unseated []byte
	for i, v := range to {
		v.reset()
		if a.ownerOf(v) != nil {
			own := start
			own.Seat = &v.seat
			out.Send(v.conn, proto.Encode(&own), false, false)
			continue
		}
		if unseated == nil {
			unseated = proto.Encode(&start)
		}
		out.Send(v.conn, unseated, false, v.inCrowd(i, a.state.Settings.Seats))
	}
}

// ownerOf returns nil for a viewer who has no game in the round.
func (a *audience) ownerOf(v *Viewer) *owner {
	if !v.seated || v.seat >= len(a.owners) || a.owners[v.seat].game == nil {
		return nil
	}
	return &a.owners[v.seat]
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
