package hub

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/room"
)

// recentDeletion is long enough for a room to hear of one across a restart or a takeover.
const recentDeletion = 3 * time.Minute

// FollowDeletions has this node's rooms forget the players who have deleted
// their data lately, on any node.
func (h *Hub) FollowDeletions(ctx context.Context) error {
	recent, err := h.keeper.store.DeletedWithin(ctx, recentDeletion)
	if err != nil {
		return err
	}
	h.mu.Lock()
	heard := h.deleted
	h.deleted = recent
	h.mu.Unlock()
	news := slices.DeleteFunc(slices.Clone(recent), func(id string) bool { return slices.Contains(heard, id) })
	if len(news) > 0 {
		for _, r := range h.rooms() {
			r.forget(news)
		}
	}
	return nil
}

func (h *Hub) recentlyDeleted() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.deleted
}

func (r *Room) forget(players []string) {
	r.do(func(*room.Output) {
		for _, id := range players {
			r.state.Forget(id)
			if i := slices.Index(r.locks.contestants(), id); i >= 0 {
				r.locks.Rated[i].Name = ""
			}
		}
	})
}
