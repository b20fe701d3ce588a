package harness

import (
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A View is what a player has been told so far.
type View struct {
	You     proto.You
	Room    proto.Room
	Start   proto.Start
	Boards  [proto.MaxSeats]*proto.Board
	Own     proto.Board   // its Own is false without one
	Result  *proto.Result // of the latest round, once it has ended
	Refusal error         // the latest
	Events  []Event
	Err     error // why the socket closed
}

// An Event is a message, and when it came.
type Event struct {
	At  time.Time
	Msg any
}

// All returns the messages of one type among the events.
func All[T any](events []Event) (found []*T) {
	for _, e := range events {
		if msg, ok := e.Msg.(*T); ok {
			found = append(found, msg)
		}
	}
	return found
}

// InPlay reports whether the player's own game takes input.
func (v View) InPlay() bool {
	return v.Room.Phase == proto.Playing && v.Own.Own && v.Own.End == engine.Playing && v.Result == nil
}

// note takes in a message that c has just read.
func (v *View) note(c *client.Client, msg any) {
	switch m := msg.(type) {
	case *proto.Start:
		v.Result = nil
		clear(v.Boards[:])
	case *proto.Result:
		v.Result = m
	case *proto.Error:
		v.Refusal = m
	case *proto.Frame:
		msg = new(*m)
		for _, seat := range c.Boards.Changed {
			v.Boards[seat] = new(*c.Boards.Seat(seat))
		}
	}
	v.You, v.Room, v.Start = c.You, c.Room, c.Start
	v.Own, _ = c.Own()
	v.Events = append(v.Events, Event{time.Now(), msg})
}
