package api

import (
	"cmp"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	maxInvites        = 500
	maxInviteUses     = 100_000
	defaultInviteLife = 7 * 24 * 60 * 60 // seconds
)

var (
	errNoInvite = proto.Refuse(proto.CodeNotFound, "no_invite", "There is no such invite.")
	errInvite   = proto.Refuse(proto.CodeWrongKey, "wrong_invite", "This invite has expired, been used up or been revoked. Ask for a new one.")
)

// Invites let people into a closed server.
type Invites struct {
	Store    *store.Store
	Accounts *account.Book
	Limits   *limit.Table
	Edge     *network.Edge
	Journal  *Journal
}

// List answers with those that still work.
func (a *Invites) List(r *route.Request) (proto.InviteList, error) {
	list, err := a.Store.Invites(r.Context())
	return proto.InviteList{Invites: list}, err
}

// Make answers with a new one, and its link.
func (a *Invites) Make(r *route.Request) (i proto.Invite, err error) {
	var asked proto.NewInvite
	if err := r.ReadJSON(&asked); err != nil {
		return i, err
	}
	i = proto.Invite{
		ID: uuid.NewString(), Key: secret.NewKey(), MaxUses: asked.MaxUses,
		MadeAt: time.Now().UTC(), ExpiresAt: after(cmp.Or(asked.Seconds, defaultInviteLife)),
	}
	i.Note, err = note(asked.Note)
	if err := cmp.Or(err, checkSeconds("seconds", asked.Seconds), checkUses(asked.MaxUses)); err != nil {
		return i, err
	}
	err = a.Store.AddInvite(r.Context(), i, secret.DigestOf(i.Key).String(), maxInvites)
	if errors.Is(err, store.ErrFull) {
		return i, proto.Refuse(proto.CodeNotNow, "too_many_invites", "At most {max} invites can be open. Revoke one first.", "max", maxInvites)
	}
	if err != nil {
		return i, err
	}
	a.Journal.didUntil(r, "invite", i.ID, i.Note, i.ExpiresAt)
	base, _ := a.Edge.BaseURL(r.Request)
	i.URL = base + "/join#invite=" + i.Key
	return i, nil
}

// Revoke ends one. Those who have used it stay members.
func (a *Invites) Revoke(r *route.Request) error {
	was, err := a.Store.RevokeInvite(r.Context(), r.PathID().String())
	if err == nil {
		a.Journal.did(r, "revoke_invite", r.PathID().String(), was)
	}
	return missing(err, errNoInvite)
}

// Accept makes the caller a member.
func (a *Invites) Accept(r *route.Request) error {
	var asked proto.Invitation
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if r.Caller.Ban != nil {
		return r.Caller.Ban
	}
	digest := secret.DigestOf(asked.Invite)
	works, err := a.Store.HasInvite(r.Context(), digest.String())
	if err != nil || a.Accounts.Of(r.Caller.ID).Member {
		return err
	}
	if barred := a.Limits.Judge(r.Caller.From, func() bool { return !works }); barred != nil || !works {
		return cmp.Or[error](barred, errInvite)
	}
	if err := ration(r, a.Limits, a.Accounts); err != nil {
		return err
	}
	return missing(a.Accounts.Admit(r.Context(), callerOf(r), digest), errInvite)
}

func checkUses(uses int) error {
	if uses < 0 || uses > maxInviteUses {
		return proto.Refuse(proto.CodeBadMessage, "number_out_of_range", "{field} must be from {min} to {max}.", "field", "max_uses", "min", 0, "max", maxInviteUses)
	}
	return nil
}
