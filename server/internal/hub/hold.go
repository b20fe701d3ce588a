package hub

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/room"
)

// maxHold is the most ticks that players wait for their result to be stored.
const maxHold = engine.TickRate

// A hold keeps all that a room says from its members until a result is stored
// and rated, so that nobody is told of a result that a crash could undo.
type hold struct {
	sends []room.Send
	ticks int
	read  <-chan struct{} // set once the result is stored, and closed once it is read
	over  chan struct{}
}

// holdOn holds what the room says until one more result is stored.
func (r *Room) holdOn() {
	if r.hold == nil {
		r.hold = &hold{over: make(chan struct{})}
	}
	r.hold.read = nil
}

func (h *hold) add(sends []room.Send) {
	for _, s := range sends {
		s.Data = slices.Clone(s.Data)
		h.sends = append(h.sends, s)
	}
}

// tickHold lets play go on if the store is slow. After a stall it waits for a
// write to be tried, as the room may be another node's by now.
func (r *Room) tickHold() {
	r.hold.ticks++
	select {
	case <-r.hold.read:
		r.endHold()
	default:
		if u := &r.unsaved; r.hold.ticks >= maxHold && u.stallsTried == r.hub.stalls.Load() {
			r.endHold()
		}
	}
}

func (r *Room) endHold() {
	if h := r.hold; h != nil {
		r.hold = nil
		r.send(h.sends)
		close(h.over)
	}
}
