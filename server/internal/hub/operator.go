package hub

import (
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// Close closes one of this node's rooms for the operator. The channel is closed
// once the store knows.
func (h *Hub) Close(code string) (stored <-chan struct{}, err error) {
	err = ErrNoRoom
	if r := h.find(RoomName{Code: code}); r != nil {
		r.do(func(out *room.Output) {
			r.shut(out, proto.Refuse(proto.CodeRoomClosed, "room_closed_by_operator", "The server's operator has closed this room."))
			stored, err = r.forgotten, nil
		})
	}
	return stored, err
}
