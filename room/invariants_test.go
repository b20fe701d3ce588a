package room_test

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

const (
	roundBreak    = 3 * second
	maxFullBoards = 8 // in a larger round, only the boards in focus come at once
)

func (f *fuzzer) holds(ok bool, what string) {
	if !ok {
		state, _ := split(whole(f.Room))
		f.t.Fatalf("it does not hold that %s\n%s", what, state)
	}
}

// checkMessage is called with whatever any client is sent.
func (f *fuzzer) checkMessage(c *client, msg any) {
	switch msg := msg.(type) {
	case *proto.Room:
		f.checkState(msg)
		f.told[toldOf{c, msg.Match}] = msg
	case *proto.You:
		f.holds(!c.Watcher || msg.Role == proto.RoleSpectator && !msg.Host && msg.Queue == 0, "a watch link has no place")
		f.holds(msg.Queue == 0 || msg.Role == proto.RoleSpectator, "the queue lists spectators")
	}
}

func (f *fuzzer) checkState(s *proto.Room) {
	listed, seat := map[string]bool{}, -1
	for _, p := range s.Players {
		f.holds(!listed[p.ID] && p.Seat > seat && p.Seat < s.Settings.Seats, "a player has one seat, and a seat one player")
		listed[p.ID], seat = true, p.Seat
		f.holds((p.Team != 0) == (s.Settings.Teams > 1) && p.Team <= s.Settings.Teams, "a player's team exists")
		f.holds(p.Bot == 0 || p.ID != s.Host, "the host is a person")
		f.holds(p.Bot != 0 || !p.Connected || s.Host != "" || s.Invitational, "a connected player has a host")
	}
	for _, v := range s.Audience {
		f.holds(!listed[v.ID], "a spectator has no seat, and is listed once")
		listed[v.ID] = true
	}
	for _, e := range s.MatchWinners {
		f.holds(e.Name != "" && e.Side() == s.MatchWinners[0].Side(), "one side wins a match")
	}
}

func (f *fuzzer) checkSockets() {
	open, census := f.connected(), f.Census()
	f.holds(census.Players+census.Spectators == len(open), "the room has the sockets that are open")
	for _, c := range open {
		f.holds(f.Has(c.ID), "a socket leads to its member")
	}
}

// checkMembers is called after each tick.
func (f *fuzzer) checkMembers() {
	f.checkSockets()
	players, places := 0, map[int]bool{}
	for _, c := range f.connected() {
		f.holds(c.you.Host == f.IsHost(c.Conn), "the host knows it")
		f.holds(c.you.Queue == 0 || !places[c.you.Queue], "a place in the queue is one member's")
		places[c.you.Queue] = true
		if c.you.Role == proto.RolePlayer {
			players++
		}
		f.holds(c.you.Queue == 0 || f.phase() != proto.Lobby || f.Census().FreeSeats == 0, "nobody queues for a free seat")
	}
	f.holds(players == f.Census().Players, "a client knows its role")
}

// checkProgress is called after each tick.
func (f *fuzzer) checkProgress() {
	var state *proto.Room
	if i := slices.IndexFunc(f.clients, (*client).live); i >= 0 {
		state = f.clients[i].room
	}
	if f.phase() != proto.Countdown || state == nil || state != f.seen {
		f.stoodAt, f.seen = f.clock, state
	}
	f.holds(f.clock-f.stoodAt <= roundBreak, "a match moves on")
	if state == nil {
		return
	}
	if f.tick() > 0 {
		f.played[state.Round.ID] = true
	}
	if state.Waiting {
		present := f.Census()
		silent := state.Settings.Solo() && slices.ContainsFunc(f.connected(), func(c *client) bool { return c.Predicts })
		f.holds(silent || present.Players+present.Bots+present.FreeSeats < state.Settings.Seats, "a wait is for somebody")
	}
}

// checkClients is called after each tick.
func (f *fuzzer) checkClients() {
	phase := f.phase()
	public := map[int]*proto.Board{}
	for _, c := range f.connected() {
		c.waited++
		if !c.awaits {
			c.waited = 0
		}
		f.holds(c.waited <= 1, "everybody gets to watch")
		if !c.live() {
			continue
		}
		s := c.room
		referee := c.you.Host && s.Settings.Refereed
		f.holds(s.Settings.SpectatorDelay == 0 || c.you.Role == proto.RolePlayer || referee, "only players and referees watch live")
		f.holds(s.Phase == phase, "a client knows the phase")
		f.holds((c.start != nil) == (s.Round != nil) && (phase != proto.Playing || c.start != nil), "a client knows of the round")
		if c.start == nil || phase == proto.Playing && len(c.start.Players) > maxFullBoards {
			continue
		}
		for _, e := range c.start.Players {
			switch b := c.boards.Seat(e.Seat); {
			case b.Own:
			case public[e.Seat] == nil:
				public[e.Seat] = b
			default:
				c.sameBoard(e.Seat, b, *public[e.Seat])
			}
		}
	}
}

