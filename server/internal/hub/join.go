package hub

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/socket"
)

// The refusals that count as a wrong guess.
var (
	ErrNoRoom   = proto.Refuse(proto.CodeRoomNotFound, "no_room", "There is no such room. Check the code or link: it may have closed.")
	errHostKey  = proto.Refuse(proto.CodeWrongKey, "wrong_host_key", "That is not this room's host key.")
	errSeatKey  = proto.Refuse(proto.CodeWrongKey, "wrong_seat_key", "That is not the key to a seat in this room.")
	errPassword = proto.Refuse(proto.CodeWrongPassword, "wrong_room_password", "That is not this room's password.")
)

// guess runs a check of secrets, unless the address has had too many wrong.
func (h *Hub) guess(from netip.Addr, check func() error) (err error) {
	refusal := h.limits.Judge(from, func() bool {
		err = check()
		return slices.ContainsFunc([]error{ErrNoRoom, errHostKey, errSeatKey, errPassword}, func(e error) bool { return errors.Is(err, e) })
	})
	return cmp.Or(refusal, err)
}

// A Visitor is a socket that wants to join.
type Visitor struct {
	Socket *socket.Socket
	Who    identity.Principal
	Room   RoomName
	// Name returns the name that they get for the one that they want, or a *proto.Error.
	Name func(wanted string) (string, error)
	// Barred, if set, is the refusal for all but a resume or a tournament's entrant, as on a full server.
	Barred error
}

// Join checks a visitor's secrets and lets them in. An error is a *proto.Error.
func (h *Hub) Join(v *Visitor, join *proto.Join) (*Member, error) {
	entry := room.Entry{
		Conn: room.Conn(h.lastConn.Add(1)), ID: v.Who.ID, Sponsor: v.Who.Sponsor, Token: v.Who.Key,
		Address: limit.Key(v.Who.From).String(), Name: join.Name, Role: join.Role, Predicts: join.Predicts, Watcher: v.Room.WatchKey != "",
		RulesVersion: join.RulesVersion, Program: join.Program,
	}
	r := h.find(v.Room)
	var err error
	var l locks
	var member bool
	if r != nil {
		r.do(func(*room.Output) { l, member = r.locks, r.state.Has(entry.ID) })
	}
	check := func() error {
		if r == nil {
			return ErrNoRoom
		}
		return l.open(&entry, join, member)
	}
	switch {
	case member, r != nil && r.hasFixture() && l.seatOf(join.SeatKey) >= 0:
		// A neighbour's wrong guesses must not keep a player from their game.
		err = check()
	case v.Barred != nil:
		err = v.Barred
	default:
		err = h.guess(v.Who.From, check)
	}
	if err != nil {
		return nil, err
	}
	return r.enter(v, entry, member)
}

// seatOf returns the seat that a key opens, or -1.
func (l *locks) seatOf(key string) int {
	return slices.IndexFunc(l.Seats, func(d secret.Digest) bool { return d.Matches(key) })
}

// open notes in e which secrets are right, and refuses one that is wrong. It
// can be slow, so it runs without the room's lock.
func (l *locks) open(e *room.Entry, join *proto.Join, member bool) error {
	if e.Watcher {
		return nil
	}
	if e.HostKey = join.HostKey != ""; e.HostKey && !l.Host.Matches(join.HostKey) {
		return errHostKey
	}
	if join.SeatKey != "" {
		seat := l.seatOf(join.SeatKey)
		if seat < 0 {
			return errSeatKey
		}
		e.Seat = &seat
	}
	if l.Password != nil && join.Password != "" && !member && e.Seat == nil {
		if e.Password = l.Password.Matches(join.Password); !e.Password {
			return errPassword
		}
	}
	return nil
}

func (r *Room) enter(v *Visitor, e room.Entry, member bool) (*Member, error) {
	if named := e.Watcher || e.Seat != nil || member && e.Name == ""; named {
		e.Name = ""
	} else {
		if member {
			e.Name = room.OwnName(e.Name) // with its number it may be too long
		}
		name, err := v.Name(e.Name)
		if err != nil && !member { // a name that has been claimed since must not cost a member their game
			return nil, err
		}
		e.Name = secret.HideCode(name, r.code)
	}
	return r.admit(&Member{room: r, conn: e.Conn, outlet: v.Socket, from: v.Who.From}, e, v.Room)
}

// Subscribe joins a room as the delegate of a crowd. An error is a *proto.Error.
func (h *Hub) Subscribe(watchKey string, to Outlet) (*Member, error) {
	name := RoomName{WatchKey: watchKey}
	r := h.find(name)
	if r == nil {
		return nil, ErrNoRoom
	}
	e := room.Entry{Conn: room.Conn(h.lastConn.Add(1)), ID: uuid.NewString(), Watcher: true, Delegate: true}
	return r.admit(&Member{room: r, conn: e.Conn, outlet: to}, e, name)
}

func (r *Room) admit(m *Member, e room.Entry, by RoomName) (*Member, error) {
	e.Stranger = by.ForStrangers()
	var err error = ErrNoRoom
	r.do(func(out *room.Output) {
		if e.Watcher && !by.watched().Matches(r.locks.Watch) {
			return // it was revoked just now
		}
		if err = r.state.Join(out, e); err == nil {
			r.members[e.Conn] = m
			r.noteListing()
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}
