package hub

import (
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// maxBacklog bytes of results may wait for a store that is failing: some ten
	// thousand duels. Later ones are dropped.
	maxBacklog = 64 << 20
	playerSize = 1 << 10 // counted for each player in a result, beside their track
)

// A backlog counts the results that are not in the store yet.
type backlog struct {
	metrics *metrics.Metrics

	mu      sync.Mutex
	size    int
	results int
	movedAt time.Time // when the first came, or some were last written
}

func outcomeSize(o *room.Outcome) int { return playerSize*len(o.Score) + len(uuid.Nil)*len(o.Rounds) }

func recordSize(record *room.Record) int {
	size := playerSize * len(record.Result.Standings)
	for _, t := range record.Tracks {
		size += len(t)
	}
	return size
}

// admit reports whether there is room for one more result.
func (b *backlog) admit(size int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.size+size > maxBacklog {
		b.metrics.ResultsDropped.Inc()
		return false
	}
	if b.results == 0 {
		b.movedAt = time.Now()
	}
	b.size += size
	b.results++
	b.metrics.ResultsWaiting.Inc()
	return true
}

func (b *backlog) release(results, size int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.remove(results, size)
	b.movedAt = time.Now()
}

func (b *backlog) remove(results, size int) {
	b.size -= size
	b.results -= results
	b.metrics.ResultsWaiting.Sub(float64(results))
}

// supersede adds an admitted outcome to those that wait. It takes the place of an
// earlier revision, so that a host who corrects a score all day queues one.
func (b *backlog) supersede(waiting []store.Outcome, o store.Outcome) []store.Outcome {
	i := slices.IndexFunc(waiting, func(w store.Outcome) bool { return w.ID == o.ID })
	if i < 0 {
		return append(waiting, o)
	}
	old := waiting[i]
	o.Public = o.Public && old.Public
	o.Readers = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Readers, o.Readers))))
	waiting[i] = o
	b.mu.Lock()
	defer b.mu.Unlock()
	b.remove(1, outcomeSize(&old.Outcome))
	return waiting
}

// stuck reports whether results have waited for most of a hold.
func (b *backlog) stuck() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.results > 0 && time.Since(b.movedAt) > maxHold*time.Second/engine.TickRate/2
}

func (b *backlog) count() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.results
}
