package room

import (
	"math"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
)

const never = math.MaxInt

// The room's state grows with its players and goes to all its members, so
// changes are gathered for longer in a larger room: a tick for this many people.
const (
	peoplePerTick = 8
	maxGather     = 5 * second
)

// news is what the members have yet to be told.
type news struct {
	dueAt   int  // when the state is next sent, or never
	regroup bool // somebody's standing may have changed
	budget  budget
}

// changed has the state sent soon.
func (r *Room) changed() { r.gather(len(r.table.seats) / peoplePerTick) }

// changedNow has the state sent with this tick or the next.
func (r *Room) changedNow() { r.announceIn(0) }

// changedBy is changed for news of one member. A spectator's can wait longer.
func (r *Room) changedBy(m *member) {
	if m.seated() {
		r.changed()
		return
	}
	r.gather(min(len(r.people.byID)/peoplePerTick, maxGather))
}

// gather waits for the budget too, though not for all that the host has run up.
func (r *Room) gather(ticks int) { r.announceIn(max(ticks, min(r.news.budget.paidAt-r.clock, second))) }

func (r *Room) announceIn(ticks int) {
	r.news.dueAt, r.news.regroup = min(r.news.dueAt, r.clock+ticks), true
	r.saving.edited = true
	r.workAt = 0
}

// broadcast sends all that is due at the end of a tick.
func (r *Room) broadcast(out *Output) {
	if r.cast.BeginTick(out.sink(), r.clock) {
		r.saving.edited = true
	}
	switch {
	case r.clock >= r.news.dueAt || r.phase() != r.cast.State(true).Phase:
		r.announce(out)
	case r.news.regroup:
		r.admitViewers(out)
	}
	if r.round != nil {
		r.cast.Boards(out.sink(), r.clock, r.round.Tick(), r.phase() != proto.Playing)
	}
	r.cast.EndTick(out.sink(), r.clock)
}

// announce sends the room's state.
func (r *Room) announce(out *Output) {
	r.news.dueAt = never
	r.saving.edited = true
	r.tellMembers(out)
	r.cast.Publish(out.sink(), r.clock, r.state())
	r.chargeState()
	r.admitViewers(out)
}

// fitDelay follows the settings. It is called in the lobby, whose state gives
// nothing away.
func (r *Room) fitDelay() {
	r.cast.SetDelay(r.settings.SpectatorDelay)
	r.news.regroup = true
}

// seesLive reports whether m is exempt from a spectator delay.
func (r *Room) seesLive(m *member) bool {
	return m.seated() || m.id == r.people.host && r.policy.hostReferee
}

// tellMembers sends each member their own standing, if that has changed, and
// takes them out of an audience that is no longer theirs.
func (r *Room) tellMembers(out *Output) {
	places := make(map[*member]int, len(r.table.queue))
	for i, m := range r.table.queue {
		places[m] = i + 1
	}
	for _, m := range r.people.arrived {
		if m.conn == 0 {
			continue
		}
		you := proto.You{Role: m.role(), Host: m.id == r.people.host, Queue: places[m], Muted: r.door.mutes(m)}
		if !r.seesLive(m) && r.cast.Delayed() {
			you.Delay = r.settings.SpectatorDelay
		}
		if !m.watcher {
			you.WatchKey = r.door.watchKey
			you.SeatKept = r.policy.fixedSeats && !m.seated() && r.table.seatKeptFor(m.id) != noSeat
		}
		if you != m.told {
			m.told = you
			out.send(m.conn, proto.Encode(&you))
			if m.delegate != nil {
				m.viewer.Leave() // its mirror expects a whole greeting
			}
		}
		if m.delegate != nil {
			r.tellBarred(out, m)
		}
		r.cast.Usher(&m.viewer, r.seesLive(m))
	}
}

// admitViewers puts each connected member in their audience. A player waits for
// a state that lists them.
func (r *Room) admitViewers(out *Output) {
	r.tellMembers(out)
	r.news.regroup = false
	for _, m := range r.people.arrived {
		if m.conn == 0 || m.viewer.Admitted() || m.seated() && r.news.dueAt != never {
			continue
		}
		r.cast.Admit(out.sink(), r.clock, &m.viewer, r.seesLive(m))
		if r.match.missedResult(m, r.clock) {
			out.send(m.conn, proto.Encode(r.match.last))
		}
	}
}

// missedResult reports whether a player who comes back should be told how their
// round ended.
func (m *match) missedResult(player *member, clock int) bool {
	if m.last == nil || !player.seated() || player.awayAt == 0 || clock-m.lastAt > seatHold {
		return false
	}
	return slices.ContainsFunc(m.last.Standings, func(s proto.Standing) bool { return s.ID == player.id })
}

func (r *Room) publishStart(out *Output) {
	start := &proto.Start{Round: r.round.ID(), Number: r.match.number, Rules: r.settings}
	var games []cast.Game
	for _, g := range r.round.Games() {
		start.Players = append(start.Players, g.Entrant())
		games = append(games, g)
	}
	r.cast.Start(out.sink(), r.clock, start, games)
	r.cast.Boards(out.sink(), r.clock, r.round.Tick(), true)
}

// publishPings sends the players' round-trip times, if one has really changed.
func (r *Room) publishPings(out *Output) {
	const slackMS, slackShare = 5, 5
	ping := func(i int) int {
		if m := r.table.seats[i].member; m != nil {
			return m.ping
		}
		return 0
	}
	differs := false
	for i := range r.table.seats {
		now, told := ping(i), 0
		if p := r.cast.Pings(); p != nil && i < len(p.MS) {
			told = p.MS[i]
		}
		differs = differs || (now == 0) != (told == 0) || max(now-told, told-now) > max(slackMS, told/slackShare)
	}
	if differs {
		pings := &proto.Pings{MS: make([]int, len(r.table.seats))}
		for i := range pings.MS {
			pings.MS[i] = ping(i)
		}
		r.cast.Publish(out.sink(), r.clock, pings)
	}
}
