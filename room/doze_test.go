package room

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
)

func TestSkippingIdleTicksChangesNothingThatIsSent(t *testing.T) {
	play := func(skip bool) (digest uint64, skipped int) {
		tb, ada, ben := duel(t, `{}`, predicting)
		for n := range 700 {
			switch tick := tb.round.tick; {
			case n%170 == 43:
				ben.rigQuad()
				ben.stamp(tick, ben.game().Pieces, engine.Hard)
			case n%47 == 5 && n < 400: // then she falls silent, and trails
				ada.stamp(tick, ada.game().Pieces, engine.Left, engine.CW)
			}
			if !skip {
				tb.workAt = 0
			} else if tb.clock+1 < tb.workAt {
				skipped++
			}
			tb.wait(1)
		}
		return tb.digest.Sum64(), skipped
	}
	want, _ := play(false)
	got, skipped := play(true)
	equal(t, "all that was sent", got, want)
	if skipped < 100 {
		t.Fatalf("only %d of 700 ticks were skipped", skipped)
	}
}
