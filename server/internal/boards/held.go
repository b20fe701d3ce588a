package boards

import (
	"context"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// maxHeld runs may wait. A further one that is too fast is not ranked.
	maxHeld = 1000
	// A game for a score that ends with fewer pieces than this has sustained no pace.
	minPieces = 50
)

// paceLimit is the most pieces a second that a board takes unseen. The limits are
// a little under the pace of the world's records: see docs/storage.md.
func paceLimit(board string) float64 {
	switch board {
	case "sprint", "dig10", "dig18":
		return 6
	default:
		return 5 // these last for minutes
	}
}

func pace(pieces, ticks int) float64 {
	return float64(pieces*engine.TickRate) / float64(max(ticks, 1))
}

func tooFast(board string, run *proto.Standing) bool {
	if scored := board == "ultra" || board == "marathon"; scored && run.Pieces < minPieces {
		return false
	}
	return pace(run.Pieces, run.Ticks) > paceLimit(board)
}

// hold has a run wait for a moderator, unless accepting it would change nothing.
func hold(r *store.Reading, run store.Best) {
	played := weekOf(run.PlayedAt)
	if best, found := r.WeekBest(played, run.Board, run.Player); !found || run.Merit > best.Merit {
		r.Hold(played, run, maxHeld)
	}
}

// Held returns a player's runs that wait for a moderator, or everybody's for an empty id.
func (b Boards) Held(ctx context.Context, player string) ([]proto.HeldRun, error) {
	stored, err := b.Store.HeldRuns(ctx, player)
	runs := []proto.HeldRun{}
	for _, r := range stored {
		runs = append(runs, proto.HeldRun{
			Board: r.Board, ID: r.Player, Name: r.Name, Value: valueOf(r.Merit), Round: r.Round, PlayedAt: r.PlayedAt,
			PiecesPerSecond: pace(r.Pieces, r.Ticks), Limit: paceLimit(r.Board),
		})
	}
	return runs, err
}

// Accept enters a held run as of when it was played. It returns store.ErrNotFound
// if the round does not wait.
func (b Boards) Accept(ctx context.Context, round uuid.UUID) (store.Best, error) {
	return b.Store.Release(ctx, round, enter)
}

// Reject is Accept's opposite. The run is no longer a personal best either.
func (b Boards) Reject(ctx context.Context, round uuid.UUID) (store.Best, error) {
	return b.Store.Release(ctx, round, func(r *store.Reading, _ store.Best) { r.DeleteBestsOf(round) })
}
