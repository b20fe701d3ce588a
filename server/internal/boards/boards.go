// Package boards is the leaderboards: which solo runs count, and how they rank.
// The ratings' board is served beside them.
package boards

import (
	"context"
	"fmt"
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

// soloBoards are named as [boardOf] names a run's.
var soloBoards = []string{"sprint", "ultra", "marathon", "dig10", "dig18", "dig100"}

// boardOf returns the board that a run is for, which may not exist, and the members
// of a JSON object that give its standard settings.
func boardOf(s *proto.Settings) (board, standard string) {
	if s.Mode == "dig" {
		return fmt.Sprint(s.Mode, s.GoalGarbage), fmt.Sprintf(`"mode":"dig","goal_garbage":%d`, s.GoalGarbage)
	}
	return s.Mode, fmt.Sprintf(`"mode":%q`, s.Mode)
}

// Boards is the stored leaderboards.
type Boards struct{ Store *store.Store }

// Wants reports whether an outcome may hold a run that counts, or takes one back.
func (Boards) Wants(o *room.Outcome) bool {
	return slices.Contains(personalModes, o.Settings.Mode) && len(o.Rounds) > 0 || len(o.Score) == 1 && o.Revision > 1
}

// Read enters a match's runs where they beat their player's best, or holds them.
func (Boards) Read(r *store.Reading) {
	for _, round := range r.Rounds() {
		if round.Void {
			r.DeleteBestsOf(round.Round)
			continue
		}
		merit, earned := meritOf(round)
		if !earned {
			continue
		}
		player, id := round.Standings[0].ID, round.Round
		if course := course(&round.Settings); course != "" {
			r.OfferPersonalBest(player, store.PersonalBest{Course: course, Merit: merit, Round: id})
		}
		if !ranks(round) {
			continue
		}
		board, _ := boardOf(&round.Settings)
		run := store.Best{Board: board, Player: player, Merit: merit, Round: id, PlayedAt: round.PlayedAt}
		if tooFast(board, &round.Standings[0]) {
			hold(r, run)
		} else {
			enter(r, run)
		}
	}
}

// enter puts a run on its board and its week's, where it beats its player's entry.
func enter(r *store.Reading, run store.Best) {
	if best, found := r.Best(run.Board, run.Player); !found || run.Merit > best.Merit {
		r.SetBest(run)
	}
	r.OfferWeekBest(weekOf(run.PlayedAt), run)
}

// meritOf measures a solo run, if a person played it to its end.
func meritOf(r *proto.Round) (merit int, earned bool) {
	switch run := r.Standings[0]; {
	case !slices.Contains(personalModes, r.Settings.Mode), run.ID == "", run.Program, run.End == engine.Forfeited:
		return 0, false
	case r.Settings.Mode == "sprint", r.Settings.Mode == "dig":
		return -run.Ticks, run.End == engine.Finished
	default:
		return run.Score, run.Score > 0
	}
}

func valueOf(merit int) int { return max(merit, -merit) }

// ranks reports whether a run was unpaused, by its mode's standard rules, and has a replay to show.
func ranks(r *proto.Round) bool {
	board, standard := boardOf(&r.Settings)
	return slices.Contains(soloBoards, board) && !r.Paused && r.HasReplay && r.Standings[0].Lines > 0 &&
		playsBy(&r.Settings, "{"+standard+"}")
}

// playsBy reports whether s has the rules that some settings in JSON give.
func playsBy(s *proto.Settings, settings string) bool {
	standard, err := proto.ParseSettings(proto.DefaultSettings(), []byte(settings))
	return err == nil && s.Rules == standard.Rules
}

func ranked(bests []store.Best, err error) ([]proto.Ranked, error) {
	entries := []proto.Ranked{}
	for _, b := range bests {
		entries = append(entries, proto.Ranked{
			Board: b.Board, Rank: b.Place, ID: b.Player, Name: b.Name, Value: valueOf(b.Merit), Round: b.Round, PlayedAt: b.PlayedAt,
		})
	}
	return entries, err
}

// Top returns the top of a board, or store.ErrNotFound if there is no such board.
func (b Boards) Top(ctx context.Context, board string) ([]proto.Ranked, error) {
	switch {
	case board == rating.Board:
		return rating.Book(b).Top(ctx, shownRanks)
	case slices.Contains(soloBoards, board):
		return ranked(b.Store.Top(ctx, board, shownRanks))
	default:
		return nil, store.ErrNotFound
	}
}

// Of returns a player's best runs, with their ranks.
func (b Boards) Of(ctx context.Context, player string) ([]proto.Ranked, error) {
	return ranked(b.Store.Bests(ctx, player))
}

// Own returns a player's entry on a board, or nil.
func (b Boards) Own(ctx context.Context, board, player string) (*proto.Ranked, error) {
	if board == rating.Board {
		return entryOf(board, player)(rating.Book(b).Top(ctx, keptRanks))
	}
	return entryOf(board, player)(b.Of(ctx, player))
}

func entryOf(board, player string) func([]proto.Ranked, error) (*proto.Ranked, error) {
	return func(entries []proto.Ranked, err error) (*proto.Ranked, error) {
		if i := slices.IndexFunc(entries, func(e proto.Ranked) bool { return e.Board == board && e.ID == player }); i >= 0 {
			return &entries[i], err
		}
		return nil, err
	}
}

// Unrank removes a player's entries from a board and its week's. On the ratings'
// board, that starts their rating afresh.
func (b Boards) Unrank(ctx context.Context, board, player string) error {
	switch {
	case board == rating.Board:
		return b.Store.DeleteRating(ctx, player)
	case slices.Contains(soloBoards, board):
		return b.Store.DeleteBest(ctx, board, player)
	default:
		return store.ErrNotFound
	}
}

// Expire removes the entries from before a time that are far down their board, and
// those of past weeks.
func (b Boards) Expire(ctx context.Context, before time.Time) error {
	for _, board := range soloBoards {
		if err := b.Store.TrimBests(ctx, board, before, keptRanks); err != nil {
			return err
		}
	}
	return b.Store.DropWeeks(ctx, weekOf(time.Now()))
}
