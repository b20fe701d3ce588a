package room

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// At this gravity a piece falls one row a tick, so its row tells its age.
const rowATick = `{"gravity":"fixed","gravity_rate":1000000}`

func TestAStampRunsTheTicksBeforeItAndLeavesItOpen(t *testing.T) {
	tb, ada, _ := duel(t, rowATick, predicting)
	g := ada.game()
	spawn := g.Piece
	tb.untilTick(40)
	equal(t, "tick with no stamp", g.Tick, 0)
	ada.stamp(5, 0, engine.Left)
	tb.wait(1)
	ada.stamp(5, 0, engine.Left)
	tb.wait(1)
	equal(t, "game", []any{g.Tick, g.Piece, g.Control.Actions}, []any{5, spawn.Moved(-2, -5), 2})

	ada.stamp(2, 0, engine.Right)
	tb.wait(1)
	equal(t, "after an older stamp", []any{g.Tick, g.Piece}, []any{5, spawn.Moved(-1, -5)})
}

func TestAReportedTickLetsOthersSeeTheFall(t *testing.T) {
	tb, ada, ben := duel(t, rowATick, predicting)
	spawn := ben.boards.Seat(0).Piece
	tb.untilTick(10)
	ada.stamp(7, 0)
	tb.wait(1)
	equal(t, "piece", ben.boards.Seat(0).Piece, spawn.Moved(0, -7))
}

func TestLagDoesNotChangeWhereAPieceLands(t *testing.T) {
	play := func(lag int) engine.Board {
		tb, ada, _ := duel(t, `{"gravity":"fixed","gravity_rate":20000000}`, predicting)
		for piece := range 6 {
			tick := piece*31 + 29 // the last moment before the timer locks it
			tb.untilTick(tick + lag)
			ada.stamp(tick, piece, engine.CW, engine.LeftWall+engine.Action(piece%2), engine.Hard)
			ada.stamp(tick+2, piece+1, engine.CCW)
		}
		tb.wait(1)
		equal(t, "pieces", ada.game().Pieces, 6)
		return ada.game().Board
	}
	equal(t, "board with lag", play(55), play(0))
}

func TestAFrozenTabTrailsByASecondAndLoses(t *testing.T) {
	tb := open(t, rowATick)
	ada, ben := tb.join("ada", predicting), tb.join("ben")
	tb.start(ada, ben)
	tb.untilTick(100)
	equal(t, "ticks", []int{ada.game().Tick, ben.game().Tick}, []int{40, 100})
	ben.act(engine.LeftWall)
	equal(t, "winners", tb.untilResult().Winners, []int{1})
}

func TestAStampFromTheFutureIsClamped(t *testing.T) {
	tb, ada, _ := duel(t, `{}`, predicting)
	ada.stamp(1<<31-1, 0, engine.Hard)
	tb.wait(1)
	equal(t, "tick and pieces", []int{ada.game().Tick, ada.game().Pieces}, []int{1 + 12, 1})
}

func TestAnInputForALockedPieceIsAckedAndDropped(t *testing.T) {
	tb, ada, _ := duel(t, `{}`, predicting)
	ada.stamp(0, 0, engine.Hard)
	ada.stamp(1, 0, engine.Hard)
	tb.wait(1)
	equal(t, "ack and pieces", []int{ada.own().Ack, ada.own().Pieces}, []int{2, 1})
}

func TestActionsBeyondATicksLimitsWaitForTheNext(t *testing.T) {
	wiggle := slices.Repeat([]engine.Action{engine.Left, engine.Right}, 16)
	for _, options := range [][]func(*Entry){nil, {predicting}} {
		tb, ada, _ := duel(t, `{}`, options...)
		g := ada.game()
		ada.stamp(0, 0, append(wiggle, engine.Hard, engine.Hard)...)
		ada.stamp(0, 2, engine.Hold)
		var progress [][]int
		for range 3 {
			tb.wait(1)
			progress = append(progress, []int{g.Pieces, g.inbox.ack})
		}
		equal(t, "pieces and ack", progress, [][]int{{0, 0}, {1, 0}, {2, 2}})
		equal(t, "held", g.Hold != engine.Empty, true)
	}
}

