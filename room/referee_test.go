package room

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func refereed(t *testing.T, settings string) (tb *table, ref, ada, ben *client) {
	t.Helper()
	tb = open(t, settings, reserving("Ada", "Ben"), func(c *Config) { c.Settings.Refereed = true })
	ref, ada, ben = tb.join("ref", withHostKey), tb.join("ada", withSeatKey(0)), tb.join("ben", withSeatKey(1))
	tb.start(ada, ben)
	return tb, ref, ada, ben
}

func TestAPauseStopsTheRoundAndAResumeCountsDown(t *testing.T) {
	tb, ref, ada, _ := refereed(t, `{}`)
	tb.untilTick(20)
	ref.command(&proto.Pause{})
	ada.act(engine.Hard)
	tb.wait(5 * second)
	ada.send(&proto.Ping{})
	equal(t, "paused", []any{ada.room.Phase, ada.room.Round.Held, ada.pong.Tick, ada.game().Tick}, []any{proto.Paused, 20, 20, 20})

	ref.send(&proto.Resume{})
	tb.wait(second - 1)
	equal(t, "phase", ada.room.Phase, proto.Countdown)
	tb.wait(2)
	equal(t, "resumed", []any{ada.room.Phase, ada.game().Tick, ada.game().Pieces}, []any{proto.Playing, 21, 0})
	equal(t, "tick by the room's timing", tb.clock-ada.room.Round.Origin, 21)
}

func TestAPauseInTheBreakHoldsTheNextRound(t *testing.T) {
	tb, ref, ada, ben := refereed(t, `{"first_to":2}`)
	tb.lose(ben)
	ref.command(&proto.Pause{})
	tb.wait(10 * second)
	equal(t, "room", []any{ada.room.Phase, ada.start == nil, ada.room.StartsAt}, []any{proto.Paused, true, 0})
	ref.command(&proto.Resume{})
	equal(t, "round", ada.start.Number, 2)
}

func TestPauseOnDrop(t *testing.T) {
	for name, before := range map[string]func(*table, *client){
		"in a round":   func(*table, *client) {},
		"in the break": func(tb *table, ben *client) { tb.lose(ben) },
	} {
		t.Run(name, func(t *testing.T) {
			tb, ada, ben := duel(t, `{"pause_on_drop":true,"first_to":2}`)
			before(tb, ben)
			ben.drop()
			tb.wait(10 * second)
			equal(t, "room", []any{ada.room.Phase, ada.room.Waiting}, []any{proto.Paused, true})
			tb.join("ben")
			equal(t, "phase", ada.room.Phase, proto.Countdown)

			tb.untilTick(1)
			ada.drop()
			equal(t, "winners once the seat's hold ran out", tb.untilResult().Winners, []int{1})
		})
	}
}

func TestTheHostsPauseOutlastsADropAndHoldsTheSeat(t *testing.T) {
	tb, ada, ben := duel(t, `{"pause_on_drop":true}`)
	ben.drop()
	ada.command(&proto.Pause{})
	tb.skip(5 * seatHold)
	ben = tb.join("ben")
	tb.wait(second)
	equal(t, "ben", []any{ben.room.Phase, ben.room.Waiting, *ben.start.Seat}, []any{proto.Paused, false, 1})
}

func TestAVoidedRoundIsPlayedAgain(t *testing.T) {
	tb, ref, ada, ben := refereed(t, `{"first_to":2}`)
	tb.lose(ben)
	tb.untilPhase(proto.Playing)
	ref.command(&proto.Void{})
	res := ada.results[1]
	equal(t, "result", []any{res.Void, res.Winners, ada.wins()}, []any{true, []int{}, []int{1, 0}})
	ref.refused(proto.CodeNotNow, &proto.Void{})
	tb.untilPhase(proto.Playing)
	equal(t, "round number and rounds counted", []int{ada.start.Number, len(tb.Match().Rounds)}, []int{2, 1})
}

func TestTakingBackTheLastRoundReopensTheMatch(t *testing.T) {
	tb, ref, ada, ben := refereed(t, `{"first_to":2}`)
	tb.lose(ada)
	tb.lose(ben)
	last := tb.lose(ben).Round
	ada.command(&proto.Leave{})
	ref.command(&proto.Void{})
	m := tb.Match()
	equal(t, "match", []any{m.Over, m.Winner == nil, len(m.Rounds), m.Score[0].Wins}, []any{false, true, 2, 1})
	equal(t, "result", []any{ben.results[3].Round, ben.results[3].Void}, []any{last, true})

	ada = tb.join("ada", withSeatKey(0))
	tb.start(ada, ben)
	equal(t, "match winners", tb.lose(ada).MatchWinners, []int{1})
}

func TestSettingTheScore(t *testing.T) {
	tb, ref, ada, _ := refereed(t, `{"first_to":3}`)
	ref.command(&proto.SetScore{Seat: 1, Wins: 2})
	equal(t, "room", []any{ada.room.Phase, ada.wins()}, []any{proto.Playing, []int{0, 2}})
	ref.command(&proto.SetScore{Seat: 0, Wins: 3})
	equal(t, "decided", []any{ada.results[0].Void, ada.matchWinners(), ada.room.Decided}, []any{true, []string{"ada"}, true})
	ref.command(&proto.SetScore{Seat: 0, Wins: 2})
	equal(t, "reopened", []bool{ada.room.Decided, tb.Match().Over}, []bool{false, false})
}

func TestEndingAMatchNamesNoWinner(t *testing.T) {
	tb, ref, ada, ben := refereed(t, `{"first_to":3}`)
	tb.lose(ben)
	tb.untilPhase(proto.Playing)
	ref.command(&proto.EndMatch{})
	equal(t, "room", []any{ada.room.Phase, ada.results[1].Void, len(ada.matchWinners())}, []any{proto.Lobby, true, 0})
}
