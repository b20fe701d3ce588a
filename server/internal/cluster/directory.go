package cluster

import (
	"context"
	"slices"
	"sync"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	maxQueries    = 3 // at once, which leaves a connection for all else
	roomsPerQuery = 250
)

// A directory finds rooms' owners. When a node dies, all its clients ask at once,
// so those who would have to wait for a connection share a query.
type directory struct {
	mu      sync.Mutex
	waiting []*lookup // the plain connections bound them
	queries int
}

type lookup struct {
	name store.RoomName
	done chan struct{}

	owner string
	err   error
}

// Owner returns the node that has a room, which is empty if none has. The error
// for an unknown room is hub.ErrNoRoom.
func (n *Node) Owner(ctx context.Context, at hub.RoomName) (string, error) {
	l := &lookup{name: at.Stored(), done: make(chan struct{})}
	d := &n.directory
	d.mu.Lock()
	d.waiting = append(d.waiting, l)
	if d.queries < maxQueries {
		d.queries++
		go d.answer(n.Store, d.take())
	}
	d.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, route.StoreTimeout)
	defer cancel()
	select {
	case <-l.done:
		return l.owner, l.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// take is called with the lock held. It ends a query's turn if nobody waits. The
// newest go first, as after an outage the oldest have given up.
func (d *directory) take() []*lookup {
	rest := max(len(d.waiting)-roomsPerQuery, 0)
	batch := slices.Clone(d.waiting[rest:])
	d.waiting = slices.Delete(d.waiting, rest, len(d.waiting))
	if len(batch) == 0 {
		d.queries--
	}
	return batch
}

func (d *directory) answer(db *store.Store, batch []*lookup) {
	for len(batch) > 0 {
		var names []store.RoomName
		for _, l := range batch {
			names = append(names, l.name)
		}
		ctx, cancel := context.WithTimeout(context.Background(), route.StoreTimeout)
		owners, err := db.Owners(ctx, names)
		cancel()
		for _, l := range batch {
			var known bool
			l.owner, known = owners[l.name]
			l.err = err
			if err == nil && !known {
				l.err = hub.ErrNoRoom
			}
			close(l.done)
		}
		d.mu.Lock()
		batch = d.take()
		d.mu.Unlock()
	}
}
