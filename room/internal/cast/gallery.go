package cast

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// A gallery is the audience of a room with a spectator delay. Everything that
// the live audience is shown waits in one queue, which the delay bounds.
type gallery struct {
	audience
	delay  int // in ticks
	held   []heldEvent
	boards proto.Boards // as of the last frame that was released
}

type heldEvent struct {
	at    int
	event any // a message, or a heldFrame
}

type heldFrame []byte

func (g *gallery) hold(clock int, event any) {
	// Only the last state of a tick counts, however fast a host sends commands.
	if n := len(g.held); n > 0 && g.held[n-1].at == clock {
		_, was := g.held[n-1].event.(*proto.Room)
		if _, is := event.(*proto.Room); was && is {
			g.held = g.held[:n-1]
		}
	}
	g.held = append(g.held, heldEvent{clock, event})
}

// holdFrame queues what has changed on the live feed in this tick.
func (g *gallery) holdFrame(clock, tick int, live *feed) {
	if len(live.diffs) > 0 {
		g.hold(clock, heldFrame(append(proto.AppendFrame(nil, tick), live.bytes...)))
	}
}

// release shows the events that have waited long enough, and reports whether a
// state was among them.
func (g *gallery) release(out Sink, clock int) (newState bool) {
	for len(g.held) > 0 && g.held[0].at+g.delay <= clock {
		event := g.held[0].event
		g.held[0] = heldEvent{}
		g.held = g.held[1:]
		switch e := event.(type) {
		case heldFrame:
			if err := g.feed.apply(&g.boards, e); err != nil {
				panic(err) // the live feed wrote it
			}
			continue
		case *proto.Room:
			event, newState = postponed(*e, g.delay), true
		case *proto.Result:
			g.frames(out, clock, true)
		}
		g.show(out, clock, event)
	}
	return newState
}

// postponed moves a state's times on the room's clock to when they are shown.
func postponed(s proto.Room, delay int) *proto.Room {
	if s.Round != nil {
		s.Round = new(*s.Round)
		s.Round.Origin += delay
	}
	if s.StartsAt != 0 {
		s.StartsAt += delay
	}
	if s.ForfeitAt != 0 {
		s.ForfeitAt += delay
	}
	s.Players = slices.Clone(s.Players)
	for i := range s.Players {
		if p := &s.Players[i]; p.HeldUntil != 0 {
			p.HeldUntil += delay
		}
	}
	return &s
}
