package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/challenge"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/presence"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

const maxSought = 100 // bytes

// Presence serves who is here, and the record against them.
type Presence struct {
	Board      *presence.Board
	Challenges *challenge.Desk
	Store      *store.Store
	Limits     *limit.Table
}

// List answers with who is here, or with those of them whom the query seeks.
func (a *Presence) List(r *route.Request) (http.Handler, error) {
	sought := strings.TrimSpace(r.URL.Query().Get("find"))
	if sought == "" {
		return a.Board.Answer(r.Context(), r.Caller.ID, nil), nil
	}
	if len(sought) > maxSought {
		return nil, proto.Refuse(proto.CodeBadMessage, "find_too_long", "find can be at most {max} bytes.", "max", maxSought)
	}
	if err := a.Limits.SpendN(r.Caller.From, limit.Request, 5); err != nil { // it looks at everybody
		return nil, err
	}
	return a.Board.Find(r.Context(), r.Caller.ID, sought)
}

// Announce takes a heartbeat, and answers with who is here and the caller's challenges.
func (a *Presence) Announce(r *route.Request) (http.Handler, error) {
	var beat proto.Heartbeat
	if err := r.ReadJSON(&beat); err != nil {
		return nil, err
	}
	if err := a.Board.Announce(r.Caller, beat); err != nil {
		return nil, err
	}
	return a.Board.Answer(r.Context(), r.Caller.ID, a.Challenges.Of(r.Context(), r.Caller)), nil
}

// Visibility answers with whether the caller hides.
func (a *Presence) Visibility(r *route.Request) (proto.Visibility, error) {
	hidden, err := a.Board.Hidden(r.Context(), r.Caller.ID)
	return proto.Visibility{Hidden: hidden}, err
}

// SetVisibility hides or shows the caller. Hiding declines their challenges.
func (a *Presence) SetVisibility(r *route.Request) (v proto.Visibility, err error) {
	var asked struct {
		Hidden *bool `json:"hidden"`
	}
	if err := r.ReadJSON(&asked); err != nil {
		return v, err
	}
	if asked.Hidden == nil {
		return v, proto.Refuse(proto.CodeBadMessage, "hidden_missing", "hidden must be given, as true or false.")
	}
	// Any token is an identity, and hiding one leaves a row, so it is rationed.
	if err := a.Limits.Spend(r.Caller.From, limit.Costly); err != nil {
		return v, err
	}
	v.Hidden = *asked.Hidden
	if err := a.Board.Hide(r.Context(), r.Caller.ID, v.Hidden); err != nil || !v.Hidden {
		return v, err
	}
	return v, a.Challenges.DeclineAll(r.Context(), r.Caller.ID)
}

// Record answers with the caller's duels against the player that the path names.
func (a *Presence) Record(r *route.Request) (proto.HeadToHead, error) {
	return a.Store.HeadToHead(r.Context(), r.Caller.ID, r.PathID().String())
}

// Forget is for a player who deletes their data.
func (a *Presence) Forget(ctx context.Context, player string) error {
	defer a.Board.Forget(player)
	return a.Store.ForgetCompany(ctx, player)
}
