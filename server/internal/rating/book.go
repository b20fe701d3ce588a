package rating

import (
	"context"
	"math"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
)

// Board is the name of the ratings' leaderboard.
const Board = "rating"

const (
	// A rating that has not been played for this long leaves the board.
	boardLife = 90 * 24 * time.Hour
	// The board is chosen from this many, as some have become unsettled while idle.
	boardCandidates = 1000
)

// A Book is the players' stored ratings.
type Book struct{ Store *store.Store }

// at returns a stored rating as it stands at a time.
func at(r store.Rating, now time.Time) Rating {
	if r.Matches == 0 {
		return New()
	}
	return Rating{r.Value, r.Deviation, r.Volatility, r.Matches}.Idle(now.Sub(r.RatedAt))
}

// Wants reports whether an outcome is that of a rated duel with a winner.
func (Book) Wants(o *room.Outcome) bool { return decisive(&o.StoredMatch) }

func decisive(m *proto.StoredMatch) bool { return m.Rated && len(m.Score) == 2 && len(m.Winners) == 1 }

// Read rates a match. A rated room has no host to correct it, so the first
// revision with a winner stands.
func (Book) Read(r *store.Reading) {
	m := r.Match
	if !decisive(m) || !r.MarkRated() {
		return
	}
	players := [2]string{m.Score[0].ID, m.Score[1].ID} // the winner first
	if m.Score[1].Won {
		players[0], players[1] = players[1], players[0]
	}
	var before, after [2]Rating
	for i, id := range players {
		before[i] = at(r.Rating(id), m.PlayedAt)
	}
	after[0], after[1] = Match(before[0], before[1])
	for i, a := range after {
		r.SetRating(store.Rating{
			Player: players[i], Value: a.Value, Deviation: a.Deviation, Volatility: a.Volatility, Matches: a.Matches,
			Change: a.Value - before[i].Value, RatedAt: m.PlayedAt,
		})
	}
}

// Of returns a player's rating, which has no matches if they are new.
func (b Book) Of(ctx context.Context, player string) (proto.Rating, error) {
	stored, err := b.Store.Rating(ctx, player)
	r := at(stored, time.Now())
	return proto.Rating{Rating: r.Value, Deviation: r.Deviation, Matches: r.Matches, Settled: r.Settled(), Change: stored.Change}, err
}

// Top returns the highest ratings that are settled.
func (b Book) Top(ctx context.Context, limit int) ([]proto.Ranked, error) {
	return b.TopSince(ctx, time.Now().Add(-boardLife), limit)
}

// TopSince is Top among those who have played since a time.
func (b Book) TopSince(ctx context.Context, since time.Time, limit int) ([]proto.Ranked, error) {
	now := time.Now()
	candidates, err := b.Store.Ratings(ctx, store.RatingFilter{
		MinMatches: settledMatches, MaxDeviation: settledDeviation, RatedAfter: since, Limit: boardCandidates,
	})
	ranks := []proto.Ranked{}
	for _, r := range candidates {
		if len(ranks) < limit && at(r, now).Settled() {
			ranks = append(ranks, proto.Ranked{
				Board: Board, Rank: len(ranks) + 1, ID: r.Player, Name: r.Name, Value: int(math.Round(r.Value)), PlayedAt: r.RatedAt,
			})
		}
	}
	return ranks, err
}
