package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/analysis"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

// costlyPieces count as one costly request, which holds an address to about 60 pieces a second.
const costlyPieces = 30

// Coach serves the grades of stored games.
type Coach struct {
	Store   *store.Store
	Limits  *limit.Table
	Replays *Replays
	Queue   *analysis.Queue
}

// Analysis answers with a seat's grades, or with how far they have come.
func (a *Coach) Analysis(r *route.Request) (http.Handler, error) {
	round, err := a.Store.Round(r.Context(), r.PathID(), r.Caller.ID)
	if err == nil && !round.HasReplay {
		return nil, errNoReplay
	} else if err != nil {
		return nil, a.Replays.behind.missing(err, errNoReplay)
	}
	index, err := standingAt(round, r.URL.Query().Get("seat"))
	if err != nil {
		return nil, err
	}
	progress := analysis.Progress{Of: round.Standings[index].Pieces}
	// Its players may have the replay at once, but advice waits until anybody could.
	if time.Since(round.PlayedAt) >= time.Duration(round.Settings.SpectatorDelay)*time.Second {
		job, err := a.job(r, round, index)
		if err != nil {
			return nil, err
		}
		answer, graded, err := job.Status()
		if answer != nil || err != nil {
			return answer, err
		}
		progress.Graded = graded
	}
	return route.Accepted(progress), nil
}

func standingAt(round *proto.Round, asked string) (index int, _ error) {
	seat, err := strconv.Atoi(asked)
	index = slices.IndexFunc(round.Standings, func(s proto.Standing) bool { return s.Seat == seat })
	switch {
	case err != nil || seat < 0:
		return 0, proto.Refuse(proto.CodeBadMessage, "bad_seat_number", `seat must be the number of a seat, from 0, not "{value}"`, "value", asked)
	case index < 0:
		return 0, proto.Refuse(proto.CodeNotFound, "seat_not_played", "Nobody played in seat {seat} of this round.", "seat", seat)
	case round.Standings[index].Pieces > analysis.MaxPieces:
		return 0, proto.Refuse(proto.CodeTooLarge, "game_too_long", "The coach grades games of up to {max} pieces.", "max", analysis.MaxPieces)
	default:
		return index, nil
	}
}

func (a *Coach) job(r *route.Request, round *proto.Round, index int) (*analysis.Job, error) {
	standing := &round.Standings[index]
	if job, err := a.Queue.Find(analysis.Game{Round: round.Round, Seat: standing.Seat}); job != nil || err != nil {
		return job, err
	}
	rep, err := a.Replays.stored(r)
	if err := cmp.Or(err, a.Limits.SpendN(r.Caller.From, limit.Costly, standing.Pieces/costlyPieces)); err != nil {
		return nil, err
	}
	return a.Queue.Add(rep, index)
}
