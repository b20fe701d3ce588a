package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
)

// A Round is a room's record, made ready to write.
type Round struct {
	record    room.Record // without its tracks
	anonymous proto.Result
	replay    []byte // nil if it is too long to keep
	takesBack bool
}

// NewRound encodes a record, which takes too long to do on a tick.
func NewRound(record room.Record) Round {
	r := Round{record: record, anonymous: record.Result, takesBack: len(record.Tracks) == 0}
	r.anonymous.Standings = slices.Clone(r.anonymous.Standings)
	for i := range r.anonymous.Standings {
		s := &r.anonymous.Standings[i]
		s.ID, s.Name = "", ""
	}
	if !r.takesBack {
		record.Result = r.anonymous
		r.replay, _ = record.Encode()
	}
	r.record.Tracks = nil
	return r
}

// ID returns the round's id.
func (r *Round) ID() uuid.UUID { return r.record.Result.Round }

// saveRound does nothing for a round that is already there.
func (q *session) saveRound(r *Round, known knownPlayers) {
	rec, res := &r.record, &r.record.Result
	id, at := res.Round.String(), rec.PlayedAt.UnixMilli()
	if r.takesBack {
		q.exec("UPDATE rounds SET void = TRUE, result = ? WHERE id = ?", q.marshal(r.anonymous), id)
		q.exec("UPDATE entries SET won = FALSE WHERE round = ?", id)
		return
	}
	added := q.exec(`INSERT INTO rounds (id, played_at, visible_at, mode, players, public, rated, void, paused, settings, result)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		id, at, visibleAt(rec.PlayedAt, rec.Settings.SpectatorDelay), rec.Settings.Mode, len(res.Standings),
		rec.Public, rec.Rated, res.Void, rec.Paused, q.marshal(rec.Settings), q.marshal(r.anonymous))
	if added == 0 {
		return
	}
	if r.replay != nil {
		q.exec("INSERT INTO replays (round, played_at, data) VALUES (?, ?, ?)", id, at, r.replay)
	}
	var entries []any
	for _, s := range res.Standings {
		player, name := known.columns(s.Entrant)
		entries = append(entries, id, s.Seat, player, name, at, slices.Contains(res.Winners, s.Seat),
			s.Place, s.Ticks, s.Pieces, s.Lines, s.Score, s.Attack, s.GarbageCleared, s.LargestSpike, s.Program)
	}
	q.insert("entries (round, seat, player, name, played_at, won, place, ticks, pieces, lines, score, attack, garbage_cleared, largest_spike, program)", 15, entries)
}

// Round returns a finished round. Until its room's spectator delay has passed,
// it is there only for the viewers who played in it.
func (s *Store) Round(ctx context.Context, id uuid.UUID, viewer string) (*proto.Round, error) {
	q := s.read(ctx)
	r := q.round(id, sightOf(viewer))
	return r, q.done("reading a round")
}

func (q *session) round(id uuid.UUID, by sight) *proto.Round {
	r := &proto.Round{}
	var settings, result string
	q.need(`SELECT played_at, rated, paused, settings, result, EXISTS (SELECT 1 FROM replays WHERE round = r.id),
			EXISTS (SELECT 1 FROM held_runs WHERE round = r.id), `+matchOfRound+`,
			EXISTS (SELECT 1 FROM unread WHERE match_id = `+matchOfRound+`)
		FROM rounds r WHERE id = ? AND `+roundInSight, list(by.by, by.player, by.by, by.player, id.String(), by.by, by.player),
		instant{&r.PlayedAt}, &r.Rated, &r.Paused, &settings, &result, &r.HasReplay, &r.Held, &r.Match, &r.Unread)
	q.unmarshal(settings, &r.Settings)
	q.unmarshal(result, &r.Result)
	q.each("SELECT seat, coalesce(player, ''), name FROM entries WHERE round = ?", list(id.String()), func(scan scanner) {
		var e proto.Entrant
		scan(&e.Seat, &e.ID, &e.Name)
		if i := slices.IndexFunc(r.Standings, func(s proto.Standing) bool { return s.Seat == e.Seat }); i >= 0 {
			r.Standings[i].ID, r.Standings[i].Name = e.ID, e.Name
		}
	})
	return r
}

// Replay returns a round's replay, with the names that may still be shown.
func (s *Store) Replay(ctx context.Context, id uuid.UUID, viewer string) (*replay.Replay, error) {
	q := s.read(ctx)
	round := q.round(id, sightOf(viewer))
	var file []byte
	q.need("SELECT data FROM replays WHERE round = ?", list(id.String()), &file)
	if err := q.done("reading a replay"); err != nil {
		return nil, err
	}
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("reading the replay of round %s: %w: %w", id, ErrDamaged, err)
	}
	r.Result = round.Result
	return r, nil
}

// expireBatch is how many replays one transaction deletes, so that live rooms
// never wait long to be saved.
const expireBatch = 200

// Expire deletes the replays of rounds from before a time, except those that
// are evidence or have yet to be read, and the nodes and damaged rooms of that age.
// It also deletes the bans and invites that have ended.
func (s *Store) Expire(ctx context.Context, before time.Time) error {
	err := s.erase(ctx, "forgetting what is old or deleted", func(q *session) {
		q.exec("DELETE FROM nodes WHERE lease_until < ?", before.UnixMilli())
		q.exec("DELETE FROM damaged_rooms WHERE found_at < ?", before.UnixMilli())
		q.dropEndedBans()
		q.dropDeadInvites()
		// During an upgrade, a node of the first release deletes a player and knows of no matches.
		q.forgetMatches("IN (SELECT id FROM players WHERE deleted)")
		q.forgetRuns("IN (SELECT id FROM players WHERE deleted)")
	})
	for deleted := int64(expireBatch); err == nil && deleted == expireBatch; {
		err = s.erase(ctx, "deleting old replays", func(q *session) {
			deleted = q.exec(`DELETE FROM replays WHERE round IN (SELECT round FROM replays p WHERE played_at < ?
				AND NOT `+isEvidence("p.round")+`
				AND NOT EXISTS (SELECT 1 FROM rounds r JOIN unread u ON u.match_id = r.match_id WHERE r.id = p.round)
				LIMIT ?)`, before.UnixMilli(), expireBatch)
		})
	}
	return err
}
