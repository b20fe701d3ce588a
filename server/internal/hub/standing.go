package hub

import (
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// Standing returns the codes of this node's rooms that stay open.
func (h *Hub) Standing() (codes []string) {
	for _, r := range h.rooms() {
		r.peek(func() {
			if r.state.Standing() {
				codes = append(codes, r.code)
			}
		})
	}
	return codes
}

// Uphold is [room.Room.Uphold], if that room is on this node.
func (h *Hub) Uphold(as proto.StandingRoom) {
	r := h.find(RoomName{Code: as.Code})
	if r == nil {
		return
	}
	r.do(func(out *room.Output) {
		if r.state.Standing() {
			r.state.Uphold(out, as.Title, as.Settings)
			r.locks.Password = nil
			r.noteListing()
		}
	})
}
