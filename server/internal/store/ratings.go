package store

import (
	"context"
	"time"
)

const (
	ratingColumns = "id, name, rating, deviation, volatility, matches, change, rated_at"
	unrated       = "rating = 0, deviation = 0, volatility = 0, matches = 0, change = 0, rated_at = 0"
)

// A Rating is a player's, as their last match left it. Without matches it is all zero.
type Rating struct {
	Player, Name                 string
	Value, Deviation, Volatility float64
	Matches                      int
	Change                       float64
	RatedAt                      time.Time
}

func (q *session) ratings(where string, args ...any) (ratings []Rating) {
	q.each("SELECT "+ratingColumns+" FROM players WHERE "+where, args, func(scan scanner) {
		var r Rating
		scan(&r.Player, &r.Name, &r.Value, &r.Deviation, &r.Volatility, &r.Matches, &r.Change, instant{&r.RatedAt})
		ratings = append(ratings, r)
	})
	return ratings
}

func (q *session) rating(player string) Rating {
	if found := q.ratings("id = ?", player); len(found) > 0 {
		return found[0]
	}
	return Rating{}
}

// Rating returns a player's rating.
func (s *Store) Rating(ctx context.Context, player string) (Rating, error) {
	q := s.read(ctx)
	r := q.rating(player)
	return r, q.done("reading a rating")
}

// A RatingFilter bounds a list of ratings.
type RatingFilter struct {
	MinMatches   int
	MaxDeviation float64
	RatedAfter   time.Time
	Limit        int
}

// Ratings lists ratings, the highest first, without those of banned players.
func (s *Store) Ratings(ctx context.Context, f RatingFilter) ([]Rating, error) {
	q := s.read(ctx)
	ratings := q.ratings("matches > 0 AND matches >= ? AND deviation <= ? AND rated_at > ? AND "+unbanned("players.id")+" ORDER BY rating DESC LIMIT ?",
		f.MinMatches, f.MaxDeviation, f.RatedAfter.UnixMilli(), time.Now().UnixMilli(), f.Limit)
	return ratings, q.done("listing ratings")
}

// DeleteRating makes a player unrated.
func (s *Store) DeleteRating(ctx context.Context, player string) error {
	return s.write(ctx, "removing a rating", func(q *session) {
		if q.exec("UPDATE players SET "+unrated+" WHERE id = ? AND matches > 0", player) == 0 {
			q.fail(ErrNotFound)
		}
	})
}

// MarkRated notes that the match is rated, and reports whether that is new.
func (r *Reading) MarkRated() bool {
	return r.q.exec("INSERT INTO rated_matches (id) VALUES (?) ON CONFLICT DO NOTHING", r.Match.ID.String()) > 0
}

// Rating returns a contender's rating.
func (r *Reading) Rating(player string) Rating { return r.q.rating(player) }

// SetRating keeps a contender's rating, and what the match did to it.
func (r *Reading) SetRating(to Rating) {
	changed := r.q.exec(`UPDATE players SET rating = ?, deviation = ?, volatility = ?, matches = ?, change = ?, rated_at = ?
		WHERE id = ? AND NOT deleted`, to.Value, to.Deviation, to.Volatility, to.Matches, to.Change, to.RatedAt.UnixMilli(), to.Player)
	if changed > 0 {
		r.q.exec("INSERT INTO rating_changes (player, match_id, rating, change) VALUES (?, ?, ?, ?)",
			to.Player, r.Match.ID.String(), to.Value, to.Change)
	}
}
