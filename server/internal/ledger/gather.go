package ledger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// gatherRest follows each gathering, so that the next finds more.
	gatherRest = 400 * time.Millisecond
	// gatherBatch keeps a gathering shorter than a tick.
	gatherBatch = 16
)

// A Gatherer is a reader for whom a transaction costs far more than an outcome. It
// is given several at once, a little later, and no player waits for it.
type Gatherer interface {
	Wants(*room.Outcome) bool // as for a Reader
	Gather(*store.Gathering)
}

type gathering struct {
	Gatherer
	name   string
	store  *store.Store
	wake   chan struct{}
	outage outage.Watch
}

// Add adds a gatherer, before the ledger is used. Its name is stored, like a reader's.
func (l *Ledger) Add(name string, g Gatherer) {
	l.gatherers[name] = &gathering{Gatherer: g, name: name, store: l.store, wake: make(chan struct{}, 1), outage: outage.Watch{
		Log: l.outage.Log, Level: l.outage.Level, Down: name + " are behind the stored matches, and will catch up", Up: name + " have caught up",
	}}
}

func (g *gathering) pass(ctx context.Context) (failure error) {
	var due []store.Unread
	failure = timed(ctx, func(ctx context.Context) (err error) {
		due, err = g.store.Unread(ctx, g.name, 10*batch)
		return err
	})
	for part := range slices.Chunk(due, gatherBatch) {
		failure = cmp.Or(failure, g.gather(ctx, part))
		select {
		case <-time.After(gatherRest * time.Duration(len(part)) / time.Duration(len(due))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return failure
}

// gather tries them one by one after a failure, so that a bad one holds up no other.
func (g *gathering) gather(ctx context.Context, due []store.Unread) error {
	err := timed(ctx, func(ctx context.Context) error { return g.store.Gather(ctx, due, g.Gather) })
	if err == nil || len(due) == 1 || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	err = nil
	for one := range slices.Chunk(due, 1) {
		err = cmp.Or(err, g.gather(ctx, one))
	}
	return err
}
