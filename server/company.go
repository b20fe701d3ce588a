package server

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"sync"

	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/challenge"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/presence"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/standing"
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
type company struct {
	presence   *api.Presence
	challenges *api.Challenges
	standing   *api.Standing
}

func newCompany(s *server, common *shared) *company {
	log := s.config.Logger
	banned := func(id string, from netip.Addr) bool { return s.bans.Check(id, from) != nil }
	var node string
	if s.node != nil {
		node = s.node.ID
	}
	board := presence.New(presence.Config{
		Node: node, Store: s.store, Hub: s.hub, Limits: common.limits, Log: log,
		Banned: banned, Blocked: common.blocked, Name: common.name,
	})
	desk := challenge.New(challenge.Config{
		Store: s.store, Hub: s.hub, Opener: common.opener, Settings: s.queue.Settings, Log: log,
		Challengeable: board.Challengeable, Banned: banned, Blocked: common.blocked, Name: common.name,
	})
	rooms := &standing.Rooms{Store: s.store, Hub: s.hub, Opener: common.opener, Leads: common.leads, Log: log}
	return &company{
		presence:   &api.Presence{Board: board, Challenges: desk, Store: s.store, Limits: common.limits},
		challenges: &api.Challenges{Desk: desk, Limits: common.limits, Serving: s.sockets.Serving},
		standing:   &api.Standing{Rooms: rooms, Edge: common.edge, Serving: s.sockets.Serving, Did: common.did},
	}
}

func (c *company) routes(add func(string, route.Who, route.Handler)) {
	c = cmp.Or(c, &company{}) // the table is also read without a server
	const ok, created = http.StatusOK, http.StatusCreated

	add("GET /api/v1/presence", route.Followers, route.Canned(c.presence.List))
	add("POST /api/v1/presence", route.Followers, route.Canned(c.presence.Announce))
	add("GET /api/v1/me/visibility", route.Players, route.JSON(ok, c.presence.Visibility))
	add("POST /api/v1/me/visibility", route.Players, route.JSON(ok, c.presence.SetVisibility))
	add("GET /api/v1/players/{id}/record", route.Players, route.JSON(ok, c.presence.Record))

	add("GET /api/v1/challenges", route.Followers, route.JSON(ok, c.challenges.List))
	add("POST /api/v1/challenges", route.Players, route.JSON(created, c.challenges.Send))
	add("POST /api/v1/challenges/{id}/accept", route.Players, route.JSON(ok, c.challenges.Accept))
	add("POST /api/v1/challenges/{id}/decline", route.Players, route.NoContent(c.challenges.Decline))
	add("DELETE /api/v1/challenges/{id}", route.Players, route.NoContent(c.challenges.Cancel))

	add("GET /api/v1/admin/standing-rooms", route.Operators, route.JSON(ok, c.standing.List))
	add("POST /api/v1/admin/standing-rooms", route.Operators, route.JSON(created, c.standing.Add))
	add("DELETE /api/v1/admin/standing-rooms/{code}", route.Operators, route.NoContent(c.standing.Remove))
}

func (c *company) run(ctx context.Context) {
	var working sync.WaitGroup
	working.Go(func() { c.presence.Board.Run(ctx) })
	working.Go(func() { c.standing.Rooms.Run(ctx) })
	working.Wait()
}
