package store

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
)

// A Best is a player's entry on a board. Entries are ordered by merit, and then
// by who was first.
type Best struct {
	Board    string
	Player   string
	Merit    int // more is better
	Round    uuid.UUID
	PlayedAt time.Time

	// These are only read.
	Name  string
	Place int // from 1
}

const bestOrder = " ORDER BY merit DESC, played_at"

// unbanned is the condition that no ban holds for the player in a column. It takes the time.
func unbanned(player string) string {
	return "NOT EXISTS (SELECT 1 FROM bans WHERE target = " + player + " AND (ends_at IS NULL OR ends_at > ?))"
}

// Top returns the first entries of a board, without those of banned players.
func (s *Store) Top(ctx context.Context, board string, limit int) ([]Best, error) {
	return s.top(ctx, "bests", limit, "board = ?", board)
}

func (s *Store) top(ctx context.Context, table string, limit int, where string, args ...any) ([]Best, error) {
	q := s.read(ctx)
	bests := q.bests(table, "0", where+" AND "+unbanned("b.player")+bestOrder+" LIMIT ?", append(args, time.Now().UnixMilli(), limit)...)
	for i := range bests {
		bests[i].Place = i + 1
	}
	return bests, q.done("reading a leaderboard")
}

// Bests returns a player's entries, by board. A banned player has none, and takes nobody's place.
func (s *Store) Bests(ctx context.Context, player string) ([]Best, error) {
	return s.placed(ctx, "bests", player, "TRUE")
}

// placed returns a player's entries, each with its place among those that a condition names.
func (s *Store) placed(ctx context.Context, table, player, among string, args ...any) ([]Best, error) {
	place := "1 + (SELECT count(*) FROM " + table + ` o WHERE o.board = b.board
		AND o.merit >= b.merit AND (o.merit > b.merit OR o.played_at < b.played_at) AND ` + among + " AND " + unbanned("o.player") + ")"
	q, now := s.read(ctx), time.Now().UnixMilli()
	bests := q.bests(table, place, among+" AND player = ? AND "+unbanned("b.player")+" ORDER BY board",
		slices.Concat(args, list(now), args, list(player, now))...)
	return bests, q.done("reading a player's bests")
}

func (q *session) bests(table, place, where string, args ...any) (bests []Best) {
	q.each("SELECT "+place+", board, id, name, merit, round, played_at FROM "+table+" b JOIN players ON id = player WHERE "+where,
		args, func(scan scanner) {
			var b Best
			scan(&b.Place, &b.Board, &b.Player, &b.Name, &b.Merit, &b.Round, instant{&b.PlayedAt})
			bests = append(bests, b)
		})
	return bests
}

// DeleteBest removes a player's entries from a board: of all time, and of any week.
func (s *Store) DeleteBest(ctx context.Context, board, player string) error {
	return s.write(ctx, "removing a best", func(q *session) {
		const where = "board = ? AND player = ?"
		deleted := q.deleteBests(where, board, player)
		deleted += q.exec("DELETE FROM week_bests WHERE "+where, board, player)
		if deleted == 0 {
			q.fail(ErrNotFound)
		}
	})
}

// TrimBests removes a board's entries from before a time, except the first few.
func (s *Store) TrimBests(ctx context.Context, board string, before time.Time, keep int) error {
	return s.erase(ctx, "trimming a leaderboard", func(q *session) {
		q.deleteBests("board = ? AND played_at < ? AND player NOT IN (SELECT player FROM bests WHERE board = ?"+
			bestOrder+" LIMIT ?)", board, before.UnixMilli(), board, keep)
	})
}

// Best returns a player's entry on a board, if they have one.
func (r *Reading) Best(board, player string) (_ Best, found bool) {
	return first(r.q.bests("bests", "0", "board = ? AND player = ?", board, player))
}

func first(bests []Best) (_ Best, found bool) {
	if len(bests) == 0 {
		return Best{}, false
	}
	return bests[0], true
}

// SetBest replaces a player's entry on a board.
func (r *Reading) SetBest(b Best) {
	r.q.exec(`INSERT INTO bests (board, player, merit, round, played_at) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (board, player) DO UPDATE SET merit = excluded.merit, round = excluded.round, played_at = excluded.played_at`,
		b.Board, b.Player, b.Merit, b.Round.String(), b.PlayedAt.UnixMilli())
	r.q.addStep(b)
}

// DeleteBestsOf removes all that a round backs: entries, a held run and personal bests.
func (r *Reading) DeleteBestsOf(round uuid.UUID) {
	r.q.deleteBests("round = ?", round.String())
	r.q.exec("DELETE FROM week_bests WHERE round = ?", round.String())
	r.q.exec("DELETE FROM held_runs WHERE round = ?", round.String())
	r.q.exec("DELETE FROM personal_bests WHERE round = ? AND player IN (SELECT player FROM entries WHERE round = ?)", round.String(), round.String())
}

// forgetRuns removes the weeks' entries, held runs and past totals of the players whom a condition names.
func (q *session) forgetRuns(who string, args ...any) {
	for _, table := range [...]string{"week_bests", "held_runs", "past_totals"} {
		q.exec("DELETE FROM "+table+" WHERE player "+who, args...)
	}
}
