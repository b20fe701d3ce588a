package room

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func againstABot(t *testing.T) (*table, *client) {
	t.Helper()
	tb := open(t, `{"first_to":2}`)
	ada := tb.join("ada")
	ada.command(&proto.AddBot{Level: 3, Count: 5})
	tb.start(ada)
	return tb, ada
}

func TestABotIsAlwaysReadyAndPlays(t *testing.T) {
	tb, ada := againstABot(t)
	equal(t, "census", tb.Census(), Census{Players: 1, Bots: 1})
	ada.refused(proto.CodeNotNow, &proto.HandOver{Member: ada.room.Players[1].ID})
	tb.until("the bot's first line", func() bool { return ada.boards.Seat(1).Lines > 0 })
	if b := ada.boards.Seat(1); ada.changes[1] < 2*b.Pieces {
		t.Errorf("%d pieces were placed in %d visible moves", b.Pieces, ada.changes[1])
	}
	equal(t, "winners", tb.lose(ada).Winners, []int{1})
}

func TestBotsDoNotStartWatchOrHost(t *testing.T) {
	tb := open(t, `{"seats":3}`)
	ada := tb.join("ada")
	ada.command(&proto.AddBot{Level: 1, Count: 2})
	ada.refused(proto.CodeNotNow, &proto.AddBot{Level: 1})
	ada.command(&proto.Stand{})
	equal(t, "phase", ada.room.Phase, proto.Lobby)
	ada.command(&proto.Move{Member: ada.room.Players[0].ID, Audience: true})
	equal(t, "members", len(tb.members), 2)
	ada.command(&proto.Leave{})
	equal(t, "host", tb.host, "")
}

func TestABotHasOneTurnOutAtATime(t *testing.T) {
	tb, ada := againstABot(t)
	tb.idleBots = true
	tb.wait(20)
	equal(t, "turns", len(tb.turns), 1)
	tb.Plan(&tb.turns[0], nil)
	tb.wait(1)
	equal(t, "turns after an empty plan", len(tb.turns), 2)

	drop := []proto.Input{{Actions: []engine.Action{engine.Hard}, Stamped: true, Tick: tb.round.tick + 10}}
	tb.Plan(&tb.turns[1], drop)
	tb.wait(9)
	equal(t, "pieces before the plan's tick", ada.boards.Seat(1).Pieces, 0)
	tb.wait(1)
	equal(t, "pieces", ada.boards.Seat(1).Pieces, 1)

	tb.lose(ada)
	tb.Plan(&tb.turns[1], drop)
	tb.untilPhase(proto.Playing)
	tb.Plan(&tb.turns[1], drop)
	tb.wait(second)
	equal(t, "pieces from another round's plan", ada.boards.Seat(1).Pieces, 0)
}

func TestALatePlanIsKeptOnlyIfThePieceHasNotMoved(t *testing.T) {
	for late, pieces := range map[int]int{10: 1, 60: 0} {
		tb, ada := againstABot(t)
		tb.idleBots = true
		tb.wait(late)
		tb.Plan(&tb.turns[0], []proto.Input{{Actions: []engine.Action{engine.Hard}, Stamped: true, Tick: 5}})
		tb.wait(1)
		equal(t, "pieces", ada.boards.Seat(1).Pieces, pieces)
	}
}

func TestEqualBotsPlayToOneWinner(t *testing.T) {
	for _, seats := range []int{2, scale(10, 100)} {
		tb := open(t, fmt.Sprintf(`{"seats":%d,"height":10,"width":6}`, seats))
		host := tb.join("host", spectating, withHostKey)
		host.command(&proto.AddBot{Level: 1, Count: seats})
		host.command(&proto.StartNow{})
		res := tb.untilResult()
		equal(t, "winners and standings", []int{len(res.Winners), len(host.results[0].Standings)}, []int{1, seats})
	}
}

func TestBotsTireInALongRound(t *testing.T) {
	const minute = 60 * second
	for tick, want := range map[int]int{0: 5, 5*minute - 1: 5, 5 * minute: 4, 7 * minute: 2, 60 * minute: 1} {
		equal(t, "level", tired(5, tick), want)
	}
}
