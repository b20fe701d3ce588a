// Package boards is the leaderboards: which solo runs count, and how they rank.
// The ratings' board is served beside them.
package boards

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	shownRanks = 100
	keptRanks  = 1000 // below this, an entry expires with its replay
)

// modes each have a board of the same name.
var modes = []string{"sprint", "ultra", "marathon"}

// Boards is the stored leaderboards.
type Boards struct{ Store *store.Store }

// Wants reports whether an outcome may hold a run that counts, or takes one back.
func (Boards) Wants(o *room.Outcome) bool {
	return slices.Contains(modes, o.Settings.Mode) && len(o.Rounds) > 0 || len(o.Score) == 1 && o.Revision > 1
}

// Read enters a match's runs where they beat their player's best.
func (Boards) Read(r *store.Reading) {
	for _, round := range r.Rounds() {
		if round.Void {
			r.DeleteBestsOf(round.Result.Round)
			continue
		}
		run, counts := entry(&round)
		if !counts {
			continue
		}
		if best, found := r.Best(run.Board, run.Player); !found || run.Merit > best.Merit {
			r.SetBest(run)
		}
	}
}

// entry returns a round as an entry, and whether it counts. It must have been
// played to its end, unpaused, by the standard rules, and have a replay to show.
func entry(r *store.PlayedRound) (b store.Best, counts bool) {
	mode, run := r.Settings.Mode, r.Standings[0]
	if !slices.Contains(modes, mode) || r.Paused || !r.HasReplay || run.ID == "" {
		return b, false
	}
	standard, err := proto.ParseSettings(proto.DefaultSettings(), []byte(`{"mode":"`+mode+`"}`))
	if err != nil || r.Settings.Rules != standard.Rules || run.End == engine.Forfeited || run.Lines == 0 {
		return b, false
	}
	b = store.Best{Board: mode, Player: run.ID, Merit: run.Score, Round: r.Result.Round, PlayedAt: r.PlayedAt}
	if mode == "sprint" {
		b.Merit = -run.Ticks
		return b, run.End == engine.Finished
	}
	return b, true
}

func ranked(bests []store.Best, err error) ([]proto.Ranked, error) {
	ranks := []proto.Ranked{}
	for _, b := range bests {
		ranks = append(ranks, proto.Ranked{
			Board: b.Board, Rank: b.Place, ID: b.Player, Name: b.Name, Value: max(b.Merit, -b.Merit), Round: b.Round, PlayedAt: b.PlayedAt,
		})
	}
	return ranks, err
}

// Top returns the top of a board, or store.ErrNotFound if there is no such board.
func (b Boards) Top(ctx context.Context, board string) ([]proto.Ranked, error) {
	switch {
	case board == rating.Board:
		return rating.Book(b).Top(ctx, shownRanks)
	case slices.Contains(modes, board):
		return ranked(b.Store.Top(ctx, board, shownRanks))
	default:
		return nil, store.ErrNotFound
	}
}

// Of returns a player's best runs, with their ranks.
func (b Boards) Of(ctx context.Context, player string) ([]proto.Ranked, error) {
	return ranked(b.Store.Bests(ctx, player))
}

// Unrank removes a player's entry from a board. On the ratings' board, that
// starts their rating afresh.
func (b Boards) Unrank(ctx context.Context, board, player string) error {
	if board == rating.Board {
		return b.Store.DeleteRating(ctx, player)
	}
	return b.Store.DeleteBest(ctx, board, player)
}

// Expire removes the entries from before a time that are far down their board.
func (b Boards) Expire(ctx context.Context, before time.Time) error {
	for _, board := range modes {
		if err := b.Store.TrimBests(ctx, board, before, keptRanks); err != nil {
			return err
		}
	}
	return nil
}
