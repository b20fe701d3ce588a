package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

func (f *fuzzer) holds(ok bool, what string) {
	if !ok {
		f.t.Fatalf("it does not hold that %s\n%s", what, proto.Encode(f.state()))
	}
}

func (f *fuzzer) checkPlaces() {
	connected := 0
	for _, m := range f.arrived {
		f.holds(f.members[m.id] == m, "each member is known by its id")
		f.holds(m.seat == noSeat || f.seats[m.seat].member == m, "a member's seat is theirs")
		f.holds(m.seat != noSeat || m.bot == 0, "a bot has a seat")
		f.holds(m.seat == noSeat || !m.watcher, "a watch link has no seat")
		f.holds(m.seat == noSeat || m.conn == 0 || f.host != "" || f.hasReservations(), "a connected player has a host")
		if m.conn != 0 {
			connected++
			f.holds(f.byConn[m.conn] == m, "a socket leads to its member")
		}
	}
	f.holds(len(f.members) == len(f.arrived) && len(f.byConn) == connected, "nobody is left behind")
	f.holds(connected == len(f.connected()), "the room has the sockets that are open")
	for i, s := range f.seats {
		f.holds(s.member == nil || s.member.seat == i && f.members[s.member.id] == s.member, "a seat's member sits there")
		f.holds(s.member != nil || s.reserved != "" || s == seat{}, "a free seat keeps nothing")
		f.holds(s.member == nil || (s.team != 0) == (f.settings.Teams > 1) && s.team <= f.settings.Teams, "a player's team exists")
	}
	for i, m := range f.queue {
		f.holds(f.members[m.id] == m && m.seat == noSeat && slices.Index(f.queue, m) == i, "the queue lists spectators, once")
	}
	host := f.members[f.host]
	f.holds(f.host == "" || host != nil && host.bot == 0 || host == nil && f.settings.Refereed, "the host is a person in the room, or a referee")
	for _, e := range f.match.winners {
		f.holds(e.Name != "" && e.Side() == f.match.winners[0].Side(), "one side wins a match")
	}
}

// checkProgress is called after each tick.
func (f *fuzzer) checkProgress() {
	rd, phase := f.round, f.phase()
	if phase == proto.Lobby || f.match.pause == byHost || len(f.out.Records) > 0 || f.live.state != f.seen || rd != nil && rd.tick != f.movedTo {
		f.movedAt, f.seen = f.clock, f.live.state
	}
	switch {
	case phase == proto.Lobby:
		f.holds(f.freeSeat() == noSeat || !slices.ContainsFunc(f.queue, (*member).present), "nobody queues for a free seat")
	case f.match.pause == waitForPlayers:
		away := func(s seat) bool { return s.member != nil && !s.member.present() }
		f.holds(slices.ContainsFunc(f.seats, away), "a wait is for somebody")
	default:
		f.holds(f.clock-f.movedAt <= roundBreak, "a match moves on")
	}
	if rd == nil {
		return
	}
	f.movedTo = rd.tick
	sides, lastDeath := map[int]bool{}, 0
	for _, g := range rd.games {
		if !g.alive() {
			lastDeath = max(lastDeath, g.diedAt)
			continue
		}
		sides[g.entrant.Side()] = true
		f.holds(f.seats[g.entrant.Seat].member != nil, "a living game has a player")
		f.holds(g.Tick >= rd.tick-60 && g.Tick <= rd.tick+12, "a game stays near the round's tick")
	}
	f.holds(len(sides) > 1 || f.settings.Solo() || rd.tick <= lastDeath+60, "a round with one side left ends")
}

// checkClients is called after each tick.
func (f *fuzzer) checkClients() {
	for _, m := range f.live.viewers {
		c := f.clients[m.conn-1]
		f.holds(f.gallery == nil || m.seat != noSeat || m.id == f.host && f.settings.Refereed, "only players and referees watch live")
		f.holds(c.room.Phase == f.phase() && c.you.Role == m.role(), "a client knows the phase and its role")
		f.holds((c.start != nil) == (f.round != nil), "a client knows of the round")
		if playing := f.phase() == proto.Playing; f.round != nil && (!playing || len(f.round.games) <= maxFullBoards) {
			c.checkBoards(f.round.id, !playing || !m.predicts)
		}
	}
	for _, m := range f.byConn {
		f.holds(m.viewer.in != nil || f.announceAt != never, "everybody gets to watch")
	}
}

func (f *fuzzer) checkRecords() {
	counted := map[uuid.UUID]bool{}
	for _, r := range f.records {
		f.holds(r.Result.Void || !counted[r.Result.Round], "a round counts at most once")
		counted[r.Result.Round] = true
	}
	for id, rd := range f.rounds {
		f.holds(counted[id] || rd == f.round || rd.tick == 0, "a round that was played has a result")
	}
}
