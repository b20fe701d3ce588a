package hub

import (
	"cmp"
	"context"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/identity"
)

const maxListed = 100

// Public lists the public rooms: the standing ones first, then those with a free seat, then the fuller.
func (h *Hub) Public(ctx context.Context) ([]proto.Listing, error) {
	list, err := h.listings(ctx)
	free := func(l proto.Listing) int { return min(l.Seats-l.Players, 1) }
	slices.SortFunc(list, func(a, b proto.Listing) int {
		switch {
		case a.Standing && !b.Standing:
			return -1
		case b.Standing && !a.Standing:
			return 1
		}
		return cmp.Or(free(b)-free(a), b.Players-a.Players, cmp.Compare(a.Code, b.Code))
	})
	return list[:min(len(list), maxListed)], err
}

func (h *Hub) listings(ctx context.Context) ([]proto.Listing, error) {
	list := []proto.Listing{}
	if h.keeper.store.Shared() {
		rooms, err := h.keeper.store.Rooms(ctx, false)
		for _, r := range rooms {
			list = append(list, r.Listing)
		}
		return list, err
	}
	for _, r := range h.rooms() {
		if !r.listed.Load() {
			continue
		}
		r.do(func(*room.Output) {
			if l, listed := r.state.Listing(); listed {
				l.Code = r.code
				list = append(list, l)
			}
		})
	}
	return list, nil
}

// Listing returns a room of any node, public or not.
func (h *Hub) Listing(ctx context.Context, name RoomName) (l proto.Listing, err error) {
	r := h.find(name)
	if r == nil {
		return h.keeper.store.Listing(ctx, name.Stored())
	}
	err = ErrNoRoom
	r.do(func(*room.Output) { l, _ = r.state.Listing(); err = nil })
	return l, err
}

// Match returns a room's match to the holder of its host key. It names no result
// that is not stored: while one waits, the match is as it was last saved.
func (h *Hub) Match(ctx context.Context, code string, who identity.Principal) (match proto.Match, err error) {
	r := h.find(RoomName{Code: code})
	var held *hold
	look := func() error {
		err := error(ErrNoRoom)
		if r != nil {
			r.do(func(*room.Output) {
				err = errHostKey
				if r.locks.Host.Matches(who.Key) {
					match, held, err = r.storedMatch(), r.hold, nil
				}
			})
		}
		return err
	}
	if err := h.guess(who.From, look); err != nil || held == nil {
		return match, err
	}
	select { // most are stored in a moment
	case <-held.over:
	case <-ctx.Done():
	}
	err = look()
	return match, err
}
