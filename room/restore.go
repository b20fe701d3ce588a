package room

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/round"
)

const (
	restartWait = 30 * second        // how long a restored match waits for its players
	maxRoster   = 2 * proto.MaxSeats // the latest round's players, and those at the table
)

var errSnapshot = errors.New("the room's snapshot is damaged")

// Restore returns the room that a snapshot holds, with everybody away. A match
// that was running is paused. It counts down and goes on once its players are
// back, or after 30 seconds.
func Restore(snapshot []byte) (*Room, error) {
	var s savedRoom
	state, progress, ok := splitSections(snapshot)
	if !ok || json.Unmarshal(state, &s) != nil {
		return nil, errSnapshot
	}
	if s.Version != snapshotVersion {
		return nil, fmt.Errorf("the room's snapshot has version %d, and this release reads version %d", s.Version, snapshotVersion)
	}
	config, err := s.config()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errSnapshot, err)
	}
	r := New(config)
	r.policy = r.policy.withLone(s.Lone, &r.settings)
	r.clock = max(s.Clock, 1)
	r.hostHolds, r.direction = s.Held, s.Direction
	s.Door.restore(&r.door)
	if !s.restoreSeats(&r.table) || !s.restorePeople(&r.people, &r.table, r.clock) || !s.restoreMatch(r) {
		return nil, errSnapshot
	}
	if s.Round != nil {
		if r.round, err = round.Restore(s.Round, progress, r.roundTerms(), r.clock); err != nil {
			return nil, fmt.Errorf("the room's snapshot cannot be played: %w", err)
		}
		for _, g := range r.round.Games() {
			if g.Alive() && r.table.seats[g.Entrant().Seat].member == nil {
				return nil, errSnapshot
			}
		}
	}
	r.cast.Restore(s.Saved)
	r.republish()
	return r, nil
}

// republish prepares what those who come back are greeted with.
func (r *Room) republish() {
	unheard := &Output{}
	r.announce(unheard)
	if r.round != nil {
		r.publishStart(unheard)
	}
}

// Disown is for a room that was just restored from before results that were told
// and then lost. Its round and its match go on under the fresh id where theirs is
// among those, so that no id has two results.
func (r *Room) Disown(lost func(uuid.UUID) bool, fresh uuid.UUID) {
	m, old := &r.match, uuid.Nil
	if r.round != nil && lost(r.round.ID()) {
		old = r.round.ID()
		r.round.SetID(fresh)
	}
	if m.begun() && m.revision == 0 && (m.id == old || lost(m.id)) {
		m.id = fresh
	}
	r.republish()
}

func (s *savedRoom) config() (Config, error) {
	settings, err := proto.StoredSettings(s.Settings)
	if err != nil {
		return Config{}, err
	}
	if len(s.Seats) != settings.Seats {
		return Config{}, fmt.Errorf("it has %d seats, and its settings say %d", len(s.Seats), settings.Seats)
	}
	c := Config{
		Settings: settings, WatchKey: s.WatchKey, Title: s.Title, Fixture: s.Fixture,
		Rated: s.Rated, Friendly: s.Friendly, Standing: s.Standing,
	}
	for _, v := range s.Seats {
		if v.Reserved != "" {
			c.Reserved = append(c.Reserved, proto.Reservation{Name: v.Reserved})
		}
	}
	if s.Fixture != (Fixture{}) && (len(c.Reserved) != 2 || settings.Seats != 2) {
		return c, errors.New("it is a tournament's, and no duel")
	}
	return c, nil
}

func (s *savedDoor) restore(d *door) {
	d.public, d.locked, d.password = s.Public, s.Locked, s.Password
	d.keyRetired, d.muted = s.KeyRetired, s.Muted
	for _, b := range s.Bans {
		d.bans = append(d.bans, ban{b[0], b[1], b[2]})
	}
}

func (s *savedRoom) restoreSeats(t *table) (ok bool) {
	for i, v := range s.Seats {
		if v.Team < 0 || v.Team > t.teams || v.Handicap < 0 || v.Handicap > proto.MaxHandicap {
			return false
		}
		t.seats[i] = seat{
			reserved: v.Reserved, contestant: v.Contestant, holder: v.Holder, team: v.Team, handicap: v.Handicap,
			wins: v.Wins, ready: v.Ready, entered: v.Entered, program: v.Program,
		}
	}
	return true
}

func (s *savedRoom) restorePeople(p *people, t *table, clock int) (ok bool) {
	p.seenAt, p.host, p.bots, p.visited = s.UsedAt, s.Host, s.Bots, s.Visited
	for _, v := range s.Members {
		if p.byID[v.ID] != nil || v.Seat != noSeat && (!t.has(v.Seat) || t.seats[v.Seat].member != nil) {
			return false
		}
		m := &member{id: v.ID, name: v.Name, bot: v.Bot, program: v.Program, awayAt: clock}
		m.moveTo(v.Seat)
		p.add(m)
		if m.seated() {
			t.seats[m.seat].member = m
		}
	}
	queued := map[*member]bool{}
	for _, id := range s.Queue {
		m := p.byID[id]
		if m == nil || m.seated() || queued[m] {
			return false
		}
		queued[m] = true
		t.queue = append(t.queue, m)
	}
	return true
}

func (s *savedRoom) restoreMatch(r *Room) (ok bool) {
	m := s.Match
	r.match = match{
		id: m.ID, ordinal: m.Ordinal, revision: m.Revision, roster: m.Roster,
		running: m.Running, over: m.Over, number: m.Number,
		rounds: m.Rounds, winners: m.Winners, last: m.Last, lastAt: m.LastAt,
	}
	if r.match.begun() && len(m.Roster) == 0 {
		r.match.recallRoster(&r.table)
	}
	switch {
	case len(r.match.roster) > maxRoster, !m.Over && len(m.Winners) > 0:
		return false
	case !m.Running:
		return s.Round == nil
	case m.Stopped:
		r.match.pause = byHost
	case r.policy.pausesOnDrop:
		r.match.pause = waitForPlayers
	default:
		r.match.pause, r.match.resumeBy = waitForPlayers, r.clock+restartWait
	}
	return true
}

// recallRoster is for a snapshot of the first release, which kept no roster.
// Whoever left before the latest round is not known.
func (m *match) recallRoster(t *table) {
	if m.last != nil {
		for _, s := range m.last.Standings {
			m.roster = append(m.roster, s.Entrant)
		}
	}
	m.roster.update(t)
}
