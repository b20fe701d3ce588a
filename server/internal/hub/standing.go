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

// Renew is [room.Room.Renew], if that room is on this node.
func (h *Hub) Renew(as proto.StandingRoom) {
	if r := h.find(RoomName{Code: as.Code}); r != nil {
		r.do(func(out *room.Output) { r.state.Renew(out, as.Settings) })
	}
}
