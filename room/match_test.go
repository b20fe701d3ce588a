package room

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func TestAMatchFromLobbyToRematch(t *testing.T) {
	tb := open(t, `{"countdown":3,"seats":3}`)
	ada := tb.join("ada")
	ada.command(&proto.Ready{Ready: true})
	ben, away := tb.join("ben"), tb.join("away")
	ben.command(&proto.Ready{Ready: true})
	equal(t, "phase with one not ready", ada.room.Phase, proto.Lobby)

	away.drop()
	tb.wait(1)
	equal(t, "start", []any{ben.room.Phase, ben.start.StartsInMS, *ben.start.Seat, len(ben.start.Players)}, []any{proto.Countdown, 3000, 1, 2})
	equal(t, "rules", ben.start.Rules, ben.room.Settings)
	equal(t, "both get the same pieces", ada.own().Next, ben.own().Next)
	first := ada.own().Next
	tb.wait(3*second - 1)
	equal(t, "phase", ada.room.Phase, proto.Countdown)
	tb.wait(1)
	equal(t, "phase", ada.room.Phase, proto.Playing)

	tb.lose(ben)
	res := ada.results[0]
	equal(t, "result", []any{res.Winners, res.MatchOver, res.MatchWinners}, []any{[]int{0}, true, []int{0}})
	equal(t, "lobby", []any{ada.room.Phase, ada.wins(), ada.matchWinners()}, []any{proto.Lobby, []int{1, 0, 0}, []string{"ada"}})
	tb.wait(5 * second)
	equal(t, "phase with readiness cleared", ada.room.Phase, proto.Lobby)

	tb.start(ada, ben)
	equal(t, "rematch", []any{ada.wins(), ada.start.Number, ada.own().Next == first}, []any{[]int{0, 0, 0}, 1, false})
}

func TestFirstToN(t *testing.T) {
	for _, c := range []struct{ settings, winners string }{
		{`{"first_to":3}`, "abba" + "b"},
		{`{"first_to":2,"win_by_two":true}`, "aa"},
		{`{"first_to":2,"win_by_two":true}`, "abab" + "bb"},
		{`{"first_to":1,"win_by_two":true}`, "ab" + "aa"},
	} {
		tb, ada, ben := duel(t, c.settings)
		loser := map[rune]*client{'a': ben, 'b': ada}
		for i, winner := range c.winners {
			tb.untilPhase(proto.Playing)
			equal(t, "round number", ada.start.Number, i+1)
			res, last := tb.lose(loser[winner]), i == len(c.winners)-1
			equal(t, c.settings+" is over after "+c.winners[:i+1], res.MatchOver, last)
			if last {
				equal(t, "match winners", res.MatchWinners, []int{int(winner - 'a')})
			}
		}
		equal(t, "rounds", len(tb.Match().Rounds), len(c.winners))
	}
}

func TestDeathsOnOneTickAreADraw(t *testing.T) {
	for settings, over := range map[string]bool{`{"first_to":1}`: true, `{"first_to":2}`: false} {
		tb, ada, ben := duel(t, settings)
		ada.act(fatalDrops...)
		ben.act(fatalDrops...)
		res := tb.untilResult()
		equal(t, "result", []any{res.Winners, res.MatchOver, len(res.MatchWinners)}, []any{[]int{}, over, 0})
		equal(t, "places", []int{res.Standings[0].Place, res.Standings[1].Place}, []int{1, 1})
		equal(t, "wins", ada.wins(), []int{0, 0})
	}
}

