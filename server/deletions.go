package server

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/store"
)

// recentDeletion is long enough for a node to hear of one across a restart.
const recentDeletion = 3 * time.Minute

// deletions has open rooms forget the players who delete their data, on any node.
type deletions struct {
	store *store.Store
	hub   *hub.Hub

	mu    sync.Mutex
	heard []string
}

func (d *deletions) follow(ctx context.Context) error {
	recent, err := d.store.DeletedWithin(ctx, recentDeletion)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	news := slices.DeleteFunc(slices.Clone(recent), func(id string) bool { return slices.Contains(d.heard, id) })
	if len(news) > 0 {
		d.hub.Forget(news)
	}
	d.heard = recent
	return nil
}
