package round

import (
	"errors"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// At this gravity a piece falls one row a tick, so its row tells its age.
const rowATick = `{"gravity":"fixed","gravity_rate":1000000}`

func TestAStampRunsTheTicksBeforeItAndLeavesItOpen(t *testing.T) {
	b, ada, _ := duel(t, rowATick)
	spawn := own(ada).Piece
	b.untilTick(40)
	equal(t, "tick with no stamp", own(ada).Tick, 0)
	for range 2 {
		b.stamp(ada, 5, 0, engine.Left)
		b.wait(1)
	}
	g := own(ada)
	equal(t, "game", []any{g.Tick, g.Piece, g.Control.Actions}, []any{5, spawn.Moved(-2, -5), 2})

	b.stamp(ada, 2, 0, engine.Right)
	b.wait(1)
	g = own(ada)
	equal(t, "after an older stamp", []any{g.Tick, g.Piece}, []any{5, spawn.Moved(-1, -5)})
}

func TestLagDoesNotChangeWhereAPieceLands(t *testing.T) {
	play := func(lag int) engine.Board {
		b, ada, _ := duel(t, `{"gravity":"fixed","gravity_rate":20000000}`)
		for piece := range 6 {
			tick := piece*31 + 29 // the last moment before the timer locks it
			b.untilTick(tick + lag)
			b.stamp(ada, tick, piece, engine.CW, engine.LeftWall+engine.Action(piece%2), engine.Hard)
			b.stamp(ada, tick+2, piece+1, engine.CCW)
		}
		b.wait(1)
		equal(t, "pieces", ada.Pieces(), 6)
		return own(ada).Board
	}
	equal(t, "board with lag", play(55), play(0))
}

func TestASilentPredictingPlayerTrailsByASecond(t *testing.T) {
	b, ada, ben := duel(t, rowATick)
	b.predicts[1] = false
	b.untilTick(100)
	equal(t, "ticks", []int{own(ada).Tick, own(ben).Tick}, []int{40, 100})
}

func TestActionsBeyondATicksLimitsWaitForTheNext(t *testing.T) {
	wiggle := slices.Repeat([]engine.Action{engine.Left, engine.Right}, 16)
	for _, predicts := range []bool{false, true} {
		b, ada, _ := duel(t, `{}`)
		b.predicts[0] = predicts
		b.stamp(ada, 0, 0, append(wiggle, engine.Hard, engine.Hard)...)
		b.stamp(ada, 0, 2, engine.Hold)
		var progress [][]int
		for range 3 {
			b.wait(1)
			progress = append(progress, []int{ada.Pieces(), own(ada).Ack})
		}
		equal(t, "pieces and ack", progress, [][]int{{0, 0}, {1, 0}, {2, 2}})
		equal(t, "held", own(ada).Hold != engine.Empty, true)
	}
}

func TestTheInboxIsBounded(t *testing.T) {
	for actions, fit := range map[int]int{0: 1024, 256: 2048 / 256} {
		b, ada, _ := duel(t, `{}`)
		for range fit {
			b.act(ada, make([]engine.Action, actions)...)
		}
		err := ada.Queue(&proto.Input{Seq: fit + 1, Actions: make([]engine.Action, actions)}, false)
		if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != proto.CodeRateLimited {
			t.Errorf("input %d of %d actions: got %v, want it refused", fit+1, actions, err)
		}
	}
}
