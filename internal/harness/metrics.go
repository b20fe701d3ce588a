package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// The series that count sockets.
const (
	Players    = `rowfall_connections{role="player"}`
	Spectators = `rowfall_connections{role="spectator"}`
	Unjoined   = `rowfall_connections{role="none"}`
)

// Disconnects names the series that counts the sockets that closed for a reason.
func Disconnects(reason string) string { return `rowfall_disconnects_total{reason="` + reason + `"}` }

// MetricFamilies returns a scrape, by the metrics' names.
func (s Site) MetricFamilies() map[string]*dto.MetricFamily {
	s.T.Helper()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(s.Get("/metrics").Body))
	Check(s.T, err)
	return families
}

// Metrics returns a scrape's values, by name and labels.
func (s Site) Metrics() map[string]float64 {
	s.T.Helper()
	samples, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(s.MetricFamilies()))...)
	Check(s.T, err)
	values := map[string]float64{}
	for _, sample := range samples {
		values[sample.Metric.String()] = float64(sample.Value)
	}
	return values
}

// Metric returns the value of a series, which must exist.
func (s Site) Metric(series string) float64 {
	s.T.Helper()
	value, ok := s.Metrics()[series]
	if !ok {
		s.T.Fatalf("there is no metric %s", series)
	}
	return value
}

// WantMetric checks a series as it is now.
func (s Site) WantMetric(series string, want float64) {
	s.T.Helper()
	if err := s.compareMetric(series, want); err != nil {
		s.T.Error(err)
	}
}

// AwaitMetric waits for a value. A socket's end is counted after its client has seen it.
func (s Site) AwaitMetric(series string, want float64) {
	s.T.Helper()
	Poll(s.T, func() error { return s.compareMetric(series, want) })
}

func (s Site) compareMetric(series string, want float64) error {
	s.T.Helper()
	if got := s.Metric(series); got != want {
		return fmt.Errorf("%s is %v, want %v", series, got, want)
	}
	return nil
}
