package boards

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/store"
)

const week = 7 * 24 * time.Hour

// weekOf returns the Monday, 00:00 UTC, on which a time's week starts. Truncate
// counts from the zero time, which was one.
func weekOf(t time.Time) time.Time { return t.UTC().Truncate(week) }

// ThisWeek is Top for the runs of this week. On the ratings' board it ranks those
// who have played a rated match in it.
func (b Boards) ThisWeek(ctx context.Context, board string) (top proto.Leaderboard, err error) {
	top.StartsAt = weekOf(time.Now())
	top.EndsAt = top.StartsAt.Add(week)
	switch {
	case board == rating.Board:
		top.Entries, err = rating.Book(b).TopSince(ctx, top.StartsAt, shownRanks)
	case slices.Contains(soloBoards, board):
		top.Entries, err = ranked(b.Store.WeekTop(ctx, top.StartsAt, board, shownRanks))
	default:
		err = store.ErrNotFound
	}
	return top, err
}

// OwnThisWeek is Own for the board of this week.
func (b Boards) OwnThisWeek(ctx context.Context, board, player string) (*proto.Ranked, error) {
	start := weekOf(time.Now())
	if board == rating.Board {
		return entryOf(board, player)(rating.Book(b).TopSince(ctx, start, keptRanks))
	}
	return entryOf(board, player)(ranked(b.Store.WeekBests(ctx, start, player)))
}
