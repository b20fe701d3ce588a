package loadtest

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/schollz/progressbar/v3"
)

const (
	inputsPerSecond = 10
	inputEvery      = time.Second / inputsPerSecond
	// Players are spread over the slots of that interval. Their number shares no
	// factor with 60, so inputs meet the server's ticks at every offset.
	slots = 97

	warmUp = 3 * time.Second

	// A collection here would show as the server's latency, so they are made rare.
	gcPercent = 400
)

// An Actor sends one input, if it has one to send.
type Actor func(now time.Time)

// A Run drives actors at a steady rate, and measures. Its counters are safe for
// concurrent use, and count only once it has warmed up.
type Run struct {
	URL                 string // whose /metrics to read
	Players, Spectators int
	Duration            time.Duration
	Progress            io.Writer // if set, where the progress is drawn
	Others              []string  // the other nodes whose /metrics to read, if any
	Started             func()    // if set, it is called as the measuring begins

	// Finished, if set, is called once for each round, from any goroutine.
	Finished func(round uuid.UUID)
	// Until, if set, ends the measuring when it is closed. Duration is then the most that that may take.
	Until <-chan struct{}
	// Stamina, if set, keeps rounds short: the first seat tops out on purpose after one to one and a half
	// times this. If both did, some rounds would be drawn, and played again.
	Stamina time.Duration

	Inputs, Lines, Rounds       atomic.Int64
	PlayerBytes, SpectatorBytes atomic.Int64
	SpectatorFrames             atomic.Int64
	Latency                     Histogram // from an input to the opponent's frame

	// Clients runs the goroutines that Measure waits for.
	Clients sync.WaitGroup

	spectatorLatency Histogram // from an input to a prompt spectator's frame
	lateness         Histogram // of the driver
	seated           atomic.Uint64

	mu     sync.Mutex
	errors map[string]int
}

// Fail counts an error, unless the run is over.
func (r *Run) Fail(ctx context.Context, cause string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if r.errors == nil {
		r.errors = map[string]int{}
	}
	r.errors[cause]++
}

// Errors returns how often each cause has been counted.
func (r *Run) Errors() map[string]int {
	r.mu.Lock()
	defer r.mu.Unlock()
	counts := map[string]int{}
	maps.Copy(counts, r.errors)
	return counts
}

// Measure connects the clients and runs them. They must end when the context
// that connect is given does. If ctx ends, the report covers the time so far.
func (r *Run) Measure(ctx context.Context, connect func(context.Context, *Run) ([]Actor, error)) (*Report, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	defer r.Clients.Wait()
	running, stop := context.WithCancel(ctx)
	defer stop()

	idle := r.sample(ctx)
	actors, err := connect(running, r)
	if err != nil {
		return nil, err
	}
	runtime.GC()
	r.Clients.Go(func() { r.drive(running, actors) })
	r.wait(ctx, "warming up", warmUp, nil)

	before := r.sample(ctx)
	r.reset()
	if r.Started != nil {
		r.Started()
	}
	r.wait(ctx, "measuring", r.Duration, r.Until)
	return r.report(idle, before, r.sample(context.WithoutCancel(ctx))), nil
}

func (r *Run) reset() {
	for _, n := range []*atomic.Int64{&r.Inputs, &r.Lines, &r.Rounds, &r.PlayerBytes, &r.SpectatorBytes, &r.SpectatorFrames} {
		n.Store(0)
	}
	r.Latency.reset()
	r.spectatorLatency.reset()
	r.lateness.reset()
}

// drive gives every actor its turn ten times a second, from one goroutine: a
// timer for each would cost as much as their writes.
func (r *Run) drive(ctx context.Context, actors []Actor) {
	start := time.Now()
	for n := 0; ctx.Err() == nil; n++ {
		due := start.Add(time.Duration(n) * inputEvery / slots)
		time.Sleep(time.Until(due))
		r.lateness.Add(time.Since(due))
		// A stride keeps the players of one room out of neighbouring slots. Each moves on by a
		// slot a turn, or it would always meet the server's ticks at the same offset.
		for i := (n + n/slots) * 37 % slots; i < len(actors); i += slots {
			actors[i](time.Now())
		}
	}
}

func (r *Run) bar(what string, total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(cmp.Or(r.Progress, io.Discard)), progressbar.OptionSetDescription(what),
		progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionShowCount())
}

func (r *Run) wait(ctx context.Context, what string, d time.Duration, until <-chan struct{}) {
	bar := r.bar(what, int(d/time.Second))
	defer bar.Finish() //nolint:errcheck // it is only drawing
	for end, seconds := time.After(d), time.Tick(time.Second); ; {
		select {
		case <-seconds:
			_ = bar.Add(1)
		case <-end:
			return
		case <-until:
			return
		case <-ctx.Done():
			return
		}
	}
}

// finish takes a round's result.
func (r *Run) finish(message []byte) error {
	r.Rounds.Add(1)
	if r.Finished == nil {
		return nil
	}
	var result struct{ Round uuid.UUID }
	err := json.Unmarshal(message, &result)
	r.Finished(result.Round)
	return err
}
