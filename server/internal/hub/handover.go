package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A restart and a takeover by another node are one path: a hub releases its
// rooms or dies, and a hub adopts them.

// Adopt takes over one batch of the rooms that were released or, with expired,
// whose owner's lease has run out. It reports whether there may be more.
func (h *Hub) Adopt(ctx context.Context, expired bool) (more bool, err error) {
	saved, err := h.keeper.store.Adopt(ctx, h.keeper.node, expired, batchRooms)
	damages := make([]error, len(saved))
	var restoring errgroup.Group
	restoring.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range saved {
		restoring.Go(func() error {
			damages[i] = h.restore(s)
			return nil
		})
	}
	_ = restoring.Wait() // none fails
	for i, s := range saved {
		if damage := damages[i]; damage != nil {
			h.log.Error("a room could not be restored, and is set aside in the table damaged_rooms", "room", s.Code, "error", damage)
			err = errors.Join(err, h.keeper.store.SetAside(ctx, s))
		}
	}
	if len(saved) > 0 {
		h.log.Info("rooms restored", "rooms", len(saved))
	}
	return len(saved) >= batchRooms, err
}

func (h *Hub) restore(s store.SavedRoom) error {
	var l locks
	if err := json.Unmarshal([]byte(s.Locks), &l); err != nil {
		return err
	}
	state, err := room.Restore(s.Snapshot)
	if err != nil {
		return err
	}
	state.SetContestants(l.contestants())
	disowned := h.keeper.note.disown(state, s.Epoch)
	if old := h.find(RoomName{Code: s.Code}); old != nil {
		old.abandon() // it went to another node meanwhile, and has come back
	}
	// Addresses are not stored, so it counts only against the server's totals.
	r := newRoom(h, s.Code, state, l, netip.Addr{})
	r.unsaved.epoch = s.Epoch
	h.limits.Adjust(r.creator, limit.Rooms, 1)
	r.countBots()
	h.metrics.RoomsRestored.Inc()
	h.add(r)
	r.forget(h.recentlyDeleted())
	if disowned {
		h.keeper.hurry(r)
	}
	return nil
}

// Recheck is for after a time in which this node may have been taken for dead.
// Each room's next save finds out whether it is still this node's.
func (h *Hub) Recheck(ctx context.Context) error {
	for _, r := range h.rooms() {
		r.distrust()
		h.keeper.hurry(r)
	}
	return h.keeper.store.ReleaseExcept(ctx, h.keeper.node, func(code string) bool {
		return h.Has(RoomName{Code: code}) || h.keeper.closing(code)
	})
}

// abandon lets go of a room that another node owns. Its members come back there,
// and hear nothing that was held for them here.
func (r *Room) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil {
		return
	}
	if h := r.hold; h != nil {
		h.sends = nil
	}
	r.log().Warn("room given up, as another node has taken it over")
	r.end(proto.CloseRestart, nil)
}

// Release saves every room for the last time, for the next process or another
// node to adopt. It tries until ctx ends. Call it after Run has returned.
func (h *Hub) Release(ctx context.Context) error {
	for rooms := range slices.Chunk(h.keeper.withUrgent(h.rooms()), batchRooms) {
		for err := h.keeper.flush(ctx, rooms, true); err != nil; err = h.keeper.flush(ctx, rooms, true) {
			if !awaitRetry(ctx) {
				return fmt.Errorf("the rooms could not be saved, and will come back as they were last written; "+
					"%d results of rounds and matches are lost: %w", h.keeper.backlog.count(), err)
			}
		}
	}
	return nil
}
