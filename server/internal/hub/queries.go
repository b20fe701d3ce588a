package hub

import (
	"cmp"
	"context"
	"net/netip"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

const maxListed = 100

// Public lists the public rooms: those with a free seat first, then the fuller.
func (h *Hub) Public(ctx context.Context) ([]proto.Listing, error) {
	list, err := h.listings(ctx)
	free := func(l proto.Listing) int { return min(l.Seats-l.Players, 1) }
	slices.SortFunc(list, func(a, b proto.Listing) int {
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

// Match returns a room's match to the holder of its host key.
func (h *Hub) Match(ctx context.Context, code, hostKey string, from netip.Addr) (match proto.Match, err error) {
	var held *hold
	err = h.guess(from, func() error {
		r, err := h.find(Door{Code: code}), error(ErrNoRoom)
		if r != nil {
			r.do(func(*room.Output) {
				if err = errHostKey; r.locks.Host.Matches(hostKey) {
					match, err = r.state.Match(), nil
					match.Code, held = r.code, r.unsaved.hold
				}
			})
		}
		return err
	})
	if held != nil {
		select { // so that the rounds that it names can be fetched
		case <-held.over:
		case <-ctx.Done():
		}
	}
	return match, err
}
