package room_test

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
)

func TestSkippingIdleTicksChangesNothingThatIsSent(t *testing.T) {
	play := func(skip bool) (digest uint64, skipped int) {
		tb := open(t, `{"width":4}`)
		ada, ben := tb.join("ada", predicting), tb.join("ben", predicting)
		tb.start()
		for n := range 700 {
			switch burst := n % 170; {
			case burst >= 40 && burst < 46 && ben.own().Ack == ben.seq:
				ben.placeWell()
				ben.stamp(tb.tick(), 1<<20, engine.CW) // a wrong piece has his board sent at once
			case n%47 == 5 && n < 400: // then she falls silent, and trails
				ada.stamp(tb.tick(), -1, engine.Left, engine.CW)
			}
			if !skip {
				tb.Wake()
			} else if tb.Idle() > 0 {
				skipped++
			}
			tb.wait(1)
		}
		equal(t, "garbage fell due, and play went on", ada.own().Pending+ada.own().Received > 0 && len(tb.records) == 0, true)
		return tb.digest.Sum64(), skipped
	}
	want, _ := play(false)
	got, skipped := play(true)
	equal(t, "all that was sent", got, want)
	if skipped < 100 {
		t.Fatalf("only %d of 700 ticks were skipped", skipped)
	}
}
