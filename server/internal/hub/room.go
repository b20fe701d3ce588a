package hub

import (
	"crypto/rand"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/socket"
)

// A Room is a room.Room with all that a pure state machine cannot have.
type Room struct {
	hub     *Hub
	code    string
	creator netip.Addr
	lane    *lane
	listed  atomic.Bool // spares the public list a visit to every private room

	mu      sync.Mutex
	state   *room.Room
	locks   locks
	sockets map[room.Conn]*socket.Socket
	bots    int // charged to the creator
	closed  bool
}

// locks are what a room's secrets are checked against.
type locks struct {
	Host     secret.Digest
	Seats    []secret.Digest
	Watch    string // kept whole, as members are shown it
	Password *secret.Password
}

func newRoom(h *Hub, state *room.Room, l locks, creator netip.Addr) *Room {
	r := &Room{hub: h, state: state, locks: l, creator: creator, sockets: map[room.Conn]*socket.Socket{}}
	r.noteListing()
	return r
}

func (r *Room) noteListing() {
	_, listed := r.state.Listing()
	r.listed.Store(listed)
}

func (r *Room) log() *slog.Logger { return r.hub.log.With("room", r.code) }

var outputs = sync.Pool{New: func() any { return new(room.Output) }}

// do runs f under the room's lock, unless the room has closed, and carries out
// what it put out. A panic closes this room alone.
func (r *Room) do(f func(*room.Output)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	defer r.closeOnPanic()
	out := outputs.Get().(*room.Output)
	f(out)
	r.dispatch(out)
	out.Reset()
	outputs.Put(out)
}

func (r *Room) closeOnPanic() {
	if cause := recover(); cause != nil {
		r.hub.metrics.Panics.Inc()
		r.log().Error("room panicked", "panic", cause, "stack", string(debug.Stack()))
		r.close(proto.Errorf(proto.CodeInternal, "This room ran into an error on the server and had to close. Sorry!"))
	}
}

func (r *Room) dispatch(out *room.Output) {
	for _, send := range out.Sends {
		s := r.sockets[send.To]
		if s == nil {
			continue
		}
		if send.Data != nil {
			s.Send(send.Data, send.Frame)
		}
		if send.Close != 0 {
			s.Close(send.Close, nil)
		}
	}
	for i := range out.Turns {
		r.hub.submit(r, &out.Turns[i])
	}
	for _, record := range out.Records {
		res := &record.Result
		if !res.Void {
			r.hub.metrics.Rounds.Inc()
		}
		r.log().Info("round ended", "round", res.Round, "players", len(res.Standings), "ticks", res.Ticks, "void", res.Void)
	}
	if out.Garbage > 0 {
		r.hub.metrics.Garbage.Add(float64(out.Garbage))
	}
}

func (r *Room) tick() {
	r.do(func(out *room.Output) {
		if r.state.NeedsSeed() {
			var seed engine.Seed
			_, _ = rand.Read(seed[:]) // it never fails
			r.state.Seed(uuid.New(), seed)
		}
		r.state.Tick(out)
		if r.bots > 0 {
			r.countBots()
		}
		if r.state.Expired() {
			r.dispatch(out)
			out.Reset()
			r.close(proto.Errorf(proto.CodeRoomClosed, "The room has closed, as nobody was in it."))
		}
	})
}

// countBots brings what the creator is charged in line with the bots there are.
func (r *Room) countBots() {
	if bots := r.state.Census().Bots; bots != r.bots {
		r.hub.limits.Adjust(r.creator, limit.Bots, bots-r.bots)
		r.bots = bots
	}
}

// close is called with the room's lock held.
func (r *Room) close(why *proto.Error) {
	if r.closed {
		return
	}
	r.closed = true
	for _, s := range r.sockets {
		s.Close(proto.CloseRoomGone, why)
	}
	r.hub.remove(r)
	r.hub.limits.Adjust(r.creator, limit.Rooms, -1)
	r.hub.limits.Adjust(r.creator, limit.Bots, -r.bots)
	r.log().Info("room closed", "reason", why.Code)
}
