package hub

import (
	"slices"

	"github.com/rowfall/rowfall/room"
)

// Rename has this node's rooms show players, by id, under new names.
func (h *Hub) Rename(names map[string]string) {
	if len(names) == 0 {
		return
	}
	for _, r := range h.rooms() {
		r.do(func(*room.Output) {
			for id, name := range names {
				r.state.Rename(id, name)
				if i := slices.Index(r.locks.contestants(), id); i >= 0 {
					r.locks.Rated[i].Name = name
				}
			}
		})
	}
}

// Hosts reports whether a player is in one of this node's rooms.
func (h *Hub) Hosts(player string) bool {
	return slices.ContainsFunc(h.rooms(), func(r *Room) (has bool) {
		r.do(func(*room.Output) { has = r.state.Has(player) })
		return has
	})
}

// Testify is [room.Room.Testify] for one of this node's rooms, which only its members are told of.
func (h *Hub) Testify(code, reporter, player string) (t *room.Testimony, err error) {
	if r := h.find(RoomName{Code: code}); r != nil {
		r.do(func(*room.Output) { t = r.state.Testify(reporter, player) })
	}
	if t == nil {
		return nil, ErrNoRoom
	}
	return t, nil
}
