package loadtest

import (
	"sync/atomic"
	"time"
)

const resolution = 100 * time.Microsecond

// A Histogram counts times of up to two seconds, to a tenth of a millisecond.
// It is safe for concurrent use.
type Histogram struct {
	buckets [2 * time.Second / resolution]atomic.Int64
}

// Add counts a time. A longer one counts as two seconds.
func (h *Histogram) Add(d time.Duration) {
	h.buckets[min(max(int(d/resolution), 0), len(h.buckets)-1)].Add(1)
}

func (h *Histogram) reset() {
	for i := range h.buckets {
		h.buckets[i].Store(0)
	}
}

func (h *Histogram) count() (n int64) {
	for i := range h.buckets {
		n += h.buckets[i].Load()
	}
	return n
}

// quantile returns the milliseconds that the share q of the times were within.
func (h *Histogram) quantile(q float64) float64 {
	want, seen := q*float64(h.count()), int64(0)
	for i := range h.buckets {
		if seen += h.buckets[i].Load(); seen > 0 && float64(seen) >= want {
			return float64(time.Duration(i+1)*resolution) / float64(time.Millisecond)
		}
	}
	return 0
}