func TestRemovingTheLastRivalEndsTheRoundOnce(t *testing.T) {
	for name, remove := range map[string]func(ada, ben *client){
		"top-out": func(_, ben *client) { ben.topOut(); ben.send(&proto.Leave{}) },
		"leave":   func(_, ben *client) { ben.send(&proto.Leave{}) },
		"stand":   func(_, ben *client) { ben.send(&proto.Stand{}) },
		"kick":    func(ada, _ *client) { ada.send(&proto.Kick{Member: "ben"}) },
		"move":    func(ada, _ *client) { ada.send(&proto.Move{Member: "ben", Audience: true}) },
		"timeout": func(_, ben *client) { ben.drop() },
	} {
		t.Run(name, func(t *testing.T) {
			tb, ada, ben := duel(t, `{"first_to":3}`)
			tb.wait(5)
			remove(ada, ben)
			tb.untilPhase(proto.Lobby)
			tb.wait(5 * second)
			equal(t, "results", []int{len(ada.results), len(tb.records)}, []int{1, 1})
			equal(t, "winners", []any{ada.results[0].Winners, ada.matchWinners()}, []any{[]int{0}, []string{"ada"}})
		})
	}
}

func TestLeavingInTheCountdownGivesNoWin(t *testing.T) {
	for _, before := range []int{second - 1, 12, 1} {
		tb := open(t, `{}`)
		ada, ben := tb.join("ada"), tb.join("ben")
		ada.command(&proto.StartNow{})
		tb.until("the moment", func() bool { return tb.clock == ada.room.Round.Origin-before })
		ben.send(&proto.Leave{})
		tb.wait(second)
		equal(t, "room", []any{ada.room.Phase, ada.wins(), len(ada.results), len(ada.matchWinners())}, []any{proto.Lobby, []int{0}, 0, 0})
		tb.start(ada, tb.join("cat"))
	}
}

func TestJoiningInTheCountdownDelaysNothing(t *testing.T) {
	tb := open(t, `{"seats":3}`)
	ada := tb.join("ada")
	tb.join("ben")
	ada.command(&proto.StartNow{})
	origin := ada.room.Round.Origin
	tb.wait(29)
	cat := tb.join("cat")
	equal(t, "cat", []any{cat.welcome.Role, cat.start.StartsInMS}, []any{proto.RoleSpectator, 500})
	tb.untilPhase(proto.Playing)
	equal(t, "clock at the start", tb.clock, origin)
}

