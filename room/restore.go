package room

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// restartWait is how long a restored match waits for its players.
const restartWait = 30 * second

var errSnapshot = errors.New("the room's snapshot is damaged")

// Restore returns the room that a snapshot holds, with everybody away. A match
// that was running is paused. It counts down and goes on once its players are
// back, or after 30 seconds.
func Restore(snapshot []byte) (*Room, error) {
	sections := cursor{data: snapshot}
	var s savedRoom
	if state := sections.section(stateSection); json.Unmarshal(state, &s) != nil {
		return nil, errSnapshot
	}
	if s.Version != snapshotVersion {
		return nil, fmt.Errorf("the room's snapshot has version %d, and this release reads version %d", s.Version, snapshotVersion)
	}
	settings, err := proto.ParseSettings(proto.DefaultSettings(), s.Settings)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errSnapshot, err)
	}
	r := New(Config{Settings: settings, WatchKey: s.WatchKey})
	if !r.restoreMembers(&s) || !r.restoreMatch(&s) || s.Round != nil && !r.restoreRound(s.Round, &sections) {
		return nil, errSnapshot
	}
	if r.gallery != nil && s.Gallery != nil && s.Gallery.State != nil {
		r.gallery.restore(s.Gallery)
	}
	out := &Output{}
	if r.announce(out); r.round != nil {
		r.publishStart(out)
	}
	return r, nil
}

func (r *Room) restoreMembers(s *savedRoom) bool {
	r.clock, r.usedAt, r.host, r.bots, r.said, r.rated = max(s.Clock, 1), s.UsedAt, s.Host, s.Bots, s.Said, s.Rated
	r.live.chat = s.Chat
	d := s.Door
	r.door = door{public: d.Public, locked: d.Locked, password: d.Password, keyRetired: d.KeyRetired, muted: d.Muted}
	for _, b := range d.Bans {
		r.door.bans = append(r.door.bans, ban{b[0], b[1]})
	}
	if len(s.Seats) != len(r.seats) {
		return false
	}
	for i, v := range s.Seats {
		if v.Team < 0 || v.Team > r.settings.Teams || v.Handicap < 0 || v.Handicap > proto.MaxHandicap {
			return false
		}
		r.seats[i] = seat{reserved: v.Reserved, team: v.Team, handicap: v.Handicap, wins: v.Wins, ready: v.Ready, entered: v.Entered}
	}
	for _, v := range s.Members {
		if r.Has(v.ID) || v.Seat < noSeat || v.Seat >= len(r.seats) || v.Seat != noSeat && r.seats[v.Seat].member != nil {
			return false
		}
		m := &member{id: v.ID, name: v.Name, bot: v.Bot, seat: v.Seat, awayAt: r.clock}
		if r.add(m); m.seat != noSeat {
			r.seats[m.seat].member = m
		}
	}
	for _, id := range s.Queue {
		if !r.Has(id) || r.members[id].seat != noSeat {
			return false
		}
		r.enqueue(r.members[id])
	}
	return true
}

func (r *Room) restoreMatch(s *savedRoom) bool {
	m := s.Match
	r.match = match{
		id: m.ID, running: m.Running, over: m.Over, number: m.Number,
		rounds: m.Rounds, winners: m.Winners, last: m.Last, lastAt: m.LastAt,
	}
	switch {
	case !m.Running:
		return s.Round == nil
	case m.Stopped:
		r.match.pause = byHost
	case r.pausesOnDrop():
		r.match.pause = waitForPlayers
	default:
		r.match.pause, r.match.resumeBy = waitForPlayers, r.clock+restartWait
	}
	return true
}

// restoreRound plays the round again from its seed and its tracks.
func (r *Room) restoreRound(s *savedRound, sections *cursor) bool {
	if len(s.Seed) != len(engine.Seed{}) || len(s.Entrants) == 0 || len(s.Entrants) != len(s.Handicaps) {
		return false
	}
	rd := newRound(draw{s.ID, engine.Seed(s.Seed)}, r.settings)
	var playbacks []*replay.Playback
	for i, e := range s.Entrants {
		if e.Seat < 0 || e.Seat >= len(r.seats) || rd.bySeat[e.Seat] != nil || s.Handicaps[i] > proto.MaxHandicap {
			return false
		}
		rd.enter(e, s.Handicaps[i])
		playbacks = append(playbacks, replay.NewPlayback(&rd.settings.Rules, rd.seed))
	}
	for len(sections.data) > 0 {
		if !rd.advanceBy(&cursor{data: sections.section(progressSection)}, playbacks) {
			return false
		}
	}
	for i, g := range rd.games {
		p := playbacks[i]
		g.Game, g.dealer, g.recorder, g.inbox.seen = p.Game, p.Dealer, p.Recorder, g.inbox.ack
		rd.recorded, rd.stepped = rd.recorded+len(g.recorder.Track), rd.stepped+g.Tick
		if g.alive() && r.seats[g.entrant.Seat].member == nil || g.HitBy >= len(r.seats) {
			return false
		}
	}
	rd.held, rd.origin, rd.paused = rd.tick, r.clock-rd.tick, true
	r.round = rd
	return true
}

func (rd *round) advanceBy(progress *cursor, playbacks []*replay.Playback) bool {
	rd.tick, rd.draws = progress.int(), progress.int()
	if rd.tick < 0 || rd.tick > replay.MaxTicks {
		return false
	}
	for i, g := range rd.games {
		tick, end := progress.int(), engine.End(progress.int())
		track := progress.bytes(progress.int())
		if tick > rd.tick+proto.MaxLead || playbacks[i].Play(track, tick) != nil {
			return false
		}
		if end != engine.Playing {
			playbacks[i].Finish()
		}
		for _, v := range g.numbers() {
			*v = progress.int()
		}
	}
	return !progress.bad
}

// restore shows the gallery what it last saw, standing still, until what
// happens from now on is old enough.
func (g *gallery) restore(s *savedGallery) {
	state := s.State
	if state.Round, state.StartsAt = nil, 0; state.Phase != proto.Lobby {
		state.Phase, state.Waiting = proto.Paused, true
	}
	g.state, g.encoded, g.chat = state, proto.Encode(state), s.Chat
}

// A cursor consumes bytes. After a fault it is empty and returns zeros.
type cursor struct {
	data []byte
	bad  bool
}

func (c *cursor) bytes(n int) (head []byte) {
	if n < 0 || n > len(c.data) {
		*c = cursor{bad: true}
		return nil
	}
	head, c.data = c.data[:n], c.data[n:]
	return head
}

func (c *cursor) int() int {
	v, n := binary.Varint(c.data)
	if n == 0 {
		n = -1
	}
	c.bytes(n)
	return int(v)
}

func (c *cursor) section(kind byte) []byte {
	if head := c.bytes(1); head == nil || head[0] != kind {
		return c.bytes(-1)
	}
	return c.bytes(c.int())
}
