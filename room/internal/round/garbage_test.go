package round

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto/replay"
)

func TestGarbageIsQueuedAtOnceAndReadyThirtyTicksLater(t *testing.T) {
	for lockAt, risen := range map[int]int{39: 0, 40: 4} {
		b, ada, ben := duel(t, `{}`)
		b.untilTick(9)
		b.quads(ada, 1)
		batch := own(ben).Garbage[0]
		equal(t, "rows, sender and ready tick", []int{int(batch.Rows), int(batch.From), int(batch.Ready)}, []int{4, 0, 40})
		equal(t, "rows counted", b.garbage, 4)
		b.untilTick(39)
		equal(t, "due", public(ben).Due, 0)
		b.untilTick(40)
		equal(t, "it may have moved, and what is due", []any{ben.Moved(), public(ben).Due}, []any{true, 4})

		b.untilTick(70)
		b.stamp(ben, lockAt, 0, engine.Hard) // the victim's own tick counts
		b.wait(1)
		equal(t, "risen", public(ben).Received, risen)
	}
}

func TestGarbageIsASurpriseToItsVictimAlone(t *testing.T) {
	b, ada, ben := duel(t, `{}`)
	b.quads(ada, 1)
	adaOwed, adaSurprised := ada.Owed()
	benOwed, benSurprised := ben.Owed()
	equal(t, "owed and surprised", []bool{adaOwed, adaSurprised, benOwed, benSurprised}, []bool{true, false, true, true})
}

func TestAttacksThatCrossCancel(t *testing.T) {
	for _, lag := range []int{0, 1, 40} {
		b, ada, ben := duel(t, `{}`)
		rigQuad(ada)
		rigQuad(ben)
		b.untilTick(10)
		b.stamp(ada, 10, 0, engine.Hard)
		b.wait(lag)
		b.stamp(ben, 10, 0, engine.Hard)
		b.wait(1)
		equal(t, "lines and pending", []any{public(ben).Lines, b.pending()}, []any{4, []int{0, 0}})
	}
}

func TestNoSeatIsFavouredWhenThreeAttackAtOnce(t *testing.T) {
	for _, targeting := range []string{"even", "random", "payback", "weakest"} {
		terms := termsOf(t, `{"seats":3,"targeting":"`+targeting+`"}`)
		var rows [3]int
		for seed := range 1000 {
			rd := Begin(uuid.Nil, Origin{Seed: engine.Seed{byte(seed), byte(seed >> 8)}}, terms, fullTable(terms))
			for _, g := range rd.games {
				rd.attacks = append(rd.attacks, attack{from: g, rows: 4})
			}
			rd.deliver()
			for seat, g := range rd.games {
				rows[seat] += g.state.Garbage.Rows()
			}
		}
		if least, most := slices.Min(rows[:]), slices.Max(rows[:]); least == 0 || most > least*6/5 {
			t.Errorf("%s: the seats were sent %v rows", targeting, rows)
		}
	}
}

func TestEvenTargetingSharesTheGarbageOut(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"even"}`)
	for lap := 1; lap <= 3; lap++ {
		b.quads(p[0], 3)
		equal(t, "pending", b.pending(), []int{0, 4 * lap, 4 * lap, 4 * lap})
	}
}

func TestRandomTargetingHitsEveryLivingOpponent(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"random"}`)
	b.topOut(p[3])
	repeats := 0
	for last := noSeat; own(p[0]).Sent < 100; last = own(p[0]).Target {
		b.quads(p[0], 1)
		if own(p[0]).Target == last {
			repeats++
		}
	}
	if rows := b.pending(); rows[1] == 0 || rows[2] == 0 || rows[1]+rows[2] != 100 || repeats == 0 {
		t.Errorf("pending is %v, with %d repeats", rows, repeats)
	}
}

func TestPaybackHitsTheLastAttacker(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"payback"}`)
	b.quads(p[0], 1)
	b.quads(p[own(p[0]).Target], 4) // the first cancels
	equal(t, "pending", b.pending(), []int{12, 0, 0, 0})
}

func TestWeakestHitsTheHighestStackWithItsQueue(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"weakest"}`)
	b.act(p[2], engine.Hard, engine.Hard)
	b.wait(2)
	b.quads(p[0], 1)
	rigQuad(p[1]) // five rows: above the other's stack, but not with its queue
	b.quads(p[0], 1)
	equal(t, "pending", b.pending(), []int{0, 0, 8, 0})
}

func TestManualTargeting(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"manual"}`)
	must(t, p[0].Pick(new(3)))
	b.quads(p[0], 2)
	equal(t, "pending", b.pending(), []int{0, 0, 0, 8})

	b.topOut(p[3])
	b.quads(p[0], 2)
	equal(t, "pending once the target is out", b.pending()[:3], []int{0, 4, 4})

	must(t, p[0].Pick(new(1)))
	must(t, p[0].Pick(nil))
	b.quads(p[0], 2)
	equal(t, "pending once the pick is given up", b.pending()[:3], []int{0, 8, 8})
}

func TestGarbageSparesTheTeam(t *testing.T) {
	b, p := start(t, `{"seats":4,"teams":2}`)
	b.quads(p[0], 3)
	rows := b.pending()
	equal(t, "garbage on each team", []int{rows[0] + rows[2], rows[1] + rows[3]}, []int{0, 12})
	equal(t, "a teammate can be picked", p[0].Pick(new(2)) == nil, false)
}

func TestAHandicapCarriesItsRemainder(t *testing.T) {
	for handicap, want := range map[int][]int{25: {1, 2, 3}, 40: {1, 3, 4, 6, 8}, 400: {16, 32}} {
		b, p := start(t, `{}`)
		p[0].handicap = handicap
		for _, rows := range want {
			b.quads(p[0], 1)
			equal(t, "pending", own(p[1]).Pending, rows)
		}
	}
}

func TestASurgeComesAsAttacksOfItsOwn(t *testing.T) {
	b, p := start(t, `{"preset":"league"}`)
	rigQuad(p[0])
	p[0].state.Board.Rows[0], p[0].state.BackToBack = 0x80, 9 // it is a triple
	b.act(p[0], engine.Hard)
	b.wait(1)

	var attacks []int
	playback := replay.NewPlayback(&b.terms.Settings.Rules, b.seed)
	playback.OnEvent = func(e replay.Event) { attacks = append(attacks, e.Rows) }
	must(t, playback.Play(p[1].recorder.Track, p[1].state.Tick))
	slices.Sort(attacks)
	equal(t, "attacks", attacks, []int{2, 2, 3, 3})
	equal(t, "pending", b.pending(), []int{0, 8 + 2})
}
