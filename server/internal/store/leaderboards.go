package store

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/rating"
)

const (
	shownRanks = 100
	keptRanks  = 1000 // below this, an entry expires with its replay

	ratingBoard = "rating"
	// A rating that has not been played for this long leaves the board.
	ratingBoardLife = 90 * 24 * time.Hour
)

var soloBoards = []string{"sprint", "ultra", "marathon"}

// contender returns the board that a round may enter and its merit there, or no
// board. It must have been played to its end, unpaused, by the standard rules.
func contender(r *room.Record) (board string, merit int) {
	mode := r.Settings.Mode
	if !slices.Contains(soloBoards, mode) || r.Paused || r.Result.Void {
		return "", 0
	}
	standard, err := proto.ParseSettings(proto.DefaultSettings(), []byte(`{"mode":"`+mode+`"}`))
	switch run := r.Result.Standings[0]; {
	case err != nil || r.Settings.Rules != standard.Rules || run.End == engine.Forfeited || run.Lines == 0:
		return "", 0
	case mode != "sprint":
		return mode, run.Score
	case run.End == engine.Finished:
		return mode, -run.Ticks
	default:
		return "", 0
	}
}

func (q *session) noteBest(board, player string, merit int, round string, at int64) {
	q.exec(`INSERT INTO bests (board, player, merit, round, played_at) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (board, player) DO UPDATE SET merit = excluded.merit, round = excluded.round, played_at = excluded.played_at
		WHERE excluded.merit > bests.merit`, board, player, merit, round, at)
}

// Leaderboard returns the top of a board.
func (s *Store) Leaderboard(ctx context.Context, board string) ([]proto.Ranked, error) {
	q := s.read(ctx)
	var ranks []proto.Ranked
	switch {
	case board == ratingBoard:
		ranks = q.bestRatings()
	case slices.Contains(soloBoards, board):
		ranks = q.bests("0", "board = ? ORDER BY merit DESC, played_at LIMIT ?", board, shownRanks)
	default:
		return nil, ErrNotFound
	}
	for i := range ranks {
		ranks[i].Rank = i + 1
	}
	return ranks, q.err
}

func (q *session) bests(rank, where string, args ...any) []proto.Ranked {
	ranks := []proto.Ranked{}
	q.each("SELECT "+rank+", board, id, name, abs(merit), round, played_at FROM bests b JOIN players ON id = player WHERE "+where,
		args, func(scan scanner) {
			var r proto.Ranked
			var at int64
			scan(&r.Rank, &r.Board, &r.ID, &r.Name, &r.Value, &r.Round, &at)
			r.PlayedAt = timeOf(at)
			ranks = append(ranks, r)
		})
	return ranks
}

func (q *session) bestsOf(player string) []proto.Ranked {
	const rank = `1 + (SELECT count(*) FROM bests o WHERE o.board = b.board
		AND o.merit >= b.merit AND (o.merit > b.merit OR o.played_at < b.played_at))`
	return q.bests(rank, "player = ? ORDER BY board", player)
}

// bestRatings leaves out those that have gone unplayed for so long that they are
// no longer settled.
func (q *session) bestRatings() []proto.Ranked {
	ranks := []proto.Ranked{}
	q.each(`SELECT id, name, rating, deviation, volatility, matches, rated_at FROM players
		WHERE matches > 0 AND matches >= ? AND deviation <= ? AND rated_at > ? ORDER BY rating DESC LIMIT ?`,
		list(rating.SettledMatches, float64(rating.SettledDeviation), time.Now().Add(-ratingBoardLife).UnixMilli(), keptRanks),
		func(scan scanner) {
			entry := proto.Ranked{Board: ratingBoard}
			var r rating.Rating
			var at int64
			scan(&entry.ID, &entry.Name, &r.Value, &r.Deviation, &r.Volatility, &r.Matches, &at)
			entry.Value, entry.PlayedAt = int(math.Round(r.Value)), timeOf(at)
			if len(ranks) < shownRanks && r.Idle(time.Since(entry.PlayedAt)).Settled() {
				ranks = append(ranks, entry)
			}
		})
	return ranks
}

// Unrank removes a player's entry from a board. On the rating board, that
// starts their rating afresh.
func (s *Store) Unrank(ctx context.Context, board, player string) error {
	return s.write(ctx, func(q *session) {
		removed := q.exec("DELETE FROM bests WHERE board = ? AND player = ?", board, player)
		if board == ratingBoard {
			removed = q.exec("UPDATE players SET "+unrated+" WHERE id = ? AND matches > 0", player)
		}
		if removed == 0 {
			q.fail(ErrNotFound)
		}
	})
}
