package hub

import (
	"bytes"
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
	fixture proto.Fixture
	lane    *lane
	listed  atomic.Bool  // spares the public list a visit to every private room
	spentAt atomic.Int64 // since when it can make way for a new room, or 0
	// forgotten is closed once the room has closed, and has nothing left to write.
	forgotten chan struct{}

	// idleUntil is the last tick of its lane that can pass it by. Those are made up
	// when it is next used, since on a busy server what costs is fetching it from memory.
	idleUntil atomic.Int64

	mu      sync.Mutex
	ticked  int64      // its lane's count of ticks, as far as the room has had them
	state   *room.Room // nil once it has closed
	locks   locks
	members map[room.Conn]*Member
	bots    int // charged to the creator
	unsaved unsaved
	hold    *hold // nil unless a result waits for the store
}

// locks are what a room's secrets are checked against.
type locks struct {
	Host     secret.Digest    `json:"host"`
	Seats    []secret.Digest  `json:"seats,omitempty"`
	Watch    string           `json:"watch"` // kept whole, as members are shown it
	Password *secret.Password `json:"password,omitempty"`
	// Rated says, by seat, whose rating is at stake. A node of the first release
	// looks for it here, when it takes the room over during an upgrade.
	Rated []contestant `json:"rated,omitempty"`
}

type contestant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (l *locks) contestants() (ids []string) {
	for _, c := range l.Rated {
		ids = append(ids, c.ID)
	}
	return ids
}

func newRoom(h *Hub, code string, state *room.Room, l locks, creator netip.Addr) *Room {
	r := &Room{
		hub: h, code: code, state: state, locks: l, creator: creator, fixture: state.Fixture(),
		members: map[room.Conn]*Member{}, forgotten: make(chan struct{}),
		unsaved: unsaved{stale: true, stored: new(state.Match())},
	}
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
	if r.state == nil {
		return
	}
	defer r.closeOnPanic()
	r.catchUp()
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
		r.close(proto.Refuse(proto.CodeInternal, "room_crashed", "This room ran into an error on the server and had to close. Sorry!"))
	}
}

func (r *Room) dispatch(out *room.Output) {
	if r.state == nil {
		return
	}
	if len(out.Records)+len(out.Outcomes) > 0 {
		r.noteResults(out)
	}
	if r.hold != nil {
		r.hold.add(out.Sends)
	} else {
		r.send(out.Sends)
	}
	for i := range out.Turns {
		r.hub.submit(r, &out.Turns[i])
	}
	if out.Garbage > 0 {
		r.hub.metrics.Garbage.Add(float64(out.Garbage))
	}
}

func (r *Room) send(sends []room.Send) {
	var kept []byte // most of a crowd are sent the same
	for _, send := range sends {
		m := r.members[send.To]
		if m == nil {
			continue
		}
		if s, paced := m.outlet.(*socket.Socket); paced && send.Unhurried {
			if !bytes.Equal(kept, send.Data) {
				kept = bytes.Clone(send.Data)
			}
			r.hub.pacer.Send(s, kept, send.Frame)
		} else if send.Data != nil {
			m.outlet.Send(send.Data, send.Frame)
		}
		if send.Close != 0 {
			m.outlet.Close(send.Close, nil)
		}
	}
}

// catchUp makes up the ticks that have passed the room by, and ends its idling.
func (r *Room) catchUp() {
	if until := r.idleUntil.Swap(0); until != 0 {
		for last := min(until, r.lane.ticks.Load()); r.ticked < last; r.ticked++ {
			r.state.Tick(nil) // it puts nothing out
		}
	}
}

// tickTo runs the room up to a tick of its lane.
func (r *Room) tickTo(tick int64) {
	if tick <= r.idleUntil.Load() {
		return
	}
	r.do(func(out *room.Output) {
		for ; r.ticked < tick && r.state != nil; r.ticked++ {
			r.tick(out)
		}
		if r.state != nil && r.hold == nil {
			r.idleUntil.Store(tick + int64(r.state.Idle()))
		}
	})
}

func (r *Room) tick(out *room.Output) {
	if r.state.NeedsSeed() {
		var seed engine.Seed
		_, _ = rand.Read(seed[:]) // it never fails
		r.state.Seed(uuid.New(), seed)
	}
	if r.hold != nil {
		r.tickHold()
	}
	r.state.Tick(out)
	if r.bots > 0 {
		r.countBots()
	}
	r.noteSpent()
	if r.state.Expired() {
		r.shut(out, proto.Refuse(proto.CodeRoomClosed, "room_expired", "The room has closed, as its players did not come or have left."))
	}
}

// countBots brings what the creator is charged in line with the bots there are.
func (r *Room) countBots() {
	if bots := r.state.Census().Bots; bots != r.bots {
		r.hub.limits.Adjust(r.creator, limit.Bots, bots-r.bots)
		r.bots = bots
	}
}

// shut ends the room's match, and then the room. It is called with the room's
// lock held, as are close and end.
func (r *Room) shut(out *room.Output, why *proto.Error) {
	r.state.Close(out)
	r.dispatch(out)
	r.close(why)
}

// close ends the room for good.
func (r *Room) close(why *proto.Error) {
	if r.state != nil {
		r.hub.keeper.noteClosed(r)
		r.end(proto.CloseRoomGone, why)
		r.log().Info("room closed", "reason", why.Code)
	}
}

// end takes the room off this node.
func (r *Room) end(closeCode int, why *proto.Error) {
	r.endHold()
	for _, m := range r.members {
		m.outlet.Close(closeCode, why)
	}
	r.state, r.members = nil, nil
	r.hub.remove(r)
	r.hub.limits.Adjust(r.creator, limit.Rooms, -1)
	r.hub.limits.Adjust(r.creator, limit.Bots, -r.bots)
}
