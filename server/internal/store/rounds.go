package store

import (
	"bytes"
	"context"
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

// saveRound does nothing for a round that is already there.
func (q *session) saveRound(r *Round) {
	rec, res := &r.record, &r.record.Result
	id, at := res.Round.String(), rec.PlayedAt.UnixMilli()
	if r.takesBack {
		q.exec("UPDATE rounds SET void = TRUE, result = ? WHERE id = ?", q.marshal(r.anonymous), id)
		q.exec("UPDATE entries SET won = FALSE WHERE round = ?", id)
		q.exec("DELETE FROM bests WHERE round = ?", id)
		return
	}
	board, merit := contender(rec)
	visibleAt := rec.PlayedAt.Add(time.Duration(rec.Settings.SpectatorDelay) * time.Second).UnixMilli()
	added := q.exec(`INSERT INTO rounds (id, played_at, visible_at, mode, players, public, rated, void, settings, result)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		id, at, visibleAt, rec.Settings.Mode, len(res.Standings), rec.Public, rec.Rated, res.Void,
		q.marshal(rec.Settings), q.marshal(r.anonymous))
	if added == 0 {
		return
	}
	if r.replay != nil {
		q.exec("INSERT INTO replays (round, played_at, data) VALUES (?, ?, ?)", id, at, r.replay)
	}
	var entries []any
	for _, s := range res.Standings {
		var player *string
		name := s.Name
		switch {
		case s.Bot != 0:
		case q.notePlayer(s.ID, s.Name):
			player = &s.ID
		default:
			name = ""
		}
		entries = append(entries, id, s.Seat, player, name, at, slices.Contains(res.Winners, s.Seat),
			s.Place, s.Ticks, s.Pieces, s.Lines, s.Score, s.Attack)
		if board != "" && player != nil && r.replay != nil {
			q.noteBest(board, s.ID, merit, id, at)
		}
	}
	q.insert("entries (round, seat, player, name, played_at, won, place, ticks, pieces, lines, score, attack)", 12, entries)
}

// Round returns a finished round. Until its room's spectator delay has passed,
// it is there only for the viewers who played in it.
func (s *Store) Round(ctx context.Context, id uuid.UUID, viewer string) (*proto.Round, error) {
	q := s.read(ctx)
	r := q.round(id, viewer)
	return r, q.err
}

func (q *session) round(id uuid.UUID, viewer string) *proto.Round {
	r := &proto.Round{}
	var playedAt int64
	var settings, result string
	q.need(`SELECT played_at, rated, settings, result, EXISTS (SELECT 1 FROM replays WHERE round = id) FROM rounds
		WHERE id = ? AND (visible_at <= ? OR EXISTS (SELECT 1 FROM entries WHERE round = id AND player = ?))`,
		list(id.String(), time.Now().UnixMilli(), viewer), &playedAt, &r.Rated, &settings, &result, &r.HasReplay)
	r.PlayedAt = timeOf(playedAt)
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

func timeOf(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

// Replay returns a round's replay, with the names that may still be shown.
func (s *Store) Replay(ctx context.Context, id uuid.UUID, viewer string) (*replay.Replay, error) {
	q := s.read(ctx)
	round := q.round(id, viewer)
	var file []byte
	if q.need("SELECT data FROM replays WHERE round = ?", list(id.String()), &file); q.err != nil {
		return nil, q.err
	}
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	r.Result = round.Result
	return r, nil
}

// expireBatch is how many replays one transaction deletes, so that live rooms
// never wait long to be saved.
const expireBatch = 200

// Expire deletes the replays of rounds from before a time, except those that
// back a leaderboard entry. Old entries far down a board go too.
func (s *Store) Expire(ctx context.Context, before time.Time) error {
	err := s.write(ctx, func(q *session) {
		q.exec("DELETE FROM nodes WHERE lease_until < ?", before.UnixMilli())
		for _, board := range soloBoards {
			q.exec(`DELETE FROM bests WHERE board = ? AND played_at < ? AND player NOT IN (
				SELECT player FROM bests WHERE board = ? ORDER BY merit DESC, played_at LIMIT ?)`,
				board, before.UnixMilli(), board, keptRanks)
		}
	})
	for deleted := int64(expireBatch); err == nil && deleted == expireBatch; {
		err = s.write(ctx, func(q *session) {
			deleted = q.exec(`DELETE FROM replays WHERE round IN (SELECT round FROM replays r WHERE played_at < ?
				AND NOT EXISTS (SELECT 1 FROM bests WHERE bests.round = r.round) LIMIT ?)`, before.UnixMilli(), expireBatch)
		})
	}
	return err
}
