package loadtest

import (
	"context"
	"io"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

const (
	cpuSeries     = "process_cpu_seconds_total"
	memorySeries  = "process_resident_memory_bytes"
	tickLagBucket = `rowfall_tick_lag_seconds_bucket{le="`

	scrapeTimeout = 5 * time.Second
)

// Series holds a scrape's values, by name and labels.
type Series map[string]float64

// Scrape returns nil if the server's metrics cannot be read from here.
func Scrape(ctx context.Context, base string) Series {
	ctx, cancel := context.WithTimeout(ctx, scrapeTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(base, "/")+"/metrics", nil)
	if err != nil {
		return nil
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil
	}
	return parseSeries(resp.Body)
}

// parseSeries returns nil for anything but Prometheus's text format.
func parseSeries(text io.Reader) Series {
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(text)
	if err != nil {
		return nil
	}
	samples, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(families))...)
	if err != nil {
		return nil
	}
	values := Series{}
	for _, sample := range samples {
		values[sample.Metric.String()] = float64(sample.Value)
	}
	return values
}

// tickLag returns the bound, in milliseconds, of the bucket that holds the
// share q of the ticks between two scrapes. It is -1 beyond the last.
func tickLag(before, after Series, q float64) float64 {
	counts := map[float64]float64{}
	for name, v := range after {
		if rest, ok := strings.CutPrefix(name, tickLagBucket); ok {
			bound, _ := strconv.ParseFloat(strings.TrimSuffix(rest, `"}`), 64)
			counts[bound] = v - before[name]
		}
	}
	for _, bound := range slices.Sorted(maps.Keys(counts)) {
		if counts[bound] >= q*counts[math.Inf(1)] && !math.IsInf(bound, 1) {
			return bound * 1000
		}
	}
	return -1
}

// ownCPU returns the seconds that this process has used. The collector knows
// how to ask each system.
func ownCPU() float64 {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	families, _ := registry.Gather()
	for _, f := range families {
		if f.GetName() == cpuSeries {
			return f.GetMetric()[0].GetCounter().GetValue()
		}
	}
	return 0
}
