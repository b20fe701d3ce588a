package api

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// Devices hands out tokens, and takes them back.
type Devices struct {
	Book   *account.Book
	Limits *limit.Table
	Edge   *network.Edge
}

// NewGuest answers with the token of a new player, as a first join does.
func (*Devices) NewGuest(*route.Request) (proto.Credential, error) {
	token := secret.NewToken()
	id, _ := secret.ID(token)
	return proto.Credential{ID: id, Token: token}, nil
}

// Add answers a recovery code or a pass with a token.
func (a *Devices) Add(r *route.Request) (c proto.Credential, err error) {
	var proof proto.NewDevice
	if err := cmp.Or(r.ReadJSON(&proof), a.Book.CatchUp(r.Context())); err != nil {
		return c, err
	}
	barred := a.Limits.Judge(r.Caller.From, func() bool {
		_, err = a.Book.Proves(proof)
		return err != nil
	})
	if err := cmp.Or(barred, err, a.Limits.Spend(r.Caller.From, limit.Costly)); err != nil {
		return c, err
	}
	return a.Book.AddDevice(r.Context(), proof, callerOf(r).Label)
}

// SignOut kills the token of the path's device.
func (a *Devices) SignOut(r *route.Request) error {
	if err := ration(r, a.Limits, a.Book); err != nil {
		return err
	}
	return a.Book.SignOut(r.Context(), callerOf(r), r.PathID().String())
}

// Renew answers with a new token, and kills all the caller's others.
func (a *Devices) Renew(r *route.Request) (c proto.Credential, err error) {
	if err := ration(r, a.Limits, a.Book); err != nil {
		return c, err
	}
	return a.Book.Renew(r.Context(), callerOf(r))
}

// NewRecoveryCode answers with one that replaces the caller's.
func (a *Devices) NewRecoveryCode(r *route.Request) (c proto.Claim, err error) {
	if err := ration(r, a.Limits, a.Book); err != nil {
		return c, err
	}
	return a.Book.NewRecoveryCode(r.Context(), callerOf(r))
}

// NewPass answers with a link that adds one device.
func (a *Devices) NewPass(r *route.Request) (p proto.Pass, err error) {
	if err := ration(r, a.Limits, a.Book); err != nil {
		return p, err
	}
	p, err = a.Book.NewPass(r.Context(), callerOf(r))
	base, _ := a.Edge.BaseURL(r.Request)
	p.URL = base + "/me#pass=" + p.Pass
	return p, err
}
