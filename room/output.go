package room

import (
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room/internal/cast"
	"github.com/rowfall/rowfall/room/internal/round"
)

// A Conn names a socket. The caller chooses the numbers: never 0, and never
// the same one twice.
type Conn uint64

// Output collects what commands and ticks caused. The zero value is ready to
// use. One Output can serve many rooms in turn, with a Reset between them.
type Output struct {
	Sends    []Send
	Turns    []Turn
	Records  []Record  // to keep
	Outcomes []Outcome // to keep, after the records
	Verdict  *Verdict  // if a rated match was decided
	Garbage  int       // rows that were queued against a board

	scratch cast.Scratch // backs the frames in Sends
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
	Paused bool // at any time, or it began part of the way in
	// NamesGiven says that the players had their seats' names, and not their own.
	NamesGiven bool
	// Restarted marks a void round that is not worth keeping.
	Restarted bool
}

// A Verdict names the winner of a rated match. Its [Outcome] says that too.
type Verdict struct {
	Match  uuid.UUID
	Winner int // a seat
}

// Reset empties o, and keeps its space.
func (o *Output) Reset() {
	clear(o.Sends)
	o.Sends, o.Turns = o.Sends[:0], o.Turns[:0]
	o.Records, o.Outcomes, o.Verdict, o.Garbage = nil, nil, nil, 0
	o.scratch.Reset()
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

func (o *Output) ask(t round.Turn) { o.Turns = append(o.Turns, Turn(t)) }

// A sink is an Output as the cast writes to it.
type sink Output

func (o *Output) sink() cast.Sink { return (*sink)(o) }

func (s *sink) Send(to uint64, data []byte, frame, unhurried bool) {
	s.Sends = append(s.Sends, Send{To: Conn(to), Data: data, Frame: frame, Unhurried: unhurried})
}

func (s *sink) Scratch() *cast.Scratch { return &s.scratch }