// checkGames is called after each run of ticks. It compares what clients have been
// sent with a restored copy of the room.
func (f *fuzzer) checkGames() {
	all := f.truth()
	f.holds(f.Census().Bots == all.bots, "a bot has a seat")
	f.holds(all.state.Host == "" || f.Has(all.state.Host) || all.state.Settings.Refereed, "the host is in the room, or a referee")
	if all.result != nil {
		lastDeath := 0
		for _, s := range all.result.Standings {
			lastDeath = max(lastDeath, s.OutAt)
		}
		f.holds(all.result.Ticks <= lastDeath+proto.MaxTrail, "a round with one side left ends")
		return
	}
	playing := f.phase() == proto.Playing
	for _, c := range f.connected() {
		if c.live() && c.start != nil && (!playing || len(c.start.Players) <= maxFullBoards) {
			c.checkBoards(all, !playing || !c.Predicts)
		}
	}
	for _, b := range all.own {
		tick := all.state.Round.Held
		near := b.Tick >= tick-proto.MaxTrail && b.Tick <= tick+proto.MaxLead
		f.holds(near || b.End != engine.Playing, "a game stays near the round's tick")
	}
	if rd := all.state.Round; rd != nil && slices.ContainsFunc(f.clients, (*client).live) {
		f.holds(rd.Held == f.tick(), "a round keeps up with the clock")
	}
}

// checkOutcomes is called with the output of each call.
func (f *fuzzer) checkOutcomes(out *room.Output) {
	for _, o := range out.Outcomes {
		f.holds(o.ID != uuid.Nil && o.Revision == f.reported[o.ID].Revision+1, "revisions count up from 1")
		f.reported[o.ID] = o
		f.checkOutcome(&o)
	}
	m := f.Match()
	o, reported := f.reported[m.ID]
	f.holds(m.Over == (reported && o.Ending != proto.EndingReopened), "a match is over just if its last outcome says so")
	if reported {
		f.holds(slices.Equal(o.Winners, m.Winners) && slices.Equal(o.Rounds, m.Rounds), "the last outcome is the match as it stands")
	}
	if v := out.Verdict; v != nil {
		f.holds(o.Rated && o.ID == v.Match && slices.Equal(o.Winners, []int{v.Winner}), "a verdict is its outcome's")
	}
	for _, o := range out.Outcomes {
		f.checkTold(&o, out.Records)
	}
}

func (f *fuzzer) checkOutcome(o *room.Outcome) {
	decided := o.Ending == proto.EndingWon || o.Ending == proto.EndingForfeit || o.Ending == proto.EndingAwarded
	f.holds(decided == (len(o.Winners) > 0), "an ending has winners, or has none")
	var won []int
	for _, c := range o.Score {
		if c.Won {
			won = append(won, c.Seat)
		}
	}
	f.holds(slices.Equal(won, o.Winners), "the winners are those of the score who won")

	counted := map[uuid.UUID]proto.Result{}
	for _, r := range f.records {
		counted[r.Result.Round] = r.Result
	}
	for _, id := range o.Rounds {
		res, kept := counted[id]
		f.holds(kept && !res.Void, "an outcome's rounds have records that are not void")
		for _, s := range res.Standings {
			listed := slices.ContainsFunc(o.Score, func(c proto.Contender) bool {
				return c.ID == s.ID || len(f.config.Reserved) > 0 && c.Seat == s.Seat
			})
			f.holds(listed, "all who played are in the score")
		}
	}
}

// checkTold compares a match's end with the record and the state that came with it.
func (f *fuzzer) checkTold(o *room.Outcome, records []room.Record) {
	for _, r := range records {
		if res := r.Result; !res.Void {
			f.holds(res.MatchOver == (o.Ending != proto.EndingReopened) && slices.Equal(res.MatchWinners, o.Winners), "a result agrees with its outcome")
		}
	}
	for _, c := range f.connected() {
		if !c.live() || o.Ending == proto.EndingReopened || f.closing {
			continue
		}
		state := f.told[toldOf{c, o.ID}] // the next match may have begun in the same call
		f.holds(state != nil && len(state.MatchWinners) == len(o.Winners), "members are told of the outcome")
		for _, e := range state.MatchWinners {
			told := func(c proto.Contender) bool {
				return c.Won && c.Seat == e.Seat && c.Wins == e.Wins && (c.ID == e.ID || e.ID == "")
			}
			f.holds(slices.ContainsFunc(o.Score, told), "members are told the outcome's winners")
		}
	}
}

func (f *fuzzer) checkRecords() {
	counted := map[uuid.UUID]bool{}
	for _, r := range f.records {
		f.holds(r.Result.Void || !counted[r.Result.Round], "a round counts at most once")
		counted[r.Result.Round] = true
	}
	all := f.truth()
	if all.result != nil {
		delete(f.played, all.result.Round)
	} else if rd := all.state.Round; rd != nil {
		delete(f.played, rd.ID)
	}
	for id := range f.played {
		f.holds(counted[id], "a round that was played has a result")
	}
}

// checkClosing closes the room, after which no round is left without a match.
func (f *fuzzer) checkClosing() {
	f.closing = true
	f.always(func(m *machine) { m.Close(&m.out) })
	void, inMatch := map[uuid.UUID]bool{}, map[uuid.UUID]int{}
	for _, r := range f.records {
		void[r.Result.Round] = r.Result.Void
	}
	for _, o := range f.reported {
		for _, id := range o.Rounds {
			inMatch[id]++
		}
	}
	for id, void := range void {
		f.holds(void && inMatch[id] == 0 || !void && inMatch[id] == 1, "each round that counts is in one match's last outcome")
	}
}
