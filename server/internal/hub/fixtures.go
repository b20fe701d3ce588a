package hub

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// A Fixture is one of this node's rooms that is for a tournament's match.
type Fixture struct {
	proto.Fixture
	Progress room.Progress
	room     *Room
}

// Fixtures lists them as they stand.
func (h *Hub) Fixtures() (all []Fixture) {
	h.mu.Lock()
	rooms := slices.Clone(h.fixtures)
	h.mu.Unlock()
	for _, r := range rooms {
		r.do(func(*room.Output) { all = append(all, Fixture{r.fixture, r.state.Progress(), r}) })
	}
	return all
}

// Direct passes on what the tournament asks, and the digests of the seats' keys as they are now.
func (f Fixture) Direct(d room.Direction, seats []secret.Digest) {
	r := f.room
	r.do(func(*room.Output) {
		r.state.Direct(d)
		if !slices.Equal(seats, r.locks.Seats) {
			r.locks.Seats, r.unsaved.stale = seats, true
		}
	})
}

// Close ends the room's match, if it is not over, and then the room.
func (f Fixture) Close(why *proto.Error) {
	f.room.do(func(out *room.Output) { f.room.shut(out, why) })
}

func (r *Room) hasFixture() bool { return r.fixture != proto.Fixture{} }
