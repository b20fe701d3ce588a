package server

import (
	"context"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
)

// shared is what the features have in common, beside the server's own parts.
type shared struct {
	edge     *network.Edge
	limits   *limit.Table
	meters   *metrics.Metrics
	failures *route.Failures
	who      *identity.Resolver
	opener   hub.Opener
	// leads reports whether this is the oldest node.
	leads func() bool
	// blocked reports whether either player has blocked the other.
	blocked func(a, b string) bool
	// name returns the name that a player may go by, or a *proto.Error.
	name func(id, wanted string) (string, error)
	// did enters what a moderator has done in the log.
	did func(r *route.Request, action, target, detail string)
}

// company is who is here, their challenges, and the rooms that stay open.
type company struct{}

func newCompany(*server, *shared) *company { return &company{} }

func (*company) routes(add func(string, route.Who, route.Handler)) {}

func (*company) run(context.Context) {}
