package room

import (
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
	"github.com/rowfall/rowfall/room/internal/round"
)

// The types in this file are a snapshot's state. A field may be added within a
// version, if a room can do without it.

type savedRoom struct {
	Version   int             `json:"version"`
	Settings  json.RawMessage `json:"settings"`
	Door      savedDoor       `json:"door"`
	WatchKey  string          `json:"watch_key"`
	Rated     bool            `json:"rated,omitempty"`
	Friendly  bool            `json:"friendly,omitempty"`
	Standing  bool            `json:"standing,omitempty"`
	Lone      bool            `json:"lone,omitempty"`
	Title     string          `json:"title,omitempty"`
	Held      bool            `json:"held,omitempty"`
	Fixture   Fixture         `json:"fixture,omitzero"`
	Direction Direction       `json:"direction,omitzero"`
	Clock     int             `json:"clock"`
	UsedAt    int             `json:"used_at"`
	Visited   bool            `json:"visited,omitempty"`
	Members   []savedMember   `json:"members"`
	Seats     []savedSeat     `json:"seats"`
	Queue     []string        `json:"queue,omitempty"`
	Host      string          `json:"host"`
	Bots      int             `json:"bots"`
	Match     savedMatch      `json:"match"`
	Round     *round.Head     `json:"round,omitempty"`
	cast.Saved
}

type savedDoor struct {
	Public     bool        `json:"public,omitempty"`
	Locked     bool        `json:"locked,omitempty"`
	Password   bool        `json:"password,omitempty"`
	KeyRetired bool        `json:"key_retired,omitempty"`
	Bans       [][3]string `json:"bans,omitempty"` // id, address and sponsor
	Muted      []string    `json:"muted,omitempty"`
}

type savedMember struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Bot     int    `json:"bot,omitempty"`
	Seat    int    `json:"seat"`
	Program bool   `json:"program,omitempty"`
}

type savedSeat struct {
	Reserved   string `json:"reserved,omitempty"`
	Contestant string `json:"contestant,omitempty"`
	Holder     string `json:"holder,omitempty"`
	Team       int    `json:"team,omitempty"`
	Handicap   int    `json:"handicap,omitempty"`
	Wins       int    `json:"wins,omitempty"`
	Ready      bool   `json:"ready,omitempty"`
	Entered    bool   `json:"entered,omitempty"`
	Program    bool   `json:"program,omitempty"`
}

type savedMatch struct {
	ID       uuid.UUID       `json:"id"`
	Ordinal  int             `json:"ordinal,omitempty"`
	Revision int             `json:"revision,omitempty"`
	Roster   []proto.Entrant `json:"roster,omitempty"`
	Running  bool            `json:"running,omitempty"`
	Over     bool            `json:"over,omitempty"`
	Stopped  bool            `json:"stopped,omitempty"` // paused by the host
	Number   int             `json:"number"`
	Rounds   []uuid.UUID     `json:"rounds,omitempty"`
	Winners  []proto.Entrant `json:"winners,omitempty"`
	Last     *proto.Result   `json:"last,omitempty"`
	LastAt   int             `json:"last_at,omitempty"`
}

func (r *Room) savedState() *savedRoom {
	d, p, m := &r.door, &r.people, &r.match
	s := &savedRoom{
		Version: snapshotVersion, Settings: r.settings.Stored(), WatchKey: d.watchKey, Rated: r.policy.rated,
		Friendly: r.policy.kind.friendly, Standing: r.policy.kind.standing, Lone: r.policy.kind.lone,
		Title: r.title, Held: r.hostHolds, Fixture: r.fixture, Direction: r.direction,
		Door:  savedDoor{Public: d.public, Locked: d.locked, Password: d.password, KeyRetired: d.keyRetired, Muted: d.muted},
		Clock: r.clock, UsedAt: p.seenAt, Visited: p.visited, Host: p.host, Bots: p.bots, Saved: r.cast.Save(),
		Match: savedMatch{
			ID: m.id, Ordinal: m.ordinal, Revision: m.revision, Roster: m.roster,
			Running: m.running, Over: m.over, Stopped: m.pause == byHost,
			Number: m.number, Rounds: m.rounds, Winners: m.winners, Last: m.last, LastAt: m.lastAt,
		},
	}
	for _, b := range d.bans {
		s.Door.Bans = append(s.Door.Bans, [3]string{b.id, b.address, b.sponsor})
	}
	for _, m := range p.arrived {
		if !m.watcher {
			s.Members = append(s.Members, savedMember{m.id, m.name, m.bot, m.seat, m.program})
		}
	}
	// Until its first tick a match has entered nobody, and a restored one waits only
	// for those whom it has.
	starting := m.running && !slices.ContainsFunc(r.table.seats, func(v seat) bool { return v.entered })
	for _, v := range r.table.seats {
		entered := v.entered || starting && v.plays()
		s.Seats = append(s.Seats, savedSeat{v.reserved, v.contestant, v.holder, v.team, v.handicap, v.wins, v.ready, entered, v.program})
	}
	for _, m := range r.table.queue {
		s.Queue = append(s.Queue, m.id)
	}
	if r.round != nil {
		s.Round = r.round.Head()
	}
	return s
}
