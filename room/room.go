// Package room is a room as a pure state machine: members, seats, matches,
// rounds and garbage.
//
// Commands and ticks go in, and each appends what it caused to an [Output] that
// the caller owns. A room has no socket, clock, goroutine or random source, and
// checks no secret: the caller does that, and passes in the verdicts and the
// seeds. The same calls give the same output, on any machine.
//
// A Room is not safe for concurrent use.
package room

import (
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// Times are in ticks.
const (
	second = engine.TickRate

	seatHold     = 60 * second        // how long a dropped member keeps their place
	emptyLife    = 5 * 60 * second    // how long a room lasts with nobody connected
	reservedLife = 24 * 3600 * second // the same, with reserved seats
	ratedStart   = 20 * second        // how long a rated room waits for its players to come
)

// Config describes a new room.
type Config struct {
	Settings proto.Settings // as proto.ParseSettings returned them
	Public   bool
	Password bool // whether the caller holds one for this room
	WatchKey string
	Reserved []proto.Reservation // none, or one for each seat in order
	// A rated room has two reserved seats, and starts its one match as soon as
	// they are taken. Leaving loses it, and so does staying away for a minute.
	Rated bool
}

// A Room is one room's state.
type Room struct {
	settings proto.Settings
	door     door
	watchKey string
	rated    bool

	clock  int // ticks since it opened
	workAt int // until this clock, ticks only count
	usedAt int // when somebody was last connected

	members map[string]*member
	byConn  map[Conn]*member
	arrived []*member // the members, oldest first
	seats   []seat
	queue   []*member
	host    string
	bots    int // how many were ever added, to name them
	said    int // lines of chat so far

	match match
	round *round // nil in the lobby and between rounds
	spare *draw

	live       audience
	gallery    *gallery // nil without a spectator delay
	announceAt int      // when the state is next due, or never
	regroup    bool     // somebody's standing may have changed

	saving saving
}

// A draw is what one round needs from outside.
type draw struct {
	id   uuid.UUID
	seed engine.Seed
}

// New returns an empty room in its lobby.
func New(c Config) *Room {
	r := &Room{
		settings: c.Settings,
		door:     door{public: c.Public, password: c.Password},
		watchKey: c.WatchKey,
		rated:    c.Rated,
		members:  map[string]*member{},
		byConn:   map[Conn]*member{},
		seats:    make([]seat, c.Settings.Seats),
	}
	for i, res := range c.Reserved {
		r.seats[i] = seat{reserved: res.Name, team: res.Team, handicap: noHandicap}
	}
	r.assignTeams()
	r.announce(&Output{})
	r.fitGallery()
	return r
}

// NeedsSeed reports whether the room has nothing to start its next round with.
// Call Seed if so, before each Tick.
func (r *Room) NeedsSeed() bool { return r.spare == nil }

// Seed gives the next round its id and its seed.
func (r *Room) Seed(id uuid.UUID, seed engine.Seed) { r.spare = &draw{id, seed} }

// Tick advances the room by a sixtieth of a second.
func (r *Room) Tick(out *Output) {
	if r.clock++; r.clock < r.workAt {
		r.round.tick++
		return
	}
	if r.clock%second == 0 {
		r.dropAbsent(out)
		r.publishPings(out)
	}
	r.advanceMatch(out)
	r.broadcast(out)
	r.workAt = r.nextWork()
}

// Expired reports whether the room has stood empty for long enough to close.
func (r *Room) Expired() bool {
	switch idle := r.clock - r.usedAt; {
	case r.clock < r.workAt:
		return false
	case r.rated && r.match.id == uuid.Nil:
		return r.clock >= ratedStart
	case r.hasReservations() && !r.rated:
		return idle >= reservedLife
	case r.settings.Solo() && r.match.number > 0 && len(r.members) == 0:
		return true // nobody comes back to a solo game that they left
	default:
		return idle >= emptyLife
	}
}

// Handle carries out a message from a socket that has joined. If it returns an
// error, which is always a *proto.Error, nothing has changed. It keeps no
// reference to msg.
func (r *Room) Handle(out *Output, from Conn, msg any) error {
	m := r.byConn[from]
	if m == nil {
		return nil // the socket was replaced or removed, and is closing
	}
	r.workAt = 0
	switch msg := msg.(type) {
	case *proto.Input:
		return r.input(m, msg)
	case *proto.Ping:
		out.send(from, proto.Encode(&proto.Pong{ID: msg.ID, Tick: r.audienceOf(m).tick(r.clock), Clock: r.clock}))
		return nil
	case *proto.Focus:
		return m.viewer.setFocus(msg.Seats)
	case *proto.Leave:
		r.remove(out, m, proto.CloseLeft, nil)
		return nil
	case *proto.Join:
		return proto.Errorf(proto.CodeBadMessage, "This socket has already joined.")
	}
	if m.watcher {
		return proto.Errorf(proto.CodeForbidden, "A watch link can only watch.")
	}
	switch msg := msg.(type) {
	case *proto.Ready:
		return r.ready(m, msg.Ready)
	case *proto.Sit:
		return r.sit(m)
	case *proto.Stand:
		r.stand(m)
		return nil
	case *proto.Say:
		return r.say(out, m, msg.Text)
	case *proto.Target:
		return r.pickTarget(m, msg.Seat)
	}
	if m.id != r.host {
		return proto.Errorf(proto.CodeNotHost, "Only the host can do that.")
	}
	return r.command(out, msg)
}

func notNow(format string, args ...any) error { return proto.Errorf(proto.CodeNotNow, format, args...) }

func badMessage(format string, args ...any) error {
	return proto.Errorf(proto.CodeBadMessage, format, args...)
}
