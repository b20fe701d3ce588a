package tournament

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// maxWeight bounds the shelf. A tournament weighs its entrants and matches, and slotWeight.
	maxWeight    = 100_000
	slotWeight   = 50
	checkTimeout = 2 * time.Second
)

// A shelf keeps the tournaments that are being looked at, so that a hall full of
// pages costs the database no more than one.
type shelf struct {
	store *store.Store
	last  *lastWrite

	mu     sync.Mutex
	slots  map[string]*slot
	weight int
	uses   int
}

type slot struct {
	snapshot *Snapshot // the last that was read; nil if there is no such tournament
	weight   int
	lastUse  int

	// checks counts those begun. done is the latest to have ended.
	checks    int
	done      check
	running   chan struct{} // closed when the one under way ends
	outdating int           // no check up to this one saw the node's own last write
}

// A check asks the database for news.
type check struct {
	number int
	begun  time.Time
	err    error
}

// Shelved reports whether [Book.Get] has lately been asked for a tournament, and so is cheap.
func (b *Book) Shelved(id string) bool {
	b.shelf.mu.Lock()
	defer b.shelf.mu.Unlock()
	return b.shelf.slots[id] != nil
}

// Get returns a tournament with all that was written to it by this node's requests,
// and with all else that is older than maxAge. If the database fails, it returns
// the last that it had, if any, beside the error.
func (b *Book) Get(ctx context.Context, id string, maxAge time.Duration) (*Snapshot, error) {
	s := &b.shelf
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.use(id)
	needed := at.checks + 1
	if at.done.number > at.outdating && time.Since(at.done.begun) < maxAge {
		needed = at.done.number
	}
	for at.done.number < needed {
		if ctx.Err() != nil {
			return at.snapshot, ctx.Err()
		}
		if at.running == nil {
			s.check(ctx, id, at)
			continue
		}
		running := at.running
		s.mu.Unlock()
		select {
		case <-running:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
	return at.snapshot, at.done.err
}

func (s *shelf) use(id string) *slot {
	at := s.slots[id]
	if at == nil {
		at = &slot{weight: slotWeight}
		s.weight += at.weight
		s.slots[id] = at
	}
	s.uses++
	at.lastUse = s.uses
	return at
}

// check lets go of the lock meanwhile.
func (s *shelf) check(ctx context.Context, id string, at *slot) {
	at.checks++
	c, snapshot := check{number: at.checks, begun: time.Now()}, at.snapshot
	at.running = make(chan struct{})
	s.mu.Unlock()
	snapshot, c.err = s.read(ctx, id, snapshot)
	s.mu.Lock()
	close(at.running)
	at.snapshot, at.done, at.running = snapshot, c, nil
	if s.slots[id] == at {
		s.weigh(at)
	}
}

func (s *shelf) read(ctx context.Context, id string, had *Snapshot) (*Snapshot, error) {
	// Others may be waiting for it, so it does not end with its caller.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
	defer cancel()
	known := 0
	if had != nil {
		known = had.Revision
	}
	revision, state, err := s.store.TournamentState(ctx, id, known)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, ErrNotFound
	case err != nil, revision == known:
		return had, err
	}
	e, err := s.last.read(state, revision)
	if err != nil {
		return nil, err
	}
	return newSnapshot(e), nil
}

// weigh makes room by dropping those that were used longest ago.
func (s *shelf) weigh(at *slot) {
	weight := slotWeight
	if at.snapshot != nil {
		weight += len(at.snapshot.Public.Entrants) + len(at.snapshot.Public.Matches)
	}
	s.weight, at.weight = s.weight+weight-at.weight, weight
	for s.weight > maxWeight {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(s.slots)), func(a, b string) int { return s.slots[a].lastUse - s.slots[b].lastUse })
		s.weight -= s.slots[oldest].weight
		delete(s.slots, oldest)
	}
}

// outdate notes a write.
func (s *shelf) outdate(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := s.slots[id]; at != nil {
		at.outdating = at.checks
	}
}