func TestInputsThatAreIgnored(t *testing.T) {
	tb := open(t, `{"first_to":2}`)
	ada, ben, eve := tb.join("ada"), tb.join("ben"), tb.join("eve")
	drop := func(c *client, seq int, round uuid.UUID) {
		c.command(&proto.Input{Seq: seq, Round: round, Actions: []engine.Action{engine.Hard}})
	}
	drop(ada, 1, uuid.Nil)
	ada.command(&proto.StartNow{})
	drop(ada, 1, uuid.Nil)
	tb.untilPhase(proto.Playing)
	drop(eve, 1, uuid.Nil)
	drop(ada, 1, uuid.UUID{9})
	equal(t, "pieces from the lobby, the countdown, a spectator and another round", ada.own().Pieces, 0)

	for _, seq := range []int{1, 1, 5, 3, 5} {
		drop(ada, seq, ada.start.Round)
	}
	equal(t, "pieces and ack after repeats", []int{ada.own().Pieces, ada.own().Ack}, []int{2, 5})

	tb.lose(ben)
	tb.untilPhase(proto.Playing)
	drop(ada, 1, uuid.Nil)
	equal(t, "ack in the next round", ada.own().Ack, 1)
}

func TestTheInboxIsBounded(t *testing.T) {
	for actions, fit := range map[int]int{0: maxWaitingInputs, 256: maxWaitingActions / 256} {
		_, ada, _ := duel(t, `{}`)
		for range fit {
			ada.act(make([]engine.Action, actions)...)
		}
		ada.refused(proto.CodeRateLimited, &proto.Input{Seq: fit + 1, Actions: make([]engine.Action, actions)})
	}
}

func TestAClientThatDoesNotPredictIsAckedWithTheNextTick(t *testing.T) {
	tb, ada, _ := duel(t, `{}`)
	tb.untilTick(20)
	ada.stamp(3, 7, engine.Hard) // its stamps mean nothing
	tb.wait(1)
	equal(t, "ack, pieces and tick", []int{ada.own().Ack, ada.own().Pieces, ada.own().Tick}, []int{1, 1, 21})
	ada.act()
	tb.wait(1)
	equal(t, "ack of no actions", ada.own().Ack, 2)
}

func TestAPredictingPlayerIsConfirmedLazily(t *testing.T) {
	for name, c := range map[string]struct {
		then  func(ada, ben *client)
		ticks int
	}{
		"on its own":         {func(_, _ *client) {}, 30},
		"when garbage comes": {func(_, ben *client) { ben.rigQuad(); ben.act(engine.Hard) }, 1},
		"after two locks":    {func(ada, _ *client) { ada.stamp(1, 0, engine.Hard); ada.stamp(2, 1, engine.Hard) }, 1},
		"when play pauses":   {func(ada, _ *client) { ada.tb.wait(1); ada.send(&proto.Pause{}) }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			tb, ada, ben := duel(t, `{}`, predicting)
			from := tb.clock
			ada.stamp(0, 0, engine.Left)
			c.then(ada, ben)
			tb.until("the ack", func() bool { return ada.own().Ack > 0 })
			equal(t, "ticks", tb.clock-from, c.ticks)
			g := ada.game()
			ada.sameBoard(0, ada.own(), proto.OwnBoard(&g.Game, 1, ada.seq))
		})
	}
}

func TestTheSurvivorMustOutliveTheLastDeathByItsOwnTicks(t *testing.T) {
	// Both drop the same pieces, so each lasts equally long from its first drop.
	for benStarts, winners := range map[int][]int{39: {0}, 40: {}, 41: {1}} {
		tb, ada, ben := duel(t, `{}`, predicting)
		tb.untilTick(40)
		ada.stamp(40, 0, fatalDrops...)
		tb.wait(25)
		equal(t, "ada alive, and the results", []any{ada.own().End == engine.Playing, len(ada.results)}, []any{false, 0})
		ben.stamp(benStarts, 0, fatalDrops...)
		equal(t, "winners", tb.untilResult().Winners, winners)
	}
}

func TestRunningAheadBuysNoLaterDeath(t *testing.T) {
	tb, ada, ben := duel(t, `{}`, predicting)
	tb.untilTick(20)
	ada.stamp(1000, 0, fatalDrops...)
	ben.stamp(21, 0, fatalDrops...)
	equal(t, "winners", tb.untilResult().Winners, []int{})
}

func TestPongsTellTheClockAndTheRoundsTick(t *testing.T) {
	tb, ada, _ := duel(t, `{}`)
	tb.untilTick(25)
	ada.send(&proto.Ping{ID: []byte(`"a"`)})
	equal(t, "pong", *ada.pong, proto.Pong{ID: []byte(`"a"`), Tick: 25, Clock: ada.room.Round.Origin + 25})
}
