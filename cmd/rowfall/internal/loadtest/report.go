package loadtest

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// Past these, the test's own delays would be in its figures.
const (
	maxOwnLoad    = 0.9 // of the cores that it may use
	maxLatenessMS = 10  // at the 99th percentile, in sending an input
)

// A Report is what a run measured.
type Report struct {
	Valid   bool   `json:"valid"`
	Invalid string `json:"invalid_because,omitempty"`

	Players    int     `json:"players"`
	Spectators int     `json:"spectators"`
	Seconds    float64 `json:"seconds"`

	// From an input being sent to an opponent having the frame that shows it.
	LatencyP50MS float64 `json:"input_to_opponent_p50_ms"`
	LatencyP99MS float64 `json:"input_to_opponent_p99_ms"`
	Samples      int64   `json:"samples"`

	// The same to a spectator, by the few who read each frame as it comes.
	SpectatorLatencyP50MS float64 `json:"input_to_spectator_p50_ms"`
	SpectatorLatencyP99MS float64 `json:"input_to_spectator_p99_ms"`

	// Rates are for each player or spectator, each second.
	Inputs          float64 `json:"inputs_per_player_second"`
	PlayerBytes     float64 `json:"bytes_per_player_second"`
	SpectatorBytes  float64 `json:"bytes_per_spectator_second"`
	SpectatorFrames float64 `json:"frames_per_spectator_second"`

	Lines  int64          `json:"lines_cleared"`
	Rounds int64          `json:"rounds"`
	Errors map[string]int `json:"errors"`

	OwnCores      float64 `json:"own_cpu_cores"`
	OwnLatenessMS float64 `json:"own_lateness_p99_ms"`
	// Server is nil if its metrics cannot be read from here.
	Server *ServerReport `json:"server"`
	// Others is the same for each of [Run.Others].
	Others []*ServerReport `json:"-"`
}

// A ServerReport is what the server's own metrics say.
type ServerReport struct {
	Cores float64 `json:"cpu_cores"`
	// The growth of its resident memory, which counts only on a fresh server.
	KiBPerConnection float64 `json:"kib_per_connection"`
	// The bounds of the buckets that hold them, or -1 beyond the last.
	TickLagP50MS float64 `json:"tick_lag_p50_ms"`
	TickLagP99MS float64 `json:"tick_lag_p99_ms"`
}

type sample struct {
	servers []Series // the run's own, and then the others
	at      time.Time
	cpu     float64
}

func (r *Run) sample(ctx context.Context) sample {
	servers := []Series{Scrape(ctx, r.URL)}
	for _, url := range r.Others {
		servers = append(servers, Scrape(ctx, url))
	}
	return sample{servers, time.Now(), ownCPU()}
}

func (r *Run) report(idle, before, after sample) *Report {
	seconds := after.at.Sub(before.at).Seconds()
	each := func(n int64, people int) float64 { return float64(n) / float64(max(people, 1)) / seconds }
	rep := &Report{
		Players: r.Players, Spectators: r.Spectators, Seconds: seconds,
		LatencyP50MS: r.Latency.quantile(0.5), LatencyP99MS: r.Latency.quantile(0.99), Samples: r.Latency.count(),
		SpectatorLatencyP50MS: r.spectatorLatency.quantile(0.5), SpectatorLatencyP99MS: r.spectatorLatency.quantile(0.99),
		Inputs: each(r.Inputs.Load(), r.Players), PlayerBytes: each(r.PlayerBytes.Load(), r.Players),
		SpectatorBytes: each(r.SpectatorBytes.Load(), r.Spectators), SpectatorFrames: each(r.SpectatorFrames.Load(), r.Spectators),
		Lines: r.Lines.Load(), Rounds: r.Rounds.Load(), Errors: r.Errors(),
		OwnCores: (after.cpu - before.cpu) / seconds, OwnLatenessMS: r.lateness.quantile(0.99),
	}
	server := func(i int) *ServerReport {
		idle, before, after := idle.servers[i], before.servers[i], after.servers[i]
		if idle == nil || before == nil || after == nil {
			return nil
		}
		return &ServerReport{
			Cores:            (after[cpuSeries] - before[cpuSeries]) / seconds,
			KiBPerConnection: (after[memorySeries] - idle[memorySeries]) / 1024 / float64(r.Players+r.Spectators),
			TickLagP50MS:     tickLag(before, after, 0.5),
			TickLagP99MS:     tickLag(before, after, 0.99),
		}
	}
	rep.Server = server(0)
	for i := range r.Others {
		rep.Others = append(rep.Others, server(1+i))
	}
	rep.judge(runtime.GOMAXPROCS(0))
	return rep
}

func (r *Report) judge(cores int) {
	switch {
	case r.OwnCores > maxOwnLoad*float64(cores):
		r.Invalid = fmt.Sprintf("the load test was saturated, using %.2f of its %d cores", r.OwnCores, cores)
	case r.OwnLatenessMS > maxLatenessMS:
		r.Invalid = fmt.Sprintf("the load test was saturated, sending its inputs up to %.0f ms late", r.OwnLatenessMS)
	case r.Samples == 0:
		r.Invalid = "no input reached an opponent"
	}
	r.Valid = r.Invalid == ""
}

func (r *Report) print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name, format string, args ...any) { fmt.Fprintf(w, name+"\t"+format+"\n", args...) }
	row("Load", "%d players and %d spectators for %.0f s", r.Players, r.Spectators, r.Seconds)
	row("Play", "%.1f inputs a second each, %d lines cleared, %d rounds", r.Inputs, r.Lines, r.Rounds)
	row("Input to opponent", "p50 %.1f ms, p99 %.1f ms, of %d", r.LatencyP50MS, r.LatencyP99MS, r.Samples)
	row("To each player", "%.0f bytes a second", r.PlayerBytes)
	if r.Spectators > 0 {
		row("To each spectator", "%.0f bytes and %.1f frames a second", r.SpectatorBytes, r.SpectatorFrames)
		row("Input to spectator", "p50 %.1f ms, p99 %.1f ms", r.SpectatorLatencyP50MS, r.SpectatorLatencyP99MS)
	}
	if s := r.Server; s != nil {
		row("Tick lag", "p50 %s, p99 %s", within(s.TickLagP50MS), within(s.TickLagP99MS))
		row("Server", "%.2f cores, %.1f KiB more memory a connection", s.Cores, s.KiBPerConnection)
	} else {
		row("Server", "its metrics cannot be read from here: see --metrics-networks")
	}
	row("Load test", "%.2f cores, inputs up to %.1f ms late (p99)", r.OwnCores, r.OwnLatenessMS)
	if len(r.Errors) == 0 {
		row("Errors", "none")
	}
	for _, cause := range slices.Sorted(maps.Keys(r.Errors)) {
		row("Errors", "%d × %s", r.Errors[cause], cause)
	}
	if !r.Valid {
		row("INVALID", "%s", r.Invalid)
	}
	return w.Flush()
}

func within(ms float64) string {
	if ms < 0 {
		return "over a second"
	}
	return fmt.Sprintf("within %g ms", ms)
}
