package room

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
)

// A Mirror shows a room to a crowd of watchers, whom the room itself does not know.
// It is fed with what one [Entry.Delegate] is sent, so it can run apart from the room,
// or on another machine. Like a Room it is a pure state machine. The zero value is
// ready to use.
//
// The frame that most watchers get is put out first to Conn 0, for a caller who
// has to encode it further. Their Sends then have the very same Data.
type Mirror struct {
	cast     cast.Mirror
	watchers map[Conn]*cast.Viewer
	you      []byte
	barred   []string // addresses
	refusal  *proto.Error

	ticks int // its own count
	clock int // the room's, as near as is known
	timed bool
}

// Show takes in what the delegate was sent. After an error the mirror is of no more use.
func (m *Mirror) Show(out *Output, data []byte, frame bool) error {
	if frame {
		return m.cast.Apply(data)
	}
	msg, err := proto.DecodeServer(data)
	if err != nil && !errors.Is(err, proto.ErrUnknownType) {
		return err
	}
	data = slices.Clone(data)
	switch msg := msg.(type) {
	case *proto.Welcome:
		return nil
	case *proto.Error:
		m.refusal = msg
		return nil
	case *proto.Pong:
		return m.setClock(msg)
	case *proto.You:
		m.you = data
	case nil: // if it is not for the mirror, it is from a newer room, for newer clients
		var b barring
		if json.Unmarshal(data, &b) == nil && b.Type == barringType {
			m.barred = b.Addresses
			return nil
		}
	}
	return m.cast.Show(out.sink(), m.clock, msg, data)
}

// setClock moves the clock only as far as a pong proves it wrong, so a slow one does no harm.
func (m *Mirror) setClock(pong *proto.Pong) error {
	var asked report
	err := json.Unmarshal(pong.ID, &asked)
	m.clock, m.timed = min(max(m.clock, pong.Clock), pong.Clock+m.ticks-asked.At), true
	return err
}

// Ready reports whether the mirror has been shown enough to let watchers in.
func (m *Mirror) Ready() bool { return m.timed && m.cast.Ready() }

// Refusal returns the last error that the delegate was sent, or nil.
func (m *Mirror) Refusal() *proto.Error { return m.refusal }

// Tick advances the mirror by a sixtieth of a second. If it returns a message, the
// delegate must send that to the room.
func (m *Mirror) Tick(out *Output) (toRoom any) {
	if m.ticks%second == 0 {
		id, _ := json.Marshal(report{m.ticks, len(m.watchers)}) // plain data
		toRoom = &proto.Ping{ID: id}
	}
	m.cast.Frames(out.sink(), m.clock, false)
	m.ticks++
	m.clock++
	return toRoom
}

// Join lets a watcher into a mirror that is ready. An error is a *proto.Error.
func (m *Mirror) Join(out *Output, e Entry) error {
	if slices.Contains(m.barred, e.Address) {
		return errBanned
	}
	if m.watchers == nil {
		m.watchers = map[Conn]*cast.Viewer{}
	}
	out.send(e.Conn, proto.Encode(&proto.Welcome{ID: e.ID, Role: proto.RoleSpectator}))
	out.send(e.Conn, m.you)
	m.watchers[e.Conn] = m.cast.Admit(out.sink(), m.clock, uint64(e.Conn))
	return nil
}

// Handle is [Room.Handle].
func (m *Mirror) Handle(out *Output, from Conn, msg any) error {
	v := m.watchers[from]
	if v == nil {
		return nil
	}
	switch msg := msg.(type) {
	case *proto.Input:
	case *proto.Ping:
		out.send(from, proto.Encode(&proto.Pong{ID: msg.ID, Tick: m.cast.Tick(m.clock), Clock: m.clock}))
	case *proto.Focus:
		return m.cast.Focus(v, msg.Seats)
	case *proto.Leave:
		m.Disconnect(from)
		out.close(from, proto.CloseLeft, nil)
	case *proto.Join:
		return errJoinedAlready
	default:
		return errOnlyWatches
	}
	return nil
}

// Disconnect notes that a socket has closed. An unknown one changes nothing.
func (m *Mirror) Disconnect(conn Conn) {
	if v := m.watchers[conn]; v != nil {
		m.cast.Remove(v)
		delete(m.watchers, conn)
	}
}
