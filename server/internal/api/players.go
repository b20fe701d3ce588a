package api

import (
	"cmp"
	"context"
	"strconv"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

var errNoPlayer = proto.Refuse(proto.CodeNotFound, "no_player", "There is no such player.")

// Players serves profiles.
type Players struct {
	Store    *store.Store
	Accounts *account.Book
	Ratings  rating.Book
	Boards   boards.Boards
	Limits   *limit.Table
	Hub      *hub.Hub
	// Keepers forget what they hold of a player, beside the store and the rooms.
	Keepers []func(ctx context.Context, player string) error
}

// Profile answers with the profile that the path names.
func (a *Players) Profile(r *route.Request) (*proto.Profile, error) {
	return a.profile(r, r.PathID().String())
}

// Own answers with the caller's profile.
func (a *Players) Own(r *route.Request) (*proto.Profile, error) { return a.profile(r, r.Caller.ID) }

// Progress answers with the rating and the bests over time of the player that the path names.
func (a *Players) Progress(r *route.Request) (*proto.Progress, error) {
	progress, err := a.Store.Progress(r.Context(), r.PathID().String())
	return progress, missing(err, errNoPlayer)
}

func (a *Players) profile(r *route.Request, id string) (*proto.Profile, error) {
	rounds, badRounds := cursor(r, "before", "more")
	matches, badMatches := cursor(r, "matches_before", "more_matches")
	if err := cmp.Or(badRounds, badMatches); err != nil {
		return nil, err
	}
	p, err := a.Store.Profile(r.Context(), store.ProfileQuery{ID: id, Own: id == r.Caller.ID, RoundsBefore: rounds, MatchesBefore: matches})
	if err != nil {
		return nil, missing(err, errNoPlayer)
	}
	p.Name, p.Claimed = a.Accounts.Shown(id, p.Name)
	rated, err := a.Ratings.Of(r.Context(), id)
	if err != nil {
		return nil, err
	}
	if rated.Matches > 0 {
		p.Rating = &rated
	}
	if p.Bests, err = a.Boards.Of(r.Context(), id); err != nil || !p.Own {
		return p, err
	}
	if p.PersonalBests, err = a.Boards.Personal(r.Context(), id); err != nil {
		return nil, err
	}
	if p.Held, err = a.Boards.Held(r.Context(), id); err != nil {
		return nil, err
	}
	p.Playing, err = a.Hub.Playing(r.Context(), id)
	return p, err
}

// cursor returns 0 if the parameter is absent.
func cursor(r *route.Request, parameter, source string) (int64, error) {
	before, err := strconv.ParseInt(cmp.Or(r.URL.Query().Get(parameter), "0"), 10, 64)
	if err != nil {
		return 0, badCursor(parameter, source)
	}
	return before, nil
}

func badCursor(parameter, source string) error {
	return proto.Refuse(proto.CodeBadMessage, "bad_cursor", `{parameter} must be the "{source}" of the page before.`, "parameter", parameter, "source", source)
}

// Delete removes the caller's data.
func (a *Players) Delete(r *route.Request) error {
	// Any token is an identity, and deleting one leaves a row, so it is rationed.
	if err := a.Limits.Spend(r.Caller.From, limit.Costly); err != nil {
		return err
	}
	if err := a.deleteStored(r); err != nil {
		return err
	}
	err := a.Hub.FollowDeletions(r.Context())
	for _, forget := range a.Keepers {
		err = cmp.Or(err, forget(r.Context(), r.Caller.ID))
	}
	return err
}

// deleteStored leaves no row for a stranger to a closed server, who cannot have a result on its way.
func (a *Players) deleteStored(r *route.Request) error {
	if r.Caller.Outsider != nil {
		if _, err := a.Store.PlayerName(r.Context(), r.Caller.ID); err != nil {
			return missing(err, nil)
		}
	}
	return a.Store.DeletePlayer(r.Context(), r.Caller.ID)
}
