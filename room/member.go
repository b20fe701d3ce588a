package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const noSeat = -1

// A member is somebody in the room, connected or not, or a bot.
type member struct {
	id, name string
	address  string
	bot      int  // its level, or 0 for a person
	watcher  bool // came by the watch link
	seat     int

	conn     Conn // 0 while away
	awayAt   int
	predicts bool
	ping     int // milliseconds
	chatDebt int // the clock at which all their chat allowance is back

	told   proto.You
	viewer viewer
}

func (m *member) present() bool { return m.conn != 0 || m.bot != 0 }

// Disconnect notes that a socket has closed. Its member keeps their place for a
// minute, and their game runs on. An unknown socket changes nothing.
func (r *Room) Disconnect(out *Output, conn Conn) {
	m := r.byConn[conn]
	if m == nil {
		return
	}
	r.detach(m)
	if m.watcher {
		r.remove(out, m, 0, nil)
		return
	}
	r.changedBy(m)
	if g := r.gameOf(m); g != nil && g.alive() && r.pausesOnDrop() {
		r.pause(waitForPlayers)
	}
}

// SetPing records a socket's round-trip time.
func (r *Room) SetPing(conn Conn, milliseconds int) {
	if m := r.byConn[conn]; m != nil {
		m.ping = max(milliseconds, 1)
	}
}

func (r *Room) add(m *member) {
	r.members[m.id] = m
	r.arrived = append(r.arrived, m)
}

func (r *Room) detach(m *member) {
	delete(r.byConn, m.conn)
	m.viewer.leave(m)
	m.conn, m.awayAt, m.ping, m.told = 0, r.clock, 0, proto.You{}
}

// remove takes m out of the room, and closes their socket if they have one.
func (r *Room) remove(out *Output, m *member, closeCode int, why *proto.Error) {
	if m.conn != 0 {
		out.close(m.conn, closeCode, why)
		r.detach(m)
	}
	r.changedBy(m)
	r.vacate(m)
	delete(r.members, m.id)
	r.arrived = without(r.arrived, m)
	if r.host == m.id && !r.settings.Refereed {
		r.host = ""
	}
	r.ensureHost()
}

// dropAbsent removes whoever has been away for too long.
func (r *Room) dropAbsent(out *Output) {
	var gone []*member
	for _, m := range r.arrived {
		switch {
		case m.conn != 0 && !m.watcher:
			r.usedAt = r.clock
		case !m.present() && r.clock-m.awayAt >= seatHold && !r.keepsSeat(m):
			gone = append(gone, m)
		}
	}
	for _, m := range gone {
		r.remove(out, m, 0, nil)
	}
}

// keepsSeat reports whether m's seat waits for them beyond the usual time: it
// is reserved, or a host who is there to resume has play stopped.
func (r *Room) keepsSeat(m *member) bool {
	if m.seat == noSeat {
		return false
	}
	host := r.members[r.host]
	stopped := r.match.pause == byHost || r.match.pause != notPaused && r.settings.Refereed
	return r.seats[m.seat].reserved != "" && !r.rated || stopped && (r.settings.Solo() || host != nil && host.present())
}

// ensureHost gives a vacant host role to the connected player who came first.
func (r *Room) ensureHost() {
	if r.host != "" || r.hasReservations() {
		return
	}
	for _, m := range r.arrived {
		if m.conn != 0 && m.seat != noSeat {
			r.setHost(m)
			return
		}
	}
}

func (r *Room) setHost(m *member) {
	r.host = m.id
	r.changed()
}

func without(list []*member, m *member) []*member {
	if i := slices.Index(list, m); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
