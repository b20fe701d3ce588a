package hub

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/text"
)

const maxPassword = 128

// CheckPassword returns a *proto.Error for a password that is too long.
func CheckPassword(password string) error {
	if len(password) > maxPassword {
		return proto.Refuse(proto.CodeBadMessage, "password_too_long", "A password can be at most {max} bytes.", "max", maxPassword)
	}
	return nil
}

// An Outlet takes what a member is sent, as a socket does. It must not wait.
type Outlet interface {
	Send(data []byte, frame bool)
	Close(code int, why *proto.Error)
}

// A Member is one socket's place in a room.
type Member struct {
	room   *Room
	conn   room.Conn
	outlet Outlet
	from   netip.Addr
}

// Handle carries out a message. An error is a *proto.Error.
func (m *Member) Handle(msg any) (err error) {
	r := m.room
	switch msg := msg.(type) {
	case *proto.Say:
		if msg.Text, err = text.Chat(msg.Text); err != nil {
			return err
		}
		// Chat reaches watch links, which must not learn the code.
		msg.Text = secret.HideCode(msg.Text, r.code)
	case *proto.SetTitle:
		if msg.Title, err = text.Title(msg.Title); err != nil {
			return err
		}
		msg.Title = secret.HideCode(msg.Title, r.code)
	case *proto.Access:
		return m.access(msg)
	case *proto.AddBot:
		return m.addBots(msg)
	}
	r.do(func(out *room.Output) { err = r.state.Handle(out, m.conn, msg) })
	return err
}

func (m *Member) isHost() (host bool) {
	m.room.do(func(*room.Output) { host = m.room.state.IsHost(m.conn) })
	return host
}

func (m *Member) access(msg *proto.Access) (err error) {
	r := m.room
	var password *secret.Password
	if msg.Password != nil && m.isHost() {
		if err := cmp.Or(CheckPassword(*msg.Password), r.hub.limits.Spend(m.from, limit.Costly)); err != nil {
			return err
		}
		password = secret.HashPassword(*msg.Password)
	} else {
		msg.Password = nil
	}
	r.do(func(out *room.Output) {
		if err = r.state.Handle(out, m.conn, msg); err != nil || !r.state.IsHost(m.conn) {
			return
		}
		if msg.Password != nil {
			r.locks.Password = password
		}
		if msg.NewWatchKey {
			r.hub.rekey(r, secret.NewKey())
			r.state.SetWatchKey(out, r.locks.Watch)
		}
		r.noteListing()
		r.hub.keeper.hurry(r) // other nodes go by what is stored
	})
	return err
}

func (m *Member) addBots(msg *proto.AddBot) (err error) {
	r := m.room
	r.do(func(out *room.Output) {
		if r.state.IsHost(m.conn) {
			n := min(max(msg.Count, 1), r.state.Census().FreeSeats)
			if err = r.hub.limits.Take(r.creator, limit.Bots, n); err != nil {
				return
			}
			r.bots += n
		}
		err = r.state.Handle(out, m.conn, msg)
		r.countBots()
	})
	return err
}

// SetPing records the socket's round-trip time.
func (m *Member) SetPing(d time.Duration) {
	m.room.do(func(*room.Output) { m.room.state.SetPing(m.conn, int(d.Milliseconds())) })
}

// Disconnect notes that the socket has closed.
func (m *Member) Disconnect() {
	r := m.room
	r.do(func(out *room.Output) {
		delete(r.members, m.conn)
		r.state.Disconnect(out, m.conn)
	})
}
