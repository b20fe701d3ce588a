// Package metrics declares the server's Prometheus metrics. Every label has a
// fixed set of values, so nothing that a client sends can add a series.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// A Reason is why a socket closed.
type Reason string

// The reasons.
const (
	Closed     Reason = "closed" // by the client, or the network
	Left       Reason = "left"
	Refused    Reason = "refused"
	Replaced   Reason = "replaced"
	Removed    Reason = "removed"
	RoomClosed Reason = "room_closed"
	TooSlow    Reason = "too_slow"
	Silent     Reason = "silent"
	Limited    Reason = "limited"
	Shutdown   Reason = "shutdown"
)

var reasons = []Reason{Closed, Left, Refused, Replaced, Removed, RoomClosed, TooSlow, Silent, Limited, Shutdown}

// Traffic counts one direction of the sockets.
type Traffic struct{ messages, bytes prometheus.Counter }

// Count adds a message of n payload bytes.
func (t Traffic) Count(n int) {
	t.messages.Inc()
	t.bytes.Add(float64(n))
}

// Metrics belongs to one server.
type Metrics struct {
	In, Out   Traffic
	Rounds    prometheus.Counter
	Garbage   prometheus.Counter
	Panics    prometheus.Counter
	TickLag   prometheus.Histogram
	RoundTrip prometheus.Histogram

	StoreUp        prometheus.Gauge
	SaveTime       prometheus.Histogram
	SaveErrors     prometheus.Counter
	ResultsWaiting prometheus.Gauge
	ResultsDropped prometheus.Counter
	RoomsRestored  prometheus.Counter
	ReadErrors     prometheus.Counter

	TournamentErrors prometheus.Counter
	WebhookErrors    prometheus.Counter
	WebhooksDropped  prometheus.Counter

	AnalysesWaiting prometheus.Gauge

	LastBackup     prometheus.Gauge
	BackupInterval prometheus.Gauge
	BackupErrors   prometheus.Counter

	Nodes   prometheus.Gauge
	Proxied prometheus.Gauge

	disconnects *prometheus.CounterVec
	registry    *prometheus.Registry
}

// New returns the metrics, all at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	histogram := func(name, help string, buckets ...float64) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	messages := counter("rowfall_messages_total", "WebSocket messages.", "direction")
	bytes := counter("rowfall_message_bytes_total", "Payload of WebSocket messages.", "direction")
	m := &Metrics{
		In:      Traffic{messages.WithLabelValues("in"), bytes.WithLabelValues("in")},
		Out:     Traffic{messages.WithLabelValues("out"), bytes.WithLabelValues("out")},
		Rounds:  counter("rowfall_rounds_total", "Rounds that finished.").WithLabelValues(),
		Garbage: counter("rowfall_garbage_lines_total", "Garbage rows queued against a board.").WithLabelValues(),
		Panics:  counter("rowfall_room_panics_total", "Rooms closed by an internal error.").WithLabelValues(),
		TickLag: histogram("rowfall_tick_lag_seconds", "How late a tick ran.",
			.001, .002, .004, .008, .016, .033, .066, .125, .25, 1),
		RoundTrip: histogram("rowfall_round_trip_seconds", "Round-trip time of keepalive pings.",
			.005, .01, .025, .05, .1, .15, .25, .5, 1, 3),

		StoreUp:        gauge("rowfall_store_up", "Whether the last save of rooms succeeded."),
		SaveTime:       histogram("rowfall_save_duration_seconds", "How long a save of rooms took.", .001, .005, .025, .1, .25, 1, 3),
		SaveErrors:     counter("rowfall_save_errors_total", "Saves of rooms that failed.").WithLabelValues(),
		ResultsWaiting: gauge("rowfall_results_waiting", "Results that are not in the database yet."),
		ResultsDropped: counter("rowfall_results_dropped_total", "Results that were lost because too many were waiting.").WithLabelValues(),
		RoomsRestored:  counter("rowfall_rooms_restored_total", "Rooms taken over after a restart, or from another node.").WithLabelValues(),
		ReadErrors:     counter("rowfall_outcome_read_errors_total", "Tries at bringing ratings, leaderboards and brackets up to date that failed.").WithLabelValues(),

		TournamentErrors: counter("rowfall_tournament_errors_total", "Tries at moving tournaments on that failed.").WithLabelValues(),
		WebhookErrors:    counter("rowfall_webhook_errors_total", "Tries at delivering an event to the webhook that failed.").WithLabelValues(),
		WebhooksDropped:  counter("rowfall_webhook_dropped_total", "Events that never reached the webhook.").WithLabelValues(),

		AnalysesWaiting: gauge("rowfall_analyses_waiting", "Games that the coach has yet to finish grading."),

		LastBackup:     gauge("rowfall_backup_last_success_timestamp_seconds", "When the last scheduled backup was made, by any node, or 0."),
		BackupInterval: gauge("rowfall_backup_interval_seconds", "How often a backup is due, or 0 if none is scheduled."),
		BackupErrors:   counter("rowfall_backup_errors_total", "Tries at a scheduled backup that failed.").WithLabelValues(),

		Nodes:   gauge("rowfall_cluster_nodes", "Nodes whose lease holds, or 0 while the database cannot be reached. A server on its own is 1."),
		Proxied: gauge("rowfall_proxied_connections", "Sockets and requests that this node is passing on to another."),

		disconnects: counter("rowfall_disconnects_total", "Sockets that closed.", "reason"),
		registry:    registry,
	}
	m.StoreUp.Set(1)
	m.Nodes.Set(1)
	for _, reason := range reasons {
		m.disconnects.WithLabelValues(string(reason))
	}
	return m
}

// Disconnected counts a socket that closed.
func (m *Metrics) Disconnected(why Reason) { m.disconnects.WithLabelValues(string(why)).Inc() }

// Register adds collectors, for what is best counted when it is scraped.
func (m *Metrics) Register(c ...prometheus.Collector) { m.registry.MustRegister(c...) }

// WatchCertificate adds the metric of the server's own certificate, which expiry reads.
func (m *Metrics) WatchCertificate(expiry func() float64) {
	m.Register(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rowfall_certificate_expiry_timestamp_seconds",
		Help: "When the certificate ends: 0 while there is none yet, and +Inf for a server that needs none.",
	}, expiry))
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
