package loadtest

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestVerdict(t *testing.T) {
	for _, c := range []struct {
		report Report
		cores  int
		want   string // in the reason; empty for a valid run
	}{
		{Report{Samples: 1, OwnCores: 0.85, OwnLatenessMS: 9, LatencyP99MS: 900}, 1, ""},
		{Report{Samples: 1, OwnCores: 0.95}, 2, ""},
		{Report{Samples: 1, OwnCores: 0.95}, 1, "saturated, using 0.95 of its 1 cores"},
		{Report{Samples: 1, OwnLatenessMS: 11}, 1, "saturated, sending its inputs up to 11 ms late"},
		{Report{}, 1, "no input reached an opponent"},
	} {
		r := c.report
		r.judge(c.cores)
		var table strings.Builder
		if err := r.print(&table); err != nil {
			t.Fatal(err)
		}
		if r.Valid != (c.want == "") || !strings.Contains(r.Invalid, c.want) || strings.Contains(table.String(), "INVALID") == r.Valid {
			t.Errorf("%+v on %d cores: want %q, got:\n%s", c.report, c.cores, c.want, &table)
		}
	}
}

func TestQuantiles(t *testing.T) {
	var h Histogram
	if got := h.quantile(0.5); got != 0 {
		t.Errorf("the median of nothing is %v", got)
	}
	for ms := range 99 {
		h.Add(time.Duration(ms+1) * time.Millisecond)
	}
	h.Add(time.Minute)
	for q, want := range map[float64]float64{0: 1.1, 0.5: 50.1, 0.99: 99.1, 1: 2000} {
		if got := h.quantile(q); got != want {
			t.Errorf("quantile(%v) = %v, want %v", q, got, want)
		}
	}
}

func TestTickLagCountsOnlyTheTicksBetweenTwoScrapes(t *testing.T) {
	scraped := func(quick, slow, all float64) Series {
		return parseSeries(strings.NewReader(fmt.Sprintf(`# TYPE rowfall_tick_lag_seconds histogram
rowfall_tick_lag_seconds_bucket{le="0.001"} %v
rowfall_tick_lag_seconds_bucket{le="0.25"} %v
rowfall_tick_lag_seconds_bucket{le="+Inf"} %v
`, quick, slow, all)))
	}
	before, after := scraped(5000, 5000, 5000), scraped(5060, 5098, 5100)
	for q, want := range map[float64]float64{0.5: 1, 0.9: 250, 0.99: -1} {
		if got := tickLag(before, after, q); got != want {
			t.Errorf("tickLag(%v) = %v, want %v", q, got, want)
		}
	}
}
