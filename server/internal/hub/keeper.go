package hub

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// Each lane is saved in turn, so the work comes in small pieces.
	saveEvery  = time.Second
	retryAfter = 500 * time.Millisecond

	// batchRooms is the most rooms in one transaction. Its time limit grows with
	// its results, or what piled up in an outage could never be written.
	batchRooms    = 200
	saveTimeout   = 3 * time.Second
	timePerResult = 20 * time.Millisecond
)

// A keeper writes the rooms to the store, behind the tick. If the store fails,
// play goes on and the keeper tries again.
type keeper struct {
	hub     *Hub
	store   *store.Store
	node    string
	wake    chan struct{}
	backlog backlog
	outage  outage.Watch
	note    lossNote

	mu     sync.Mutex
	urgent map[*Room]struct{} // they cannot wait for their lane's turn
	closed map[*Room]struct{} // they are on no lane, and the store does not know yet

	// These belong to the goroutine that flushes.
	unwritten map[*Room]*results
	saves     []store.Save // kept for its space
}

type results struct {
	rounds   []store.Round
	outcomes []store.Outcome
	size     int // of the rounds, as the backlog counts it
	epoch    int64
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

func (k *keeper) noteClosed(r *Room) {
	k.mu.Lock()
	k.closed[r] = struct{}{}
	k.mu.Unlock()
	k.hurry(r)
}

// closing reports whether a room has closed, and still has to write its last.
func (k *keeper) closing(code string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for r := range k.closed {
		if r.code == code {
			return true
		}
	}
	return false
}

// withUrgent returns the given rooms and the urgent ones, each once.
func (k *keeper) withUrgent(rooms []*Room) []*Room {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.Copy(k.urgent, k.closed)
	for r := range k.unwritten {
		k.urgent[r] = struct{}{}
	}
	for _, r := range rooms {
		delete(k.urgent, r)
	}
	defer clear(k.urgent)
	return append(slices.Collect(maps.Keys(k.urgent)), rooms...)
}

func (k *keeper) run(ctx context.Context) {
	const turnEvery = saveEvery / laneCount
	start, turns := time.Now(), time.NewTicker(turnEvery)
	defer turns.Stop()
	for turn := 0; ; {
		select {
		case <-turns.C:
		case <-k.wake:
		case <-ctx.Done():
			return
		}
		// Turns that passed during a slow write are made up for together.
		var rooms []*Room
		due := int(time.Since(start) / turnEvery)
		for turn = max(turn, due-laneCount); turn < due; turn++ {
			if turn%laneCount == 0 {
				k.probe(ctx)
			}
			rooms = append(rooms, k.hub.lanes[turn%laneCount].list()...)
		}
		if k.flush(ctx, k.withUrgent(rooms), false) != nil {
			awaitRetry(ctx)
		}
	}
}

// probe keeps what is known of the store true while no room has anything to write.
func (k *keeper) probe(ctx context.Context) {
	idle := k.outage.Cause() != nil && len(k.unwritten) == 0 && !slices.ContainsFunc(k.hub.rooms(), (*Room).awaitsWrite)
	if idle || k.store.Misplaced() != nil {
		_, _ = k.write(ctx, nil) // it reports what it finds
	}
}

// awaitRetry returns false if ctx ends first.
func awaitRetry(ctx context.Context) bool {
	select {
	case <-time.After(retryAfter):
		return true
	case <-ctx.Done():
		return false
	}
}

// flush writes the rooms. With release, it also gives them up.
func (k *keeper) flush(ctx context.Context, rooms []*Room, release bool) (err error) {
	for batch := range slices.Chunk(rooms, batchRooms) {
		saves, written := k.saves[:0], make([]*Room, 0, len(batch))
		for _, r := range batch {
			if save, ok := k.gather(r, release); ok {
				saves, written = append(saves, save), append(written, r)
			}
		}
		var lost []int
		if err == nil && len(saves) > 0 {
			lost, err = k.write(ctx, saves)
		}
		for i, r := range written {
			switch {
			case slices.Contains(lost, i) && err == nil:
				r.abandon()
			case err == nil:
				r.saved(k.wakeReaders(saves[i].Outcomes))
			case saves[i].New && saves[i].Closed && k.unwritten[r] == nil:
				// It came and went within the outage, and left nothing to write.
			default:
				r.failed()
				continue
			}
			k.forget(r, saves[i].Closed)
		}
		clear(saves)
		k.saves = saves
	}
	k.note.update(k.unwritten, err == nil)
	return err
}

// wakeReaders returns nil if none of the outcomes has a reader.
func (k *keeper) wakeReaders(stored []store.Outcome) (read <-chan struct{}) {
	if slices.ContainsFunc(stored, func(o store.Outcome) bool { return len(o.Readers) > 0 }) {
		return k.hub.ledger.Wake()
	}
	return nil
}

func (k *keeper) write(ctx context.Context, saves []store.Save) (lost []int, err error) {
	start, limit := time.Now(), saveTimeout
	for _, save := range saves {
		limit += time.Duration(len(save.Rounds)+len(save.Outcomes)) * timePerResult
	}
	attempt, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if lost, err = k.store.Save(attempt, k.node, saves); ctx.Err() == nil {
		k.report(err, time.Since(start))
	}
	return lost, err
}

// gather adds what is new to the results that a room still has to write.
func (k *keeper) gather(r *Room, release bool) (store.Save, bool) {
	save, records, ok := r.collect(release)
	u := k.unwritten[r]
	if u == nil && len(records)+len(save.Outcomes) == 0 {
		return save, ok
	}
	if u == nil {
		u = &results{epoch: save.Epoch}
		k.unwritten[r] = u
	}
	for _, record := range records {
		u.rounds = append(u.rounds, store.NewRound(record))
		u.size += recordSize(&record)
	}
	for _, o := range save.Outcomes {
		u.outcomes = k.backlog.supersede(u.outcomes, o)
	}
	save.Rounds, save.Outcomes = u.rounds, u.outcomes
	return save, ok
}

func (k *keeper) forget(r *Room, closed bool) {
	if u := k.unwritten[r]; u != nil {
		delete(k.unwritten, r)
		for i := range u.outcomes {
			u.size += outcomeSize(&u.outcomes[i].Outcome)
		}
		k.backlog.release(len(u.rounds)+len(u.outcomes), u.size)
	}
	if closed {
		k.mu.Lock()
		defer k.mu.Unlock()
		if _, closing := k.closed[r]; closing { // and not merely given up
			delete(k.closed, r)
			close(r.forgotten)
		}
	}
}

func (k *keeper) report(err error, took time.Duration) {
	m := k.hub.metrics
	m.SaveTime.Observe(took.Seconds())
	if err != nil {
		m.SaveErrors.Inc()
		m.StoreUp.Set(0)
	} else {
		m.StoreUp.Set(1)
	}
	k.outage.Note(err)
}