func TestAMatchGoesOnIfARivalReturnsAsAnotherLeaves(t *testing.T) {
	tb := open(t, `{"seats":3,"first_to":2}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	tb.join("cat").drop()
	tb.start(ada, ben)
	tb.lose(ben)
	tb.until("the next countdown", func() bool { return tb.round != nil })
	cat := tb.join("cat")
	ben.command(&proto.Leave{})
	equal(t, "match winners", len(ada.matchWinners()), 0)
	equal(t, "match winners", tb.lose(cat).MatchWinners, []int{0})
}

func TestAutoStart(t *testing.T) {
	tb := open(t, `{"auto_start":5}`)
	ada := tb.join("ada")
	equal(t, "starts_at for one player", ada.room.StartsAt, 0)
	tb.join("ben").command(&proto.Stand{})
	equal(t, "starts_at after the other stood up", ada.room.StartsAt, 0)
	tb.join("cat")
	at := tb.clock + 5*second
	equal(t, "starts_at", ada.room.StartsAt, at)
	tb.untilPhase(proto.Countdown)
	equal(t, "clock", tb.clock, at)
}

func TestWinnerStaysOn(t *testing.T) {
	tb, ada, ben := duel(t, `{"winner_stays":true}`)
	tb.lose(ben)
	equal(t, "seats with nobody waiting", ada.seated(), []string{"ada", "ben"})
	cat, dan := tb.join("cat"), tb.join("dan")
	tb.start(ada, ben)
	tb.lose(ada)
	equal(t, "seats", ada.seated(), []string{"cat", "ben"})
	equal(t, "places", []int{cat.you.Queue, dan.you.Queue, ada.you.Queue}, []int{0, 1, 2})
}

func TestATeamWinsTogether(t *testing.T) {
	tb := open(t, `{"seats":4,"teams":2}`)
	p := tb.crowd("p", 4)
	tb.start(p...)
	for range 3 {
		tb.quads(p[0])
	}
	pending := p[0].pending()
	equal(t, "garbage on each team", []int{pending[0] + pending[2], pending[1] + pending[3]}, []int{0, 12})
	res := tb.lose(p[2], p[1], p[3])
	equal(t, "winners", [][]int{res.Winners, res.MatchWinners, p[0].wins()}, [][]int{{0, 2}, {0, 2}, {1, 0, 1, 0}})
}

func TestATeamWinsThoughOneOfItWentOutAndLeft(t *testing.T) {
	tb := open(t, `{"seats":4,"teams":2}`)
	p := tb.crowd("p", 4)
	tb.start(p...)
	p[0].topOut()
	p[0].command(&proto.Leave{})
	equal(t, "match winners", tb.lose(p[1], p[3]).MatchWinners, []int{2})
}

func TestOneTeamCannotStart(t *testing.T) {
	tb := open(t, `{"teams":2}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	ada.command(&proto.Move{Member: "ben", Team: new(1)})
	ada.refused(proto.CodeNotNow, &proto.StartNow{})
	ada.command(&proto.Ready{Ready: true})
	ben.command(&proto.Ready{Ready: true})
	equal(t, "phase", ada.room.Phase, proto.Lobby)
}

func TestStandingsFollowTheOrderOfElimination(t *testing.T) {
	tb := open(t, `{"seats":4,"targeting":"manual"}`)
	p := tb.crowd("p", 4)
	tb.start(p...)
	p[1].send(&proto.Target{Seat: new(2)})
	tb.quads(p[1])
	tb.wait(30)
	res := tb.lose(p[2], p[0], p[1])

	var got [][]any
	for _, s := range res.Standings {
		got = append(got, []any{s.ID, s.Place, s.KnockedOutBy, s.Knockouts, s.Sent, s.Received})
	}
	var nobody *int
	equal(t, "id, place, knocked out by, knockouts, sent, received", got, [][]any{
		{"p3", 1, nobody, 0, 0, 0},
		{"p1", 2, nobody, 1, 4, 0},
		{"p0", 3, nobody, 0, 0, 0},
		{"p2", 4, new(1), 0, 0, 4},
	})
	equal(t, "what those who were out saw", p[2].results, p[3].results)
}

func TestSoloModesEndAtTheirGoals(t *testing.T) {
	for _, c := range []struct {
		settings string
		play     func(*client)
		end      engine.End
		winners  []int
	}{
		{`{"mode":"sprint","goal_lines":2}`, (*client).placeWell, engine.Finished, []int{0}},
		{`{"mode":"ultra","goal_seconds":2}`, func(*client) {}, engine.Finished, []int{0}},
		{`{"mode":"marathon"}`, (*client).topOut, engine.BlockOut, nil},
	} {
		tb := open(t, c.settings)
		ada := tb.join("ada")
		for range 2 {
			for tb.start(ada); tb.round != nil; tb.wait(1) {
				c.play(ada)
			}
			res := tb.untilResult()
			equal(t, c.settings, []any{res.Standings[0].End, res.Winners, res.MatchOver}, []any{c.end, c.winners, true})
		}
	}
}

func TestASoloGameRestartsAndWaitsForItsPlayer(t *testing.T) {
	tb := open(t, `{"mode":"marathon"}`)
	ada := tb.join("ada")
	ada.refused(proto.CodeNotNow, &proto.AddBot{Level: 1})
	tb.start(ada)
	first := ada.start.Round
	ada.command(&proto.Pause{})
	ada.command(&proto.Void{})
	equal(t, "restart", []any{ada.results[0].Void, ada.room.Phase, ada.start.Round == first}, []any{true, proto.Countdown, false})

	tb.untilTick(10)
	ada.drop()
	tb.wait(10 * second)
	ada = tb.join("ada")
	equal(t, "the game's tick", ada.own().Tick, 10)
	ada.command(&proto.Leave{})
	equal(t, "expired once its player left", tb.Expired(), true)
}
