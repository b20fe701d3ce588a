package store

import (
	"context"
	"math"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// MaxSteps is the most points that one of a player's series has. They are the latest.
const MaxSteps = 100

// Progress returns how a player's rating and entries came to be, or ErrNotFound
// for one who is unknown or deleted. Ledger readers wrote all of it, so its
// spectator delay has passed.
func (s *Store) Progress(ctx context.Context, player string) (*proto.Progress, error) {
	q := s.read(ctx)
	var matches int
	if !q.one("SELECT matches FROM players WHERE id = ? AND NOT deleted", list(player), &matches) {
		q.fail(ErrNotFound)
	}
	p := &proto.Progress{Series: []proto.Series{}}
	// A rating that was started afresh has fewer matches than changes.
	if steps := q.ratingSteps(player, min(matches, MaxSteps)); len(steps) > 0 {
		p.Series = append(p.Series, proto.Series{Board: "rating", Steps: steps})
	}
	q.each("SELECT board, abs(merit), played_at FROM best_steps WHERE player = ? ORDER BY board, merit", list(player), func(scan scanner) {
		var board string
		var step proto.Step
		scan(&board, &step.Value, instant{&step.PlayedAt})
		if len(p.Series) == 0 || p.Series[len(p.Series)-1].Board != board {
			p.Series = append(p.Series, proto.Series{Board: board})
		}
		last := &p.Series[len(p.Series)-1]
		last.Steps = append(last.Steps, step)
	})
	return p, q.done("reading a player's progress")
}

func (q *session) ratingSteps(player string, limit int) (steps []proto.Step) {
	q.each(`SELECT rating, played_at FROM contenders c JOIN rating_changes r ON r.player = c.player AND r.match_id = c.match_id
		WHERE c.player = ? ORDER BY played_at DESC LIMIT ?`, list(player, limit), func(scan scanner) {
		var rating float64
		var step proto.Step
		scan(&rating, instant{&step.PlayedAt})
		step.Value = int(math.Round(rating))
		steps = append(steps, step)
	})
	slices.Reverse(steps)
	return steps
}

// addStep notes a new entry, and drops the oldest of too many.
func (q *session) addStep(b Best) {
	q.exec("INSERT INTO best_steps (player, board, merit, played_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
		b.Player, b.Board, b.Merit, b.PlayedAt.UnixMilli())
	q.exec(`DELETE FROM best_steps WHERE player = ? AND board = ? AND merit <=
		(SELECT merit FROM best_steps WHERE player = ? AND board = ? ORDER BY merit DESC LIMIT 1 OFFSET ?)`,
		b.Player, b.Board, b.Player, b.Board, MaxSteps)
}

// deleteBests removes the entries that a condition names, with the steps that led to them, and counts the entries.
func (q *session) deleteBests(where string, args ...any) int64 {
	q.exec("DELETE FROM best_steps WHERE (player, board) IN (SELECT player, board FROM bests WHERE "+where+")", args...)
	return q.exec("DELETE FROM bests WHERE "+where, args...)
}
