package room

import (
	"math"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const never = math.MaxInt

// The room's state grows with its players and goes to all its members, so
// changes are gathered for longer in a larger room: a tick for this many people.
const (
	peoplePerTick = 8
	maxGather     = 5 * second
)

// changed has the state sent soon.
func (r *Room) changed() { r.announceIn(len(r.seats) / peoplePerTick) }

// changedNow has the state sent with this tick or the next.
func (r *Room) changedNow() { r.announceIn(0) }

// changedBy is changed for news of one member. A spectator's can wait longer.
func (r *Room) changedBy(m *member) {
	if m.seat != noSeat {
		r.changed()
		return
	}
	r.announceIn(min(len(r.members)/peoplePerTick, maxGather))
}

func (r *Room) announceIn(ticks int) {
	r.workAt = 0
	r.announceAt, r.regroup, r.saving.edited = min(r.announceAt, r.clock+ticks), true, true
}

// broadcast sends all that is due at the end of a tick.
func (r *Room) broadcast(out *Output) {
	if r.gallery != nil {
		r.gallery.release(out, r)
	}
	switch {
	case r.clock >= r.announceAt || r.phase() != r.live.state.Phase:
		r.announce(out)
	case r.regroup:
		r.seatViewers(out)
	}
	if r.round != nil {
		r.publishBoards(out, r.phase() != proto.Playing)
	}
	if r.gallery != nil {
		r.gallery.frames(out, r, false)
	}
}

// announce sends the room's state.
func (r *Room) announce(out *Output) {
	r.announceAt, r.saving.edited = never, true
	r.tellMembers(out)
	r.publish(out, r.state())
	r.seatViewers(out)
}

// publish shows an event to the live audience now, and to the gallery later.
func (r *Room) publish(out *Output, event any) {
	r.live.show(out, r, event)
	if r.gallery != nil {
		r.gallery.hold(r.clock, event)
	}
}

func (r *Room) spectators() *audience {
	if r.gallery != nil {
		return &r.gallery.audience
	}
	return &r.live
}

func (r *Room) audienceOf(m *member) *audience {
	if m.seat != noSeat || m.id == r.host && r.settings.Refereed {
		return &r.live
	}
	return r.spectators()
}

// tellMembers sends each member their own standing, if that has changed, and
// takes them out of an audience that is no longer theirs.
func (r *Room) tellMembers(out *Output) {
	places := make(map[*member]int, len(r.queue))
	for i, m := range r.queue {
		places[m] = i + 1
	}
	for _, m := range r.arrived {
		if m.conn == 0 {
			continue
		}
		you := proto.You{Role: m.role(), Host: m.id == r.host, Queue: places[m], Muted: r.muted(m)}
		a := r.audienceOf(m)
		if a != &r.live {
			you.Delay = r.settings.SpectatorDelay
		}
		if !m.watcher {
			you.WatchKey = r.watchKey
		}
		if you != m.told {
			m.told = you
			out.send(m.conn, proto.Encode(&you))
		}
		if m.viewer.in != a {
			m.viewer.leave(m)
		}
	}
}

// seatViewers puts each connected member in their audience. A player waits for
// a state that lists them.
func (r *Room) seatViewers(out *Output) {
	r.tellMembers(out)
	r.regroup = false
	for _, m := range r.arrived {
		if m.conn != 0 && m.viewer.in == nil && (m.seat == noSeat || r.announceAt == never) {
			r.audienceOf(m).admit(out, r, m)
			r.repeatResult(out, m)
		}
	}
}

// repeatResult tells a player who comes back how their round ended.
func (r *Room) repeatResult(out *Output, m *member) {
	last := r.match.last
	if last == nil || m.seat == noSeat || m.awayAt == 0 || r.clock-r.match.lastAt > seatHold {
		return
	}
	if slices.ContainsFunc(last.Standings, func(s proto.Standing) bool { return s.ID == m.id }) {
		out.send(m.conn, proto.Encode(last))
	}
}

func (r *Room) publishStart(out *Output) {
	rd := r.round
	start := &proto.Start{Round: rd.id, Number: r.match.number, Rules: rd.settings, Tables: rd.settings.Tables()}
	for _, g := range rd.games {
		start.Players = append(start.Players, g.entrant)
	}
	r.publish(out, start)
	r.publishBoards(out, true)
}

func (r *Room) publishResult(out *Output, record Record) {
	res := new(record.Result)
	r.match.last, r.match.lastAt = res, r.clock
	out.Records = append(out.Records, record)
	r.publish(out, res)
}

// publishBoards sends this tick's frames. With flush, no change is held back.
func (r *Room) publishBoards(out *Output, flush bool) {
	rd, f := r.round, r.live.feed
	for _, g := range rd.games {
		// Queued garbage falls due with time alone.
		if g.moved || g.Garbage[0].Rows > 0 || f.boards[g.entrant.Seat] == nil {
			g.moved = false
			out.board = proto.PublicBoard(&g.Game, g.target, rd.tick)
			f.update(g.entrant.Seat, &out.board)
		}
	}
	if r.gallery != nil {
		r.gallery.holdFrame(r.clock, rd.tick, f)
	}
	r.live.frames(out, r, flush)
}

// publishPings sends the players' round-trip times, if one has really changed.
func (r *Room) publishPings(out *Output) {
	const slackMS, slackShare = 5, 5
	ping := func(i int) int {
		if m := r.seats[i].member; m != nil {
			return m.ping
		}
		return 0
	}
	differs := false
	for i := range r.seats {
		now, told := ping(i), 0
		if p := r.live.pings; p != nil && i < len(p.MS) {
			told = p.MS[i]
		}
		differs = differs || (now == 0) != (told == 0) || max(now-told, told-now) > max(slackMS, told/slackShare)
	}
	if differs {
		pings := &proto.Pings{MS: make([]int, len(r.seats))}
		for i := range pings.MS {
			pings.MS[i] = ping(i)
		}
		r.publish(out, pings)
	}
}
