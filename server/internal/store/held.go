package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// A HeldRun waits for a moderator.
type HeldRun struct {
	Best
	Pieces, Ticks int
}

// Hold has a run wait, unless its player has one of that week waiting with as
// much merit, or the most that may wait already do.
func (r *Reading) Hold(week time.Time, b Best, most int) {
	var others int
	r.q.one("SELECT count(*) FROM held_runs WHERE NOT (player = ? AND board = ? AND week = ?)", list(b.Player, b.Board, week.UnixMilli()), &others)
	if others < most {
		r.q.offer("held_runs", week, b)
	}
}

// HeldRuns lists a player's held runs, or everybody's for an empty id, oldest first.
func (s *Store) HeldRuns(ctx context.Context, player string) (runs []HeldRun, err error) {
	q := s.read(ctx)
	q.each(`SELECT board, p.id, p.name, merit, h.round, h.played_at, pieces, ticks
		FROM held_runs h JOIN players p ON p.id = h.player JOIN entries e ON e.round = h.round
		WHERE ? IN ('', h.player) ORDER BY h.played_at, h.round`, list(player), func(scan scanner) {
		var r HeldRun
		scan(&r.Board, &r.Player, &r.Name, &r.Merit, &r.Round, instant{&r.PlayedAt}, &r.Pieces, &r.Ticks)
		runs = append(runs, r)
	})
	return runs, q.done("listing held runs")
}

// Release ends a run's wait, and calls then in the same transaction, with a
// reading that has no match. Of two callers, one gets ErrNotFound.
func (s *Store) Release(ctx context.Context, round uuid.UUID, then func(*Reading, Best)) (run Best, err error) {
	run.Round = round
	err = s.write(ctx, "releasing a held run", func(q *session) {
		q.need("SELECT name FROM players WHERE id = (SELECT player FROM held_runs WHERE round = ?)"+q.forUpdate, list(round.String()), &run.Name)
		q.need("DELETE FROM held_runs WHERE round = ? RETURNING board, player, merit, played_at", list(round.String()),
			&run.Board, &run.Player, &run.Merit, instant{&run.PlayedAt})
		then(&Reading{q: q}, run)
	})
	return run, err
}
