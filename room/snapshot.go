package room

import (
	"encoding/binary"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// A snapshot is a run of sections, each a kind, a varint of its length, and its
// content. The first is the state, in JSON. Each later one is progress: how far
// the running round has come since the section before.
const (
	snapshotVersion = 1

	stateSection    = 'S'
	progressSection = 'P'

	// After this many sections of progress, the next save is whole again.
	maxProgress = 300
)

// saving is what has happened since the last save.
type saving struct {
	edited   bool // something changed that is not the round's progress
	sections int
	tick     int
}

// Save appends what has changed since the last Save, which may be nothing. If
// whole is true, that is a new snapshot. Otherwise it continues the last one,
// and belongs at its end. The caller asks for a whole one with force, as it
// must after losing a part.
//
// A snapshot holds the running round's seed, and the watch key.
func (r *Room) Save(dst []byte, force bool) (_ []byte, whole bool) {
	s, rd := &r.saving, r.round
	whole = force || s.edited || s.sections >= maxProgress
	if whole {
		state, err := json.Marshal(r.savedState())
		if err != nil {
			panic(err) // it is plain data
		}
		dst, *s = appendSection(dst, stateSection, state), saving{}
	}
	if rd != nil && (whole || rd.tick != s.tick) {
		var small [128]byte
		dst = appendSection(dst, progressSection, r.appendProgress(small[:0], whole))
		s.sections, s.tick = s.sections+1, rd.tick
	}
	return dst, whole
}

func appendSection(dst []byte, kind byte, content []byte) []byte {
	return append(binary.AppendVarint(append(dst, kind), int64(len(content))), content...)
}

// numbers lists what a game has beside its track and its tick.
func (g *game) numbers() [7]*int {
	return [...]*int{&g.inbox.ack, &g.diedAt, &g.carry, &g.incoming, &g.target, &g.picked, &g.attacker}
}

func (r *Room) appendProgress(dst []byte, whole bool) []byte {
	rd := r.round
	dst = binary.AppendVarint(binary.AppendVarint(dst, int64(rd.tick)), int64(rd.draws))
	for _, g := range rd.games {
		if whole {
			g.saved = 0
		}
		track := g.recorder.Track[g.saved:]
		g.saved += len(track)
		for _, v := range [...]int{g.Tick, int(g.End), len(track)} {
			dst = binary.AppendVarint(dst, int64(v))
		}
		dst = append(dst, track...)
		for _, v := range g.numbers() {
			dst = binary.AppendVarint(dst, int64(*v))
		}
	}
	return dst
}

type savedRoom struct {
	Version  int             `json:"version"`
	Settings json.RawMessage `json:"settings"`
	Door     savedDoor       `json:"door"`
	WatchKey string          `json:"watch_key"`
	Rated    bool            `json:"rated,omitempty"`
	Clock    int             `json:"clock"`
	UsedAt   int             `json:"used_at"`
	Members  []savedMember   `json:"members"`
	Seats    []savedSeat     `json:"seats"`
	Queue    []string        `json:"queue,omitempty"`
	Host     string          `json:"host"`
	Bots     int             `json:"bots"`
	Said     int             `json:"said"`
	Chat     [][]byte        `json:"chat,omitempty"`
	Match    savedMatch      `json:"match"`
	Round    *savedRound     `json:"round,omitempty"`
	Gallery  *savedGallery   `json:"gallery,omitempty"`
}

type savedDoor struct {
	Public     bool        `json:"public,omitempty"`
	Locked     bool        `json:"locked,omitempty"`
	Password   bool        `json:"password,omitempty"`
	KeyRetired bool        `json:"key_retired,omitempty"`
	Bans       [][2]string `json:"bans,omitempty"` // id and address
	Muted      []string    `json:"muted,omitempty"`
}

type savedMember struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  int    `json:"bot,omitempty"`
	Seat int    `json:"seat"`
}

type savedSeat struct {
	Reserved string `json:"reserved,omitempty"`
	Team     int    `json:"team,omitempty"`
	Handicap int    `json:"handicap,omitempty"`
	Wins     int    `json:"wins,omitempty"`
	Ready    bool   `json:"ready,omitempty"`
	Entered  bool   `json:"entered,omitempty"`
}

type savedMatch struct {
	ID      uuid.UUID       `json:"id"`
	Running bool            `json:"running,omitempty"`
	Over    bool            `json:"over,omitempty"`
	Stopped bool            `json:"stopped,omitempty"` // paused by the host
	Number  int             `json:"number"`
	Rounds  []uuid.UUID     `json:"rounds,omitempty"`
	Winners []proto.Entrant `json:"winners,omitempty"`
	Last    *proto.Result   `json:"last,omitempty"`
	LastAt  int             `json:"last_at,omitempty"`
}

type savedRound struct {
	ID        uuid.UUID       `json:"id"`
	Seed      []byte          `json:"seed"`
	Entrants  []proto.Entrant `json:"entrants"`
	Handicaps []int           `json:"handicaps"`
}

// savedGallery is what delayed spectators had been shown. What was still being
// held back from them is not saved.
type savedGallery struct {
	State *proto.Room `json:"state"`
	Chat  [][]byte    `json:"chat,omitempty"`
}

func (r *Room) savedState() *savedRoom {
	d, m := &r.door, &r.match
	settings, _ := json.Marshal(r.settings) // plain data
	s := &savedRoom{
		Version: snapshotVersion, Settings: settings, WatchKey: r.watchKey, Rated: r.rated,
		Door:  savedDoor{Public: d.public, Locked: d.locked, Password: d.password, KeyRetired: d.keyRetired, Muted: d.muted},
		Clock: r.clock, UsedAt: r.usedAt, Host: r.host, Bots: r.bots, Said: r.said, Chat: r.live.chat,
		Match: savedMatch{
			ID: m.id, Running: m.running, Over: m.over, Stopped: m.pause == byHost,
			Number: m.number, Rounds: m.rounds, Winners: m.winners, Last: m.last, LastAt: m.lastAt,
		},
	}
	for _, b := range d.bans {
		s.Door.Bans = append(s.Door.Bans, [2]string{b.id, b.address})
	}
	for _, m := range r.arrived {
		if !m.watcher {
			s.Members = append(s.Members, savedMember{m.id, m.name, m.bot, m.seat})
		}
	}
	for _, seat := range r.seats {
		s.Seats = append(s.Seats, savedSeat{seat.reserved, seat.team, seat.handicap, seat.wins, seat.ready, seat.entered})
	}
	for _, m := range r.queue {
		s.Queue = append(s.Queue, m.id)
	}
	if rd := r.round; rd != nil {
		s.Round = &savedRound{ID: rd.id, Seed: rd.seed[:]}
		for _, g := range rd.games {
			s.Round.Entrants, s.Round.Handicaps = append(s.Round.Entrants, g.entrant), append(s.Round.Handicaps, g.handicap)
		}
	}
	if g := r.gallery; g != nil {
		s.Gallery = &savedGallery{g.state, g.chat}
	}
	return s
}
