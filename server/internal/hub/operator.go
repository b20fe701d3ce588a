package hub

import (
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// Close closes one of this node's rooms for the operator.
func (h *Hub) Close(code string) (err error) {
	err = ErrNoRoom
	if r := h.find(Door{Code: code}); r != nil {
		r.do(func(*room.Output) {
			r.close(proto.Errorf(proto.CodeRoomClosed, "The server's operator has closed this room."))
			err = nil
		})
	}
	return err
}

// Enforce removes everybody whom the operator's bans now keep out.
func (h *Hub) Enforce() {
	for _, r := range h.rooms() {
		r.do(func(out *room.Output) {
			for conn, m := range r.members {
				if why := h.bans.Check(m.id, m.from); why != nil {
					m.socket.Close(proto.CloseRemoved, why)
					_ = r.state.Handle(out, conn, &proto.Leave{}) // leaving is never refused
				}
			}
		})
	}
}
