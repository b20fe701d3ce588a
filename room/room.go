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
	"cmp"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
	"github.com/rowfall/rowfall/room/internal/round"
)

const second = engine.TickRate // times are in ticks

// Config describes a new room.
type Config struct {
	Settings proto.Settings // as proto.ParseSettings returned them
	Public   bool
	Password bool // whether the caller holds one for this room
	// WatchKey must be the room's alone: a match without a round takes its id from it.
	WatchKey string
	Reserved []proto.Reservation // none, or one for each seat in order
	// A rated room has two reserved seats, and starts its one match as soon as
	// they are taken. Leaving loses it, and so does staying away for a minute.
	Rated bool
	// A friendly room has two reserved seats, for players who have agreed to
	// meet now and may play as many matches as they like.
	Friendly bool `json:",omitempty"`
	// A standing room never expires.
	Standing bool    `json:",omitempty"`
	Title    string  `json:",omitempty"` // already cleaned
	Fixture  Fixture `json:",omitzero"`
}

// A Room is one room's state.
type Room struct {
	title    string
	settings proto.Settings
	policy   policy
	door     door
	people   people
	table    table

	fixture   Fixture
	direction Direction

	hostHolds bool // the start
	wait      wait
	match     match
	round     *round.Round // nil in the lobby and between rounds
	spare     *draw        // for the next round

	clock  int // ticks since it opened
	workAt int // until this clock, ticks only count

	cast   cast.Cast
	news   news
	saving saving
}

// New returns an empty room in its lobby.
func New(c Config) *Room {
	r := &Room{
		title:    c.Title,
		fixture:  c.Fixture,
		settings: c.Settings,
		policy:   policyOf(&c),
		door:     door{public: c.Public, password: c.Password, watchKey: c.WatchKey},
		people:   people{byID: map[string]*member{}, byConn: map[Conn]*member{}, names: names{}},
	}
	r.table = newTable(&c.Settings, c.Reserved, r.people.names)
	r.announce(&Output{})
	r.fitDelay()
	return r
}

// Tick advances the room by a sixtieth of a second.
func (r *Room) Tick(out *Output) {
	r.clock++
	if r.clock < r.workAt {
		if r.phase() == proto.Playing {
			r.round.Skip()
		}
		return
	}
	phase, rd := r.phase(), r.round
	if r.clock%second == 0 {
		r.dropAbsent(out)
		r.publishPings(out)
	}
	r.advanceMatch(out)
	r.stopIfDeserted(out)
	r.broadcast(out)
	r.workAt = 0
	if rd != nil && rd == r.round && phase == r.phase() { // a change can lead to another
		r.workAt = r.nextWork()
	}
}

// nextWork returns the first clock at which a tick could do more than count,
// unless a command comes first. Games that follow their players' stamps leave
// most ticks with nothing to do, and on a busy server merely looking at them is
// what costs: a room has left the processor's cache by its next tick.
func (r *Room) nextWork() int {
	nextSecond := r.clock + second - r.clock%second
	clock := min(nextSecond, r.news.dueAt, r.cast.NextWork())
	switch r.phase() {
	case proto.Playing:
		return min(clock, r.round.NextWork(r.table.predicts))
	case proto.Countdown:
		return min(clock, r.round.GoesOnAt())
	default:
		return min(clock, cmp.Or(r.match.resumeBy, never))
	}
}

// Idle returns how many of the coming ticks will only count, unless a command
// comes first. A caller may put them off, if it makes them up before any other call.
func (r *Room) Idle() int { return max(r.workAt-r.clock-1, 0) }

// Expired reports whether the room has stood empty for long enough to close.
func (r *Room) Expired() bool {
	switch {
	case r.clock < r.workAt && r.phase() == proto.Playing:
		return false
	case r.policy.startBy != 0 && !r.match.begun():
		return r.clock >= r.policy.startBy
	case r.policy.goesIfLeft && r.match.number > 0 && len(r.people.byID) == 0:
		return true
	default:
		return r.clock-r.people.seenAt >= r.policy.idleLife
	}
}

// Spent reports whether the room has served its purpose, so that nobody loses
// anything if it closes early: its one match is over, for its spectators too, or
// all who came have left.
func (r *Room) Spent() bool {
	if r.clock < r.workAt && r.phase() == proto.Playing {
		return false
	}
	decided := r.cast.State(false).Decided && !r.policy.allowsRematch(&r.match) // a referee may have reopened it
	return decided || r.deserted() && !r.policy.holdsSeats
}

// Handle carries out a message from a socket that has joined. If it returns an
// error, which is always a *proto.Error, nothing has changed. It keeps no
// reference to msg.
func (r *Room) Handle(out *Output, from Conn, msg any) error {
	m := r.people.byConn[from]
	if m == nil {
		return nil // the socket was replaced or removed, and is closing
	}
	r.workAt, m.silent = 0, false
	switch msg := msg.(type) {
	case *proto.Input:
		return r.input(m, msg)
	case *proto.Ping:
		if m.delegate != nil {
			r.noteReport(m.delegate, msg.ID)
		}
		out.send(from, proto.Encode(&proto.Pong{ID: msg.ID, Tick: r.cast.Tick(r.seesLive(m), r.clock), Clock: r.clock}))
		return nil
	case *proto.Focus:
		return m.viewer.Focus(msg.Seats)
	case *proto.Leave:
		r.remove(out, m, proto.CloseLeft, nil)
		return nil
	case *proto.Join:
		return errJoinedAlready
	}
	if m.watcher {
		return errOnlyWatches
	}
	switch msg := msg.(type) {
	case *proto.Ready:
		return r.ready(m, msg.Ready)
	case *proto.Sit:
		return r.sit(out, m)
	case *proto.Stand:
		r.stand(m)
		return nil
	case *proto.Say:
		return r.say(out, m, msg.Text)
	case *proto.Target:
		return r.pickTarget(m, msg.Seat)
	case *proto.Finish:
		return r.finish(m)
	}
	if m.id != r.people.host {
		return proto.Refuse(proto.CodeNotHost, "host_only", "Only the host can do that.")
	}
	if err := cmp.Or(r.checkDirection(msg), r.checkStanding(msg), r.checkBudget()); err != nil {
		return err
	}
	err := r.command(out, msg)
	r.guardPrivacy(out)
	return err
}

var (
	errJoinedAlready = proto.Refuse(proto.CodeBadMessage, "joined_already", "This socket has already joined.")
	errOnlyWatches   = proto.Refuse(proto.CodeForbidden, "watch_only", "A watch link can only watch.")
)
