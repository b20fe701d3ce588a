package room

import (
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func TestGarbageIsQueuedAtOnceAndReadyThirtyTicksLater(t *testing.T) {
	for lockAt, risen := range map[int]int{39: 0, 40: 4} {
		tb, ada, ben := duel(t, `{}`, predicting)
		tb.untilTick(9)
		tb.quads(ada)
		batch := ben.own().Garbage[0]
		equal(t, "rows, sender and ready tick", []int{int(batch.Rows), int(batch.From), int(batch.Ready)}, []int{4, 0, 40})
		equal(t, "rows counted", tb.out.Garbage, 4)
		tb.untilTick(39)
		equal(t, "due", ada.boards.Seat(1).Due, 0)
		tb.untilTick(40)
		equal(t, "due", ada.boards.Seat(1).Due, 4)

		tb.untilTick(70)
		ben.stamp(lockAt, 0, engine.Hard) // the victim's own tick counts
		tb.wait(1)
		equal(t, "risen", ada.boards.Seat(1).Received, risen)
	}
}

func TestAttacksThatCrossCancel(t *testing.T) {
	for _, lag := range []int{0, 1, 40} {
		tb, ada, ben := duel(t, `{}`, predicting)
		ada.rigQuad()
		ben.rigQuad()
		tb.untilTick(10)
		ada.stamp(10, 0, engine.Hard)
		tb.wait(lag)
		ben.stamp(10, 0, engine.Hard)
		tb.wait(1)
		equal(t, "lines and pending", []any{ada.boards.Seat(1).Lines, ada.pending()}, []any{4, []int{0, 0}})
	}
}

func TestNoSeatIsFavouredWhenThreeAttackAtOnce(t *testing.T) {
	for _, targeting := range []string{"even", "random", "payback", "weakest"} {
		s := open(t, `{"seats":3,"targeting":"`+targeting+`"}`).settings
		var rows [3]int
		for seed := range 1000 {
			rd := newRound(draw{seed: engine.Seed{byte(seed), byte(seed >> 8)}}, s)
			for seat := range rows {
				rd.attacks = append(rd.attacks, attack{from: rd.enter(proto.Entrant{Seat: seat}, noHandicap), rows: 4})
			}
			rd.aimAll()
			rd.deliver(&Output{})
			for seat, g := range rd.games {
				rows[seat] += g.Garbage.Rows()
			}
		}
		if least, most := slices.Min(rows[:]), slices.Max(rows[:]); least == 0 || most > least*6/5 {
			t.Errorf("%s: the seats were sent %v rows", targeting, rows)
		}
	}
}

func fourPlayers(t *testing.T, targeting string) (*table, []*client) {
	t.Helper()
	tb := open(t, `{"seats":4,"targeting":"`+targeting+`"}`)
	p := tb.crowd("p", 4)
	tb.start(p...)
	return tb, p
}

func TestEvenTargetingSharesTheGarbageOut(t *testing.T) {
	tb, p := fourPlayers(t, "even")
	p[0].refused(proto.CodeNotNow, &proto.Target{Seat: new(1)})
	for lap := 1; lap <= 3; lap++ {
		for range 3 {
			tb.quads(p[0])
		}
		equal(t, "pending", p[0].pending(), []int{0, 4 * lap, 4 * lap, 4 * lap})
	}
}

func TestRandomTargetingHitsEveryLivingOpponent(t *testing.T) {
	tb, p := fourPlayers(t, "random")
	p[3].topOut()
	repeats := 0
	for last := noSeat; p[0].own().Sent < 100; last = p[0].own().Target {
		if tb.quads(p[0]); p[0].own().Target == last {
			repeats++
		}
	}
	if rows := p[0].pending(); rows[1] == 0 || rows[2] == 0 || rows[1]+rows[2] != 100 || repeats == 0 {
		t.Errorf("pending is %v, with %d repeats", rows, repeats)
	}
}

func TestPaybackHitsTheLastAttacker(t *testing.T) {
	tb, p := fourPlayers(t, "payback")
	tb.quads(p[0])
	victim := p[p[0].own().Target]
	for range 4 { // the first cancels
		tb.quads(victim)
	}
	equal(t, "pending", p[0].pending(), []int{12, 0, 0, 0})
}

func TestWeakestHitsTheHighestStackWithItsQueue(t *testing.T) {
	tb, p := fourPlayers(t, "weakest")
	p[2].act(engine.Hard, engine.Hard)
	tb.wait(2)
	tb.quads(p[0])
	p[1].rigQuad() // five rows: above the other's stack, but not with its queue
	tb.quads(p[0])
	equal(t, "pending", p[0].pending(), []int{0, 0, 8, 0})
}

func TestManualTargeting(t *testing.T) {
	tb, p := fourPlayers(t, "manual")
	for _, seat := range []int{-1, 0, 4} {
		p[0].refused(proto.CodeNotFound, &proto.Target{Seat: &seat})
	}
	p[0].command(&proto.Target{Seat: new(3)})
	equal(t, "the target, as each sees it", []int{p[0].own().Target, p[3].boards.Seat(0).Target}, []int{3, 3})
	tb.quads(p[0])
	tb.quads(p[0])
	equal(t, "pending", p[0].pending(), []int{0, 0, 0, 8})

	p[3].topOut()
	p[3].refused(proto.CodeNotNow, &proto.Target{Seat: new(0)})
	tb.quads(p[0])
	tb.quads(p[0])
	equal(t, "pending once the target is out", p[0].pending()[:3], []int{0, 4, 4})
}

func TestAHandicapCarriesItsRemainder(t *testing.T) {
	for handicap, want := range map[int][]int{25: {1, 2, 3}, 40: {1, 3, 4, 6, 8}, 400: {16, 32}} {
		tb := open(t, `{}`)
		ada, ben := tb.join("ada"), tb.join("ben")
		ada.command(&proto.Move{Member: "ada", Handicap: &handicap})
		tb.start(ada, ben)
		for _, rows := range want {
			tb.quads(ada)
			equal(t, "pending", ben.own().Pending, rows)
		}
	}
}
