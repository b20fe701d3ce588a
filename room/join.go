package room

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const maxMembers = 10_000

// A door decides who may come in.
type door struct {
	public, locked, password bool

	keyRetired bool // the host role was handed over, so the host key opens nothing
	bans       []ban
	muted      []string // ids; kept here so that leaving and coming back does not unmute
}

// A ban keeps out an id and, if it is not empty, newcomers from an address.
type ban struct{ id, address string }

// Entry is a request to join, with the caller's verdict on each secret.
type Entry struct {
	Conn     Conn
	ID       string
	Token    string // only echoed in the welcome
	Name     string // already cleaned
	Address  string // any text that is the same for one network address
	Role     proto.Role
	Predicts bool

	Watcher  bool // came by the watch link
	Password bool // gave the right password
	HostKey  bool // gave the right host key
	Seat     *int // the reserved seat whose key they gave
}

// Has reports whether the id belongs to a member, who needs no password.
func (r *Room) Has(id string) bool { return r.members[id] != nil }

// IsHost reports whether the socket is the host's.
func (r *Room) IsHost(conn Conn) bool {
	m := r.byConn[conn]
	return m != nil && m.id == r.host
}

// Join lets somebody in, or resumes their place and closes their older socket.
// The welcome is sent at once, and the room's state with the next tick. An
// error is always a *proto.Error.
func (r *Room) Join(out *Output, e Entry) error {
	e.HostKey = e.HostKey && !r.door.keyRetired
	m, resumed := r.members[e.ID]
	if !resumed {
		if err := r.admit(e); err != nil {
			return err
		}
		m = &member{id: e.ID, seat: noSeat, watcher: e.Watcher}
		r.add(m)
	}
	if m.conn != 0 {
		out.close(m.conn, proto.CloseReplaced, errReplaced)
		r.detach(m)
	}
	m.conn, m.address, m.predicts = e.Conn, e.Address, e.Predicts
	r.byConn[e.Conn] = m
	if m.seat == noSeat || r.seats[m.seat].reserved == "" {
		m.name = cmp.Or(e.Name, m.name)
	}

	switch {
	case e.Seat != nil:
		r.claim(out, m, *e.Seat)
	case !resumed && !e.Watcher && e.Role != proto.RoleSpectator && !r.hasReservations():
		r.enqueue(m)
	}
	if e.HostKey {
		r.setHost(m)
	}
	if !e.Watcher {
		r.usedAt = r.clock
	}
	r.fillSeats()
	r.ensureHost()
	r.changedBy(m)
	out.send(m.conn, proto.Encode(&proto.Welcome{ID: m.id, Token: e.Token, Role: m.role(), Name: m.name}))
	return nil
}

var errReplaced = proto.Errorf(proto.CodeReplaced, "Your place was taken over from another tab or device.")

func (r *Room) admit(e Entry) error {
	if e.HostKey || e.ID == r.host { // a referee stays host after leaving
		return nil
	}
	invited := e.Seat != nil
	for _, b := range r.door.bans {
		if b.id == e.ID || b.address != "" && b.address == e.Address && !invited {
			return proto.Errorf(proto.CodeBanned, "The host has banned you from this room.")
		}
	}
	switch {
	case invited:
	case len(r.members) >= maxMembers:
		return proto.Errorf(proto.CodeRoomFull, "This room is full: it holds %d people.", maxMembers)
	case e.Watcher:
	case r.door.locked:
		return proto.Errorf(proto.CodeRoomLocked, "The host has locked this room.")
	case r.door.password && !e.Password:
		return proto.Errorf(proto.CodeWrongPassword, "This room needs its password.")
	}
	return nil
}

// claim gives m a reserved seat. The key decides, so whoever sat there with it
// before hands over the seat as it is, with its score and its running game.
func (r *Room) claim(out *Output, m *member, i int) {
	s := &r.seats[i]
	if s.member == m {
		return
	}
	r.vacate(m)
	if earlier := s.member; earlier != nil {
		earlier.seat = noSeat
		r.remove(out, earlier, proto.CloseReplaced, errReplaced)
	}
	m.name = s.reserved
	r.place(m, i)
}

func (m *member) role() proto.Role {
	if m.seat == noSeat {
		return proto.RoleSpectator
	}
	return proto.RolePlayer
}

// SetWatchKey replaces the watch key, and sends away all who came by the old one.
func (r *Room) SetWatchKey(out *Output, key string) {
	r.watchKey = key
	r.changed()
	revoked := proto.Errorf(proto.CodeKicked, "The host has revoked this watch link.")
	for _, m := range slices.Backward(r.arrived) {
		if m.watcher {
			r.remove(out, m, proto.CloseRemoved, revoked)
		}
	}
}
