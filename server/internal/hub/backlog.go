package hub

import (
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/metrics"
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
	b.size -= size
	b.results -= results
	b.movedAt = time.Now()
	b.metrics.ResultsWaiting.Sub(float64(results))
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
