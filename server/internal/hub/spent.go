package hub

import (
	"net/netip"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
)

// A spent room stays open for whoever looks in later, but keeps no new one out.
// Were it simply not counted, one address could fill the server with them.

var errMadeWay = proto.Refuse(proto.CodeRoomClosed, "room_made_way", "This room was done with, and has closed to make way for a new one.")

func (r *Room) noteSpent() {
	switch spent, was := r.state.Spent() && !r.state.Standing(), r.spentAt.Load() != 0; {
	case spent && !was:
		r.spentAt.Store(time.Now().UnixNano())
	case was && !spent:
		r.spentAt.Store(0)
	}
}

// takePlace charges an address for a room. At its own limit one of its own spent
// rooms makes way, and at the server's anybody's.
func (h *Hub) takePlace(creator netip.Addr) error {
	err := h.limits.Take(creator, limit.Rooms, 1)
	if err == nil {
		return nil
	}
	ownLimit := limit.IsOwn(err)
	var oldest *Room
	for _, r := range h.rooms() {
		at := r.spentAt.Load()
		if at != 0 && (!ownLimit || limit.Key(r.creator) == limit.Key(creator)) && (oldest == nil || at < oldest.spentAt.Load()) {
			oldest = r
		}
	}
	if oldest == nil {
		return err
	}
	oldest.do(func(out *room.Output) {
		if oldest.state.Spent() {
			oldest.shut(out, errMadeWay)
		}
	})
	return h.limits.Take(creator, limit.Rooms, 1)
}
