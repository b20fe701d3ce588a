package round

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto/replay"
)

func TestTheSurvivorMustOutliveTheLastDeathByItsOwnTicks(t *testing.T) {
	// Both drop the same pieces, so each lasts equally long from its first drop.
	for benStarts, winners := range map[int][]int{39: {0}, 40: {}, 41: {1}} {
		b, ada, ben := duel(t, `{}`)
		b.untilTick(40)
		b.stamp(ada, 40, 0, fatalDrops...)
		b.wait(25)
		equal(t, "ada is alive, and the round is settled", []bool{ada.Alive(), b.Settled(true)}, []bool{false, false})
		b.stamp(ben, benStarts, 0, fatalDrops...)
		equal(t, "winners", b.untilResult().Winners, winners)
	}
}

func TestRunningAheadBuysNoLaterDeath(t *testing.T) {
	b, ada, ben := duel(t, `{}`)
	b.untilTick(20)
	b.stamp(ada, 1000, 0, fatalDrops...)
	b.stamp(ben, 21, 0, fatalDrops...)
	equal(t, "winners", b.untilResult().Winners, []int{})
}

func TestStandingsCreditKnockouts(t *testing.T) {
	b, p := start(t, `{"seats":4,"targeting":"manual"}`)
	must(t, p[1].Pick(new(2)))
	b.quads(p[1], 1)
	b.wait(30)
	b.topOut(p[2], p[0], p[1])

	var got [][]any
	for _, s := range b.untilResult().Standings {
		got = append(got, []any{s.Seat, s.Place, s.KnockedOutBy, s.Knockouts, s.Sent, s.Received})
	}
	var nobody *int
	equal(t, "seat, place, knocked out by, knockouts, sent, received", got, [][]any{
		{3, 1, nobody, 0, 0, 0},
		{1, 2, nobody, 1, 4, 0},
		{0, 3, nobody, 0, 0, 0},
		{2, 4, new(1), 0, 0, 4},
	})
}

func TestARoundThatOutgrowsAReplayIsADraw(t *testing.T) {
	for _, grow := range []func(*Round){
		func(rd *Round) { rd.recorded = replay.MaxSize },
		func(rd *Round) { rd.stepped = replay.MaxTicks },
	} {
		b, _ := start(t, `{}`)
		grow(b.Round)
		b.wait(1)
		res := b.Result(false)
		equal(t, "result", []any{b.Settled(true), res.Winners, res.Standings[0].End}, []any{true, []int{}, engine.Forfeited})
	}
}
