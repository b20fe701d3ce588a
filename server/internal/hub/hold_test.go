package hub

import "testing"

func (b *bench) wantHeldAfter(ticks int, r *Room, when string, want bool) {
	b.t.Helper()
	for range ticks {
		r.do(r.tick)
	}
	if held := r.hold != nil; held != want {
		b.t.Errorf("%s, held is %v", when, held)
	}
}

func TestPlayersWaitForTheirResultToBeStoredAndRated(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		plain, rated := b.open(), b.open()
		finish(plain, 1)
		decide(rated)
		b.wantHeldAfter(1, plain, "before the save", true)
		b.must(b.saveAll())
		b.wantHeldAfter(0, plain, "after it", false)
		b.wantHeldAfter(1, rated, "before the rating", true)
		b.must(b.ledger.CatchUp(t.Context()))
		b.wantHeldAfter(1, rated, "after it", false)
		b.wantRows("rating_changes", 2)
	})
}

func TestPlayGoesOnIfTheStoreIsSlow(t *testing.T) {
	onBench(t, func(_ *testing.T, b *bench) {
		r := b.open()
		decide(r)
		b.wantHeldAfter(maxHold-1, r, "within the limit", true)
		b.wantHeldAfter(1, r, "at the limit", false)
	})
}

func TestAfterAStallNobodyIsToldBeforeAWriteIsTried(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.open()
		b.stalls.Add(1)
		decide(r)
		b.wantHeldAfter(2*maxHold, r, "before a write", true)
		b.outage()
		if b.saveAll() == nil {
			t.Fatal("the outage went unnoticed")
		}
		b.wantHeldAfter(1, r, "after one has failed", false)
	})
}
