package engine

import (
	"math"
	"slices"
	"strings"
	"testing"
)

const idle = `
	OO...
	OO...`

func holesOf(q *GarbageQueue) (holes []uint8) {
	for _, b := range q {
		holes = append(holes, slices.Repeat([]uint8{b.Hole}, int(b.Rows))...)
	}
	return holes
}

func TestGarbageRisesOldestFirstWhenALockClearsNothing(t *testing.T) {
	const pictures = `
		.....  ##...
		.....  ##...
		.....  GGGG.
		OO...  GGGG.
		OO...  G.GGG`
	g := scene(t, preset("versus"), pictures)
	g.Garbage = GarbageQueue{{Rows: 2, Hole: 4, From: 7}, {Rows: 1, Hole: 1, From: 3}, {Rows: 5, From: 9, Ready: 99}}
	play(t, g, "10")
	equal(t, "rows risen before the lock", g.Received, 0)
	play(t, g, "hard")
	wantAfter(t, g, pictures)
	equal(t, "received", g.Received, 3)
	equal(t, "still queued", g.Garbage.Rows(), 5)
	equal(t, "last hit by", g.HitBy, 3)
}

func TestGarbageIsReadyThirtyTicksAfterItWasQueued(t *testing.T) {
	for tick, want := range map[int]int{129: 0, 130: 4} {
		g, d := scene(t, preset("versus"), idle), NewDealer(Seed{})
		d.Attack(g, 4, 1, 100)
		g.Tick = tick
		play(t, g, "hard")
		equal(t, "rows risen", g.Received, want)
	}
}

func TestAtMostEightRowsRisePerLock(t *testing.T) {
	g := scene(t, preset("versus"), idle)
	g.Garbage = GarbageQueue{{Rows: 5}, {Rows: 5, Hole: 1}}
	play(t, g, "hard 1")
	equal(t, "after one lock", g.Received, 8)
	play(t, g, "hard")
	equal(t, "after two", g.Received, 10)
}

func TestAnAttackCancelsTheOldestRowsFirst(t *testing.T) {
	for _, c := range []struct {
		queue, left GarbageQueue
		sent        int
	}{
		{GarbageQueue{{Rows: 1, Ready: 99}}, GarbageQueue{}, 3},
		{GarbageQueue{{Rows: 4}}, GarbageQueue{}, 0},
		{GarbageQueue{{Rows: 3, Hole: 1}, {Rows: 3, Hole: 2}}, GarbageQueue{{Rows: 2, Hole: 2}}, 0},
	} {
		g := scene(t, preset("versus"), spinDouble)
		g.Garbage = c.queue
		play(t, g, "cw hard")
		wantAfter(t, g, spinDouble)
		equal(t, "attack", g.Attack, 4)
		equal(t, "sent", g.Sent, c.sent)
		equal(t, "queue", g.Garbage, c.left)
	}
}

func TestASplitClearHoldsBackGarbageThatIsDue(t *testing.T) {
	const pictures = `
		....I  .....  .##..
		####I  .....  .##.#
		#.##I  ....#  #.###
		####I  #.###  GG.GG`
	g := scene(t, preset("versus"), pictures)
	g.Garbage = GarbageQueue{{Rows: 2, Hole: 2}}
	play(t, g, "hard 1")
	wantAfter(t, g, pictures)
	play(t, g, "hard")
	wantRows(t, draw(&g.Board, Piece{}, 0), panel(pictures, 2))
}

func TestAnAttackHasOneHoleAndAnyColumnMayBeIt(t *testing.T) {
	for _, width := range []int{4, 10} {
		r, d, seen := preset("versus", func(r *Rules) { r.Width = width }), NewDealer(Seed{1}), map[uint8]bool{}
		for range 200 {
			g := New(r)
			d.Attack(&g, 6, 0, 0)
			holes := slices.Compact(holesOf(&g.Garbage))
			if len(holes) != 1 || int(holes[0]) >= width {
				t.Fatalf("holes %v on a width of %d", holes, width)
			}
			seen[holes[0]] = true
		}
		equal(t, "columns used", len(seen), width)
	}
}

func TestMessinessIsTheChanceThatTheHoleMoves(t *testing.T) {
	const attacks, rows = 400, 11
	for _, percent := range []int{0, 30, 100} {
		r, d, moves := preset("versus", func(r *Rules) { r.Messiness = percent }), NewDealer(Seed{2}), 0
		for range attacks {
			g := New(r)
			d.Attack(&g, rows, 0, 0)
			moves += len(slices.Compact(holesOf(&g.Garbage))) - 1
		}
		n, p := float64(attacks*(rows-1)), float64(percent)/100
		if math.Abs(float64(moves)-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("at %d%% the hole moved %d times in %v", percent, moves, n)
		}
	}
}

func TestAFullQueueLosesNoRows(t *testing.T) {
	g, d := New(preset("versus")), NewDealer(Seed{3})
	for tick := range 100 {
		d.Attack(&g, 3, tick%5, tick)
	}
	equal(t, "batches", g.Garbage.Len(), len(g.Garbage))
	equal(t, "rows", g.Garbage.Rows(), 300)
	equal(t, "attack left after cancelling", g.cancel(301), 1)
	equal(t, "queue", g.Garbage, GarbageQueue{})
}

func TestABatchThatIsFullDoesNotWrapRound(t *testing.T) {
	g, d := New(preset("versus")), NewDealer(Seed{3})
	d.Attack(&g, math.MaxUint16+2, 0, 0)
	equal(t, "rows", g.Garbage.Rows(), math.MaxUint16)
}

func TestAHundredQueuedRowsEndTheGame(t *testing.T) {
	for _, name := range presetNames {
		for limit, want := range map[int]End{8: BlockOut, 40: TopOut} {
			g, d := begin(preset(name, func(r *Rules) { r.GarbageCap = limit }), "IOIOIO"), NewDealer(Seed{4})
			d.Attack(g, 100, 2, -30)
			play(t, g, strings.Repeat("left_wall hard 1 right_wall hard 1 ", 2))
			equal(t, name+": end", g.End, want)
			equal(t, name+": knocked out by", g.HitBy, 2)
			equal(t, name+": rows", g.Received+g.Garbage.Rows(), 100)
			equal(t, name+": cells", cellsOn(&g.Board), 4*g.Pieces+9*g.Received)
		}
	}
}
