package room

import (
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A Conn names a socket. The caller chooses the numbers: never 0, and never
// the same one twice.
type Conn uint64

// Output collects what commands and ticks caused. The zero value is ready to
// use. One Output can serve many rooms in turn, with a Reset between them.
type Output struct {
	Sends   []Send
	Turns   []Turn
	Records []Record // to keep
	Verdict *Verdict // if a rated match was decided
	Garbage int      // rows that were queued against a board

	arena []byte      // backs the frames in Sends
	board proto.Board // the one being encoded, which would otherwise escape to the heap
}

// A Send is a message for one socket, or the order to close it.
type Send struct {
	To Conn
	// Data is JSON, or a frame in binary. It is shared, and good until Reset.
	Data  []byte
	Frame bool
	// Unhurried marks a message for one of a crowd of spectators, which should
	// not hold up the rest.
	Unhurried bool
	Close     int // if not 0, the code to close with, after any Data
}

// A Turn asks for a bot's next moves. Answer it with [Room.Plan].
type Turn struct {
	Round uuid.UUID
	Seat  int
	Level int
	Game  engine.Game
}

// A Record is a round that has ended. One without tracks takes back an earlier
// record of the same round, whose result is now void.
type Record struct {
	replay.Replay // without its time, which a room does not know

	Public bool
	Rated  bool
	Paused bool // at any time
}

// A Verdict is the outcome of a rated match.
type Verdict struct {
	Match  uuid.UUID
	Winner int // a seat
}

// Reset empties o, and keeps its space.
func (o *Output) Reset() {
	clear(o.Sends)
	o.Sends, o.Turns, o.arena = o.Sends[:0], o.Turns[:0], o.arena[:0]
	o.Records, o.Verdict, o.Garbage = nil, nil, 0
}

func (o *Output) send(to Conn, data []byte) {
	o.Sends = append(o.Sends, Send{To: to, Data: data})
}

func (o *Output) close(to Conn, code int, why *proto.Error) {
	s := Send{To: to, Close: code}
	if why != nil {
		s.Data = proto.Encode(why)
	}
	o.Sends = append(o.Sends, s)
}
