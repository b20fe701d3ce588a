package hub

import "github.com/rowfall/rowfall/room"

// An Occupancy is that of one of this node's rooms. It has the code only if
// anybody may come in, and the watch key only if anybody may watch.
type Occupancy struct {
	room.Occupancy
	Code, WatchKey string
}

// Occupancies lists the rooms that have somebody in them.
func (h *Hub) Occupancies() (all []Occupancy) {
	for _, r := range h.rooms() {
		r.peek(func() {
			o := Occupancy{Occupancy: r.state.Occupancy()}
			if o.Open {
				o.Code = r.code
			}
			if o.Shown {
				o.WatchKey = r.locks.Watch
			}
			if len(o.People) > 0 {
				all = append(all, o)
			}
		})
	}
	return all
}

// peek is do for an f that only reads, and leaves an idle room asleep.
func (r *Room) peek(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != nil {
		defer r.closeOnPanic()
		f()
	}
}
