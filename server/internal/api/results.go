package api

import (
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

var (
	errNoMatch = proto.Refuse(proto.CodeNotFound, "no_match",
		"There is no such match. It appears once it has ended, and its room's spectator delay has passed.")
	errNoRound = proto.Refuse(proto.CodeNotFound, "no_round", "There is no such round. If its room has a spectator delay, it appears after that.")
	errNoBoard = proto.Refuse(proto.CodeNotFound, "no_leaderboard", "The leaderboards are sprint, ultra, marathon, dig10, dig18, dig100 and rating.")
)

// Results tells of what has been played.
type Results struct {
	Store    *store.Store
	Boards   boards.Boards
	Accounts *account.Book
	Behind   Behind
}

// Match answers with a stored match.
func (a *Results) Match(r *route.Request) (*proto.StoredMatch, error) {
	match, err := a.Store.Match(r.Context(), r.PathID(), r.Caller.ID)
	return match, a.Behind.missing(err, errNoMatch)
}

// Round answers with a finished round.
func (a *Results) Round(r *route.Request) (*proto.Round, error) {
	round, err := a.Store.Round(r.Context(), r.PathID(), r.Caller.ID)
	return round, a.Behind.missing(err, errNoRound)
}

// Leaderboard answers with the top of a board, of all time or of this week.
func (a *Results) Leaderboard(r *route.Request) (top proto.Leaderboard, err error) {
	ctx, board, entryOf := r.Context(), r.PathValue("board"), a.Boards.Own
	switch period := r.URL.Query().Get("period"); period {
	case "", "all":
		top.Entries, err = a.Boards.Top(ctx, board)
	case "week":
		top, err = a.Boards.ThisWeek(ctx, board)
		entryOf = a.Boards.OwnThisWeek
	default:
		return top, proto.Refuse(proto.CodeBadMessage, "bad_period", `The period must be all or week, not "{value}".`, "value", period)
	}
	if err != nil {
		return top, missing(err, errNoBoard)
	}
	for i := range top.Entries {
		a.name(&top.Entries[i])
	}
	if r.Caller.ID == "" {
		return top, nil
	}
	own, err := entryOf(ctx, board, r.Caller.ID)
	if own != nil && own.Rank > len(top.Entries) {
		top.Own = own
		a.name(own)
	}
	return top, err
}

func (a *Results) name(e *proto.Ranked) { e.Name, e.Claimed = a.Accounts.Shown(e.ID, e.Name) }
