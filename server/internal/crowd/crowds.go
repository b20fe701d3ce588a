// Package crowd shows a room to thousands of watchers, at the cost to that room of
// one. The watchers of a room who are on one node share a mirror of it, which is
// fed through a single delegate, from this node or another.
package crowd

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/socket"
)

// Front is how many watchers a room takes one by one, at the full rate.
const Front = 32

// A Delegate is a crowd's place in its room.
type Delegate interface {
	Handle(msg any) error
	Disconnect()
}

// Crowds holds a node's crowds. It is safe for concurrent use.
type Crowds struct {
	// Subscribe joins the room with a watch key. The delegate outlasts ctx.
	Subscribe func(ctx context.Context, key string, to hub.Outlet) (Delegate, error)
	Pacer     *socket.Pacer
	Metrics   *metrics.Metrics
	Log       *slog.Logger

	size     atomic.Int64
	lastConn atomic.Uint64

	mu sync.Mutex
	// By digest, so that a lookup's time tells nothing of a key.
	counts map[secret.Digest]int
	crowds map[secret.Digest]*crowd
}

// Size returns how many watchers are in the crowds.
func (cs *Crowds) Size() int { return int(cs.size.Load()) }

// Watching returns how many of a room's watchers are on this node or pass through it.
func (cs *Crowds) Watching(key string) int {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return cs.counts[secret.DigestOf(key)]
}

// Count adds n to those, and returns their number. Without a key it counts nobody.
func (cs *Crowds) Count(key string, n int) int {
	if key == "" {
		return 0
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.counts == nil {
		cs.counts = map[secret.Digest]int{}
	}
	room := secret.DigestOf(key)
	cs.counts[room] += n
	if cs.counts[room] == 0 {
		delete(cs.counts, room)
	}
	return cs.counts[room]
}

// hold returns a room's crowd, which runs until it has been released by all.
func (cs *Crowds) hold(key string) *crowd {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.crowds == nil {
		cs.crowds = map[secret.Digest]*crowd{}
	}
	room := secret.DigestOf(key)
	c := cs.crowds[room]
	if c == nil {
		c = startCrowd(cs, key)
		cs.crowds[room] = c
	}
	c.holders++
	return c
}

func (cs *Crowds) release(c *crowd) {
	cs.mu.Lock()
	c.holders--
	last := c.holders == 0
	if last {
		cs.unlist(c)
	}
	cs.mu.Unlock()
	if last {
		c.stop()
		<-c.stopped
	}
}

// unlist lets the next watcher start a new crowd. It is called with the lock held.
func (cs *Crowds) unlist(c *crowd) {
	if room := secret.DigestOf(c.key); cs.crowds[room] == c {
		delete(cs.crowds, room)
	}
}
