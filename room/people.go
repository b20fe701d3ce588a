package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
)

const noSeat = -1

// A member is somebody in the room, connected or not, or a bot.
type member struct {
	id, name string
	sponsor  string // as in an Entry
	address  string
	bot      int       // its level, or 0 for a person
	program  bool      // said so, on any socket of this stay
	watcher  bool      // came by the watch link
	stranger bool      // as in an Entry
	delegate *delegate // nil unless it stands for a crowd
	seat     int       // see moveTo

	conn     Conn // 0 while away
	awayAt   int
	predicts bool
	engine   int  // the rules version that their client named
	silent   bool // their socket is open, and their game waits to hear from it
	ping     int  // milliseconds
	chatDebt int  // the clock at which all their chat allowance is back

	told   proto.You
	viewer cast.Viewer
}

func (m *member) present() bool { return m.conn != 0 || m.bot != 0 }

func (m *member) person() bool { return m.bot == 0 && !m.watcher }

func (m *member) seated() bool { return m.seat != noSeat }

func (m *member) role() proto.Role {
	if m.seated() {
		return proto.RolePlayer
	}
	return proto.RoleSpectator
}

// moveTo changes a member's seat, and what they are shown with it.
func (m *member) moveTo(seat int) {
	m.seat = seat
	if m.seated() {
		m.viewer.Sit(seat)
	} else {
		m.viewer.Stand()
	}
}

// people are a room's members.
type people struct {
	byID      map[string]*member
	byConn    map[Conn]*member
	arrived   []*member // oldest first
	delegates []*member // those of them that stand for a crowd
	names     names

	host   string // an id, or empty
	bots   int    // how many were ever added, to name them
	seenAt int    // when somebody was last connected, a watch link aside

	persons   int  // members who are neither bots nor there by the watch link
	visited   bool // there has been one
	strangers int
}

func (p *people) add(m *member) {
	p.byID[m.id] = m
	p.names.hold(m.name)
	p.arrived = append(p.arrived, m)
	if m.delegate != nil {
		p.delegates = append(p.delegates, m)
	}
	if m.person() {
		p.persons++
		p.visited = true
	}
	if m.stranger {
		p.strangers++
	}
}

func (p *people) forget(m *member) {
	delete(p.byID, m.id)
	p.names.release(m.name)
	p.arrived, p.delegates = without(p.arrived, m), without(p.delegates, m)
	if m.person() {
		p.persons--
	}
	if m.stranger {
		p.strangers--
	}
}

func (p *people) attach(m *member, e *Entry) {
	m.conn, m.address, m.predicts = e.Conn, e.Address, e.Predicts
	m.sponsor, m.silent, m.engine = e.Sponsor, false, e.RulesVersion
	m.viewer.Connect(uint64(e.Conn), e.Predicts)
	p.byConn[e.Conn] = m
}

func (p *people) detach(m *member, clock int) {
	delete(p.byConn, m.conn)
	m.viewer.Leave()
	m.conn, m.ping, m.told = 0, 0, proto.You{}
	m.awayAt = clock
}

// named returns the member that a host's command is about.
func (p *people) named(id string) (*member, error) {
	m := p.byID[id]
	if m == nil || m.watcher {
		return nil, proto.Refuse(proto.CodeNotFound, "no_member", `Nobody in this room has the id "{id}".`, "id", id)
	}
	return m, nil
}

func (p *people) hostPresent() bool {
	host := p.byID[p.host]
	return host != nil && host.present()
}

func without(list []*member, m *member) []*member {
	if i := slices.Index(list, m); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
