package api

import (
	"cmp"
	"context"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/signin"
)

var errNoProvider = proto.Refuse(proto.CodeNotFound, "no_sign_in", "This server has no sign-in. Its operator can add one with --oidc-issuer.")

// SignIn takes a browser to the operator's provider and back.
type SignIn struct {
	Provider *signin.Provider // nil if there is none
	Book     *account.Book
	Conduct  *conduct.Rules
	Limits   *limit.Table
	Edge     *network.Edge
}

func (a *SignIn) admit(r *route.Request) error {
	if a.Provider == nil {
		return errNoProvider
	}
	return a.Limits.Spend(r.Caller.From, limit.Costly)
}

// returnURL is on the address that the browser is using, since only there does it have its secret.
func (a *SignIn) returnURL(r *route.Request) string {
	base, lan := a.Edge.BaseURL(r.Request)
	if lan {
		base = "http://" + r.Host
	}
	return base + "/join"
}

// Start answers with the way to the provider.
func (a *SignIn) Start(r *route.Request) (start proto.SignInStart, err error) {
	if err := a.admit(r); err != nil {
		return start, err
	}
	return a.Provider.Start(r.Context(), a.returnURL(r))
}

// Finish answers with the token of whoever the provider vouches for.
func (a *SignIn) Finish(r *route.Request) (c proto.Credential, err error) {
	var back proto.SignInReturn
	if err := cmp.Or(a.admit(r), r.ReadJSON(&back)); err != nil {
		return c, err
	}
	person, err := a.Provider.Finish(r.Context(), a.returnURL(r), back)
	if err != nil {
		return c, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), route.StoreTimeout)
	defer cancel()
	name, _ := a.Conduct.Allow(r.Caller.ID, person.Name) // or they choose one later
	c, err = a.Book.SignIn(ctx, callerOf(r), person.Subject, name)
	c.Token = cmp.Or(c.Token, r.Caller.Key)
	return c, err
}
