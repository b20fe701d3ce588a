package hub

import (
	"sync"

	"github.com/google/uuid"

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

	mu   sync.Mutex
	size int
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
	b.size += size
	b.metrics.ResultsWaiting.Inc()
	return true
}

func (b *backlog) release(results, size int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.size -= size
	b.metrics.ResultsWaiting.Sub(float64(results))
}
