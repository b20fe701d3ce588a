package store

import (
	"context"
	"time"
)

// A week is named by the time at which it starts.

// WeekTop is Top for one week.
func (s *Store) WeekTop(ctx context.Context, week time.Time, board string, limit int) ([]Best, error) {
	return s.top(ctx, "week_bests", limit, "week = ? AND board = ?", week.UnixMilli(), board)
}

// WeekBests is Bests for one week.
func (s *Store) WeekBests(ctx context.Context, week time.Time, player string) ([]Best, error) {
	return s.placed(ctx, "week_bests", player, "week = ?", week.UnixMilli())
}

// DropWeeks removes the boards of the weeks before one.
func (s *Store) DropWeeks(ctx context.Context, before time.Time) error {
	return s.erase(ctx, "removing past weeks", func(q *session) { q.exec("DELETE FROM week_bests WHERE week < ?", before.UnixMilli()) })
}

// WeekBest returns a player's entry on a week's board, if they have one.
func (r *Reading) WeekBest(week time.Time, board, player string) (_ Best, found bool) {
	return first(r.q.bests("week_bests", "0", "week = ? AND board = ? AND player = ?", week.UnixMilli(), board, player))
}

// OfferWeekBest enters a run on a week's board, unless its player has one there with as much merit.
func (r *Reading) OfferWeekBest(week time.Time, b Best) { r.q.offer("week_bests", week, b) }

func (q *session) offer(table string, week time.Time, b Best) {
	q.exec("INSERT INTO "+table+` AS kept (week, board, player, merit, round, played_at) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (player, board, week) DO UPDATE SET merit = excluded.merit, round = excluded.round, played_at = excluded.played_at
		WHERE excluded.merit > kept.merit`, week.UnixMilli(), b.Board, b.Player, b.Merit, b.Round.String(), b.PlayedAt.UnixMilli())
}
