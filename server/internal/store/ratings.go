package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/server/internal/rating"
)

const unrated = "rating = 0, deviation = 0, volatility = 0, matches = 0, change = 0, rated_at = 0"

// A Verdict is the outcome of a rated match.
type Verdict struct {
	Match         uuid.UUID
	Winner, Loser Contestant
	At            time.Time
}

// A Contestant is a player in a rated match.
type Contestant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Rating returns a player's rating, or a new one.
func (s *Store) Rating(ctx context.Context, player string) (rating.Rating, error) {
	q := s.read(ctx)
	r, _ := q.rating(player, time.Now(), "")
	return r, q.err
}

func (q *session) rating(player string, now time.Time, lock string) (r rating.Rating, change float64) {
	var at int64
	q.one("SELECT rating, deviation, volatility, matches, change, rated_at FROM players WHERE id = ?"+lock, list(player),
		&r.Value, &r.Deviation, &r.Volatility, &r.Matches, &change, &at)
	if r.Matches == 0 {
		return rating.New(), 0
	}
	return r.Idle(now.Sub(timeOf(at))), change
}

// rate does nothing for a match that has been rated.
func (q *session) rate(v Verdict) {
	if q.exec("INSERT INTO rated_matches (id) VALUES (?) ON CONFLICT DO NOTHING", v.Match.String()) == 0 {
		return
	}
	var before, after [2]rating.Rating
	players := [2]Contestant{v.Winner, v.Loser}
	for i, p := range players {
		q.notePlayer(p.ID, p.Name)
		before[i], _ = q.rating(p.ID, v.At, q.forUpdate)
	}
	after[0], after[1] = rating.Match(before[0], before[1])
	for i, r := range after {
		q.exec(`UPDATE players SET rating = ?, deviation = ?, volatility = ?, matches = ?, change = ?, rated_at = ?
			WHERE id = ? AND NOT deleted`,
			r.Value, r.Deviation, r.Volatility, r.Matches, r.Value-before[i].Value, v.At.UnixMilli(), players[i].ID)
	}
}
