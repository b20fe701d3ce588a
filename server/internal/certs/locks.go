package certs

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	lease         = 30 * time.Second // how long a node that has died keeps a lock
	tryEvery      = time.Second
	unlockTimeout = 500 * time.Millisecond
)

// locks let one node at a time deal with the authority.
type locks struct {
	db *store.Store

	mu      sync.Mutex
	release map[string]func() error // of each that is held here
}

func newLocks(db *store.Store) *locks { return &locks{db: db, release: map[string]func() error{}} }

// Lock waits for a lock, and keeps it until Unlock.
func (l *locks) Lock(ctx context.Context, name string) error {
	holder := uuid.NewString()
	for {
		held, err := l.db.Lock(ctx, name, holder, lease)
		if err != nil {
			return err
		}
		if held {
			l.keep(name, holder)
			return nil
		}
		select {
		case <-time.After(tryEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *locks) keep(name, holder string) {
	ctx, stop := context.WithCancel(context.Background())
	var extending sync.WaitGroup
	extending.Go(func() {
		for {
			select {
			case <-time.After(lease / 3):
				_, _ = l.db.Lock(ctx, name, holder, lease) // at worst, two nodes each get a certificate
			case <-ctx.Done():
				return
			}
		}
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release[name] = func() error {
		stop()
		extending.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), unlockTimeout)
		defer cancel()
		return l.db.Unlock(ctx, name, holder)
	}
}

// Unlock works also when the work that held the lock was called off.
func (l *locks) Unlock(_ context.Context, name string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	release := l.release[name]
	if release == nil {
		return nil
	}
	delete(l.release, name)
	return release()
}

func (l *locks) unlockAll() {
	l.mu.Lock()
	names := slices.Collect(maps.Keys(l.release))
	l.mu.Unlock()
	for _, name := range names {
		_ = l.Unlock(context.Background(), name) // then its lease ends it
	}
}
