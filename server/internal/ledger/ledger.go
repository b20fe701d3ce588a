// Package ledger hands each stored outcome to the features that act on matches.
//
// A revision is stored together with the names of its readers. Each of them then
// gets it once, in a transaction of its own, on whichever node comes first. What
// a crash leaves unread is read after the next start.
package ledger

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// pollEvery finds what a spectator delay held back, what a dead node left, and
	// what failed before.
	pollEvery   = 2 * time.Second
	batch       = 100
	readTimeout = 3 * time.Second
)

// A Reader is a feature that acts on matches.
type Reader interface {
	// Wants reports whether the outcome concerns it. It is called on a tick.
	Wants(*room.Outcome) bool
	Read(*store.Reading)
}

// Readers are known by name, which is stored, and so never changes.
type Readers map[string]Reader

// A Ledger is safe for concurrent use.
type Ledger struct {
	store     *store.Store
	readers   Readers
	gatherers map[string]*gathering
	outage    outage.Watch
	metrics   *metrics.Metrics
	wake      chan struct{}

	mu   sync.Mutex
	next chan struct{} // closed after the next pass
}

// New returns a ledger, which reads nothing until Run or CatchUp.
func New(s *store.Store, readers Readers, log *slog.Logger, m *metrics.Metrics) *Ledger {
	return &Ledger{
		store: s, readers: readers, gatherers: map[string]*gathering{}, metrics: m, wake: make(chan struct{}, 1), next: make(chan struct{}),
		outage: outage.Watch{
			Log: log, Level: slog.LevelWarn,
			Down: "ratings or leaderboards are behind, and will catch up", Up: "ratings and leaderboards have caught up",
		},
	}
}

// Address returns an outcome with its readers, ready to be stored.
func (l *Ledger) Address(o room.Outcome) store.Outcome {
	addressed := store.Outcome{Outcome: o}
	for name, reader := range l.readers {
		if reader.Wants(&o) {
			addressed.Readers = append(addressed.Readers, name)
		}
	}
	for name, g := range l.gatherers {
		if g.Wants(&o) {
			addressed.Readers = append(addressed.Readers, name)
		}
	}
	return addressed
}

// Wake has Run read now. The channel is closed once it has tried all that was
// stored before the call, on the readers. The gatherers follow.
func (l *Ledger) Wake() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	nudge(l.wake)
	for _, g := range l.gatherers {
		nudge(g.wake)
	}
	return l.next
}

func nudge(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Run reads until ctx ends.
func (l *Ledger) Run(ctx context.Context) {
	var gathering sync.WaitGroup
	defer gathering.Wait()
	for _, g := range l.gatherers {
		gathering.Go(func() { l.repeat(ctx, g.wake, &g.outage, g.pass) })
	}
	l.repeat(ctx, l.wake, &l.outage, l.CatchUp)
}

func (l *Ledger) repeat(ctx context.Context, wake <-chan struct{}, watch *outage.Watch, pass func(context.Context) error) {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for {
		err := pass(ctx)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			l.metrics.ReadErrors.Inc()
		}
		watch.Note(err)
		select {
		case <-poll.C:
		case <-wake:
		case <-ctx.Done():
			return
		}
	}
}

// CatchUp reads all that is due. A reader that fails holds up no other.
func (l *Ledger) CatchUp(ctx context.Context) (err error) {
	l.mu.Lock()
	done := l.next
	l.next = make(chan struct{})
	l.mu.Unlock()
	defer close(done)
	for _, name := range slices.Sorted(maps.Keys(l.readers)) {
		err = errors.Join(err, l.feed(ctx, name))
	}
	return err
}

// feed goes on past an outcome that cannot be read, which stays for a later pass.
func (l *Ledger) feed(ctx context.Context, reader string) (failure error) {
	for {
		var due []store.Unread
		err := timed(ctx, func(ctx context.Context) (err error) {
			due, err = l.store.Unread(ctx, reader, batch)
			return err
		})
		if err != nil {
			return err
		}
		read := 0
		for _, u := range due {
			switch err := timed(ctx, func(ctx context.Context) error { return l.store.Read(ctx, u, l.readers[reader].Read) }); {
			case errors.Is(err, context.DeadlineExceeded), ctx.Err() != nil:
				return err // the rest would only wait as long
			case err != nil:
				failure = err
			default:
				read++
			}
		}
		if len(due) < batch || read == 0 {
			return failure
		}
	}
}

func timed(ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	return f(ctx)
}
