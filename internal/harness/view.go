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
	Rounds  int           // that have ended
	Refusal error         // the latest
	Locks   []Lock        // of the latest round
	Events  []Event
	Err     error // why the socket closed
}

// A Lock is a piece that was seen to lock. A frame hides one if the next falls in the same tick.
type Lock struct {
	Seat, Number int // both from 0
	engine.Lock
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
		v.Result, v.Locks = nil, nil
		clear(v.Boards[:])
	case *proto.Result:
		v.Result = m
		v.Rounds++
	case *proto.Error:
		v.Refusal = m
	case *proto.Frame:
		msg = new(*m)
		for _, seat := range c.Boards.Changed {
			was, is := v.Boards[seat], new(*c.Boards.Seat(seat))
			if is.Pieces > 0 && (was == nil || was.Pieces != is.Pieces) {
				v.Locks = append(v.Locks, Lock{seat, is.Pieces - 1, is.Last})
			}
			v.Boards[seat] = is
		}
	}
	v.You, v.Room, v.Start = c.You, c.Room, c.Start
	v.Own, _ = c.Own()
	v.Events = append(v.Events, Event{time.Now(), msg})
}
