package hub

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// Each lane is saved in turn, so the work comes in small pieces.
	saveEvery   = time.Second
	saveTimeout = 3 * time.Second
	retryAfter  = 500 * time.Millisecond

	// maxUnsaved bytes of results may wait for a store that is failing: some ten
	// thousand duels. Later ones are dropped.
	maxUnsaved = 64 << 20
	recordSize = 1 << 10 // counted for each player, beside their track
)

// A keeper writes the rooms to the store, behind the tick. If the store fails,
// play goes on and the keeper tries again.
type keeper struct {
	hub   *Hub
	store *store.Store
	node  string
	wake  chan struct{}

	mu      sync.Mutex
	urgent  map[*Room]struct{} // they have a result or have closed
	pending int                // bytes of results

	// These belong to the goroutine that flushes.
	unwritten map[*Room]*results
	failing   bool
}

type results struct {
	rounds   []store.Round
	verdicts []store.Verdict
	size     int
}

func sizeOf(record *room.Record) int {
	size := recordSize * len(record.Result.Standings)
	for _, t := range record.Tracks {
		size += len(t)
	}
	return size
}

// reserve makes room in the queue for a record, if there is any.
func (k *keeper) reserve(record *room.Record) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.pending+sizeOf(record) > maxUnsaved {
		k.hub.metrics.ResultsDropped.Inc()
		k.hub.log.Error("a result was dropped, as too many are waiting for the database", "round", record.Result.Round)
		return false
	}
	k.pending += sizeOf(record)
	k.hub.metrics.ResultsWaiting.Inc()
	return true
}

func (k *keeper) hurry(r *Room) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.urgent[r] = struct{}{}
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// withUrgent returns the given rooms and the urgent ones, each once.
func (k *keeper) withUrgent(rooms []*Room) []*Room {
	k.mu.Lock()
	defer k.mu.Unlock()
	for r := range k.unwritten {
		k.urgent[r] = struct{}{}
	}
	for _, r := range rooms {
		delete(k.urgent, r)
	}
	defer clear(k.urgent)
	return slices.AppendSeq(slices.Clone(rooms), maps.Keys(k.urgent))
}

func (k *keeper) run(ctx context.Context) {
	turns := time.NewTicker(saveEvery / laneCount)
	defer turns.Stop()
	for lane := 0; ; {
		var rooms []*Room
		select {
		case <-turns.C:
			lane = (lane + 1) % laneCount
			rooms = k.hub.lanes[lane].list()
		case <-k.wake:
		case <-ctx.Done():
			return
		}
		if k.flush(ctx, k.withUrgent(rooms), false) != nil {
			select {
			case <-time.After(retryAfter):
			case <-ctx.Done():
			}
		}
	}
}

// flush writes the rooms in one transaction. With release, it also gives them up.
func (k *keeper) flush(ctx context.Context, rooms []*Room, release bool) error {
	var saves []store.Save
	var written []*Room
	for _, r := range rooms {
		if save, ok := k.gather(r, release); ok {
			saves, written = append(saves, save), append(written, r)
		}
	}
	if len(saves) == 0 {
		return nil
	}
	start := time.Now()
	attempt, cancel := context.WithTimeout(ctx, saveTimeout)
	defer cancel()
	lost, err := k.store.Save(attempt, k.node, saves)
	if ctx.Err() == nil {
		k.report(err, time.Since(start))
	}
	for i, r := range written {
		switch {
		case err != nil:
			r.distrust()
			if saves[i].Closed && k.unwritten[r] == nil && !saves[i].New {
				k.unwritten[r] = &results{} // it is on no lane, and must be tried again
			}
			continue
		case slices.Contains(lost, i):
			r.abandon()
		default:
			r.saved()
		}
		k.forget(r)
	}
	return err
}

// gather adds what is new to the results that a room still has to write.
func (k *keeper) gather(r *Room, release bool) (store.Save, bool) {
	save, records, ok := r.collect(release)
	u := k.unwritten[r]
	if u == nil && len(records)+len(save.Verdicts) == 0 {
		return save, ok
	}
	if u == nil {
		u = &results{}
		k.unwritten[r] = u
	}
	for _, record := range records {
		u.rounds, u.size = append(u.rounds, store.NewRound(record)), u.size+sizeOf(&record)
	}
	u.verdicts = append(u.verdicts, save.Verdicts...)
	save.Rounds, save.Verdicts = u.rounds, u.verdicts
	return save, ok
}

func (k *keeper) forget(r *Room) {
	if u := k.unwritten[r]; u != nil {
		delete(k.unwritten, r)
		k.hub.metrics.ResultsWaiting.Sub(float64(len(u.rounds)))
		k.mu.Lock()
		defer k.mu.Unlock()
		k.pending -= u.size
	}
}

// report logs when the store starts and stops failing, and not each try between.
func (k *keeper) report(err error, took time.Duration) {
	m := k.hub.metrics
	m.SaveTime.Observe(took.Seconds())
	switch {
	case err != nil:
		m.SaveErrors.Inc()
		m.StoreUp.Set(0)
		if !k.failing {
			k.hub.log.Error("the database cannot be written to; play goes on, and results wait for it", "error", err)
		}
	case k.failing:
		m.StoreUp.Set(1)
		k.hub.log.Info("the database can be written to again")
	}
	k.failing = err != nil
}
