package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// Entry is a request to join, with the caller's verdict on each secret.
type Entry struct {
	Conn     Conn
	ID       string
	Sponsor  string // the id of whoever's device it is, if that is another
	Token    string // only echoed in the welcome
	Name     string // already cleaned
	Address  string // any text that is the same for one network address
	Role     proto.Role
	Predicts bool
	Program  bool
	// RulesVersion is as in a proto.Join.
	RulesVersion int

	Watcher  bool // came by the watch link
	Stranger bool // is a watcher who may stay only while anybody may watch
	Delegate bool // is a watcher that feeds a [Mirror]
	Password bool // gave the right password
	HostKey  bool // gave the right host key
	Seat     *int // the reserved seat whose key they gave
}

// Has reports whether the id belongs to a member, who needs no password.
func (r *Room) Has(id string) bool { return r.people.byID[id] != nil }

// IsHost reports whether the socket is the host's.
func (r *Room) IsHost(conn Conn) bool {
	m := r.people.byConn[conn]
	return m != nil && m.id == r.people.host
}

// Join lets somebody in, or resumes their place and closes their older socket.
// The welcome is sent at once, and the room's state with the next tick. An
// error is always a *proto.Error.
func (r *Room) Join(out *Output, e Entry) error {
	if err := r.settings.CheckEngine(e.RulesVersion); err != nil && !e.Watcher {
		return err
	}
	if e.Stranger && !r.shown() {
		return errNotShown
	}
	e.HostKey = e.HostKey && !r.door.keyRetired
	if own := r.table.seatOfContestant(e.ID); own != noSeat && e.Seat == nil {
		e.Seat = &own // they need no key to prove it
	}
	if err := r.checkProgram(&e); err != nil {
		return err
	}
	m, resumed := r.people.byID[e.ID]
	if !resumed {
		isHost := e.HostKey || e.ID == r.people.host // a referee stays host after leaving
		if err := r.door.admit(&e, len(r.people.byID)); err != nil && !isHost {
			return err
		}
		m = &member{id: e.ID, seat: noSeat, watcher: e.Watcher, stranger: e.Stranger}
		if e.Delegate {
			m.delegate = &delegate{}
			m.viewer.Delegate()
		}
		r.people.add(m)
	}
	if m.conn != 0 {
		out.close(m.conn, proto.CloseReplaced, errReplaced)
		r.people.detach(m, r.clock)
	}
	r.people.attach(m, &e)
	m.program = m.program || e.Program
	if !m.seated() || r.table.seats[m.seat].reserved == "" {
		r.people.rename(m, e.Name)
	}

	switch {
	case e.Seat != nil:
		r.claim(out, m, *e.Seat)
	case !resumed && !e.Watcher && e.Role != proto.RoleSpectator && !r.policy.fixedSeats:
		r.enqueue(m)
	}
	r.markProgram(m)
	if e.HostKey {
		r.setHost(m)
	}
	if !e.Watcher {
		r.people.seenAt = r.clock
	}
	r.guardPrivacy(out)
	r.fillSeats()
	r.ensureHost()
	r.changedBy(m)
	out.send(m.conn, proto.Encode(&proto.Welcome{ID: m.id, Token: e.Token, Role: m.role(), Name: m.name}))
	return nil
}

var errReplaced = proto.Refuse(proto.CodeReplaced, "place_taken_over", "Your place was taken over from another tab or device.")

// claim gives m a reserved seat. The key decides, so whoever sat there with it
// before hands over the seat as it is, with its score and its running game.
func (r *Room) claim(out *Output, m *member, i int) {
	s := &r.table.seats[i]
	if s.member == m {
		return
	}
	r.vacate(m)
	if earlier := s.member; earlier != nil {
		earlier.moveTo(noSeat)
		r.remove(out, earlier, proto.CloseReplaced, errReplaced)
	}
	r.people.setName(m, s.reserved)
	r.place(m, i)
}

// SetPing records a socket's round-trip time.
func (r *Room) SetPing(conn Conn, milliseconds int) {
	if m := r.people.byConn[conn]; m != nil {
		m.ping = max(milliseconds, 1)
	}
}

// SetWatchKey replaces the watch key, and sends away all who came by the old one.
func (r *Room) SetWatchKey(out *Output, key string) {
	r.door.watchKey = key
	r.changed()
	revoked := proto.Refuse(proto.CodeKicked, "watch_link_revoked", "The host has revoked this watch link.")
	for _, m := range slices.Backward(r.people.arrived) {
		if m.watcher {
			r.remove(out, m, proto.CloseRemoved, revoked)
		}
	}
}
