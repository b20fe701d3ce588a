package server

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/analysis"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/crowd"
	"github.com/rowfall/rowfall/server/internal/entrance"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/ledger"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/quick"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/site"
	"github.com/rowfall/rowfall/server/internal/socket"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament"
	"github.com/rowfall/rowfall/server/internal/webhook"
)

// A server is the parts that features share, and those that have to be started and stopped.
type server struct {
	config   Config
	store    *store.Store
	edge     *network.Edge
	meters   *metrics.Metrics
	limits   *limit.Table
	failures *route.Failures

	bans     *bans.List
	accounts *account.Book
	conduct  *conduct.Rules
	who      *identity.Resolver

	ledger      *ledger.Ledger
	tournaments *tournament.Book
	hook        *webhook.Hook // nil without a URL

	hub     *hub.Hub
	node    *cluster.Node // nil for a server on its own
	opener  hub.Opener
	locator *entrance.Locator
	queue   *quick.Queue
	sockets *entrance.Sockets
	coach   *analysis.Queue

	// work runs from when the database has been loaded until the shutdown.
	work []func(context.Context)
	http *http.Server
}

// newServer connects the parts. None of them runs yet. home is the address in
// links that answer no request.
func newServer(config Config, db *store.Store, edge *network.Edge, home string) (*server, error) {
	s := &server{config: config, store: db, edge: edge, meters: metrics.New(), failures: route.NewFailures(config.Logger)}
	s.limits = limit.New(limit.Totals{
		limit.Connections:      entrance.WithReserve(config.MaxConnections),
		limit.Rooms:            config.MaxRooms,
		limit.Bots:             config.MaxBots,
		limit.PlainConnections: maxPlainConnections,
	}, config.ExemptNetworks)
	s.wireResults(home)
	for _, wire := range []func() error{s.wireIdentity, s.wirePlay, s.wireChores} {
		if err := wire(); err != nil {
			return nil, err
		}
	}
	h, err := s.handlers()
	if err != nil {
		return nil, err
	}
	gate := &route.Gate{Identity: s.who, Limits: s.limits, Failures: s.failures, Organiser: h.tournaments.Organiser}
	s.http = newHTTPServer(withHeaders(fromNodes(s.node, underPublicPath(edge.Public, site.MendLinks(pages, gate.Mux(h.routes()))))), config.Logger)
	s.http.ConnState = limitConnections(s.limits, edge.Proxies)
	return s, nil
}

func (s *server) ratings() rating.Book  { return rating.Book{Store: s.store} }
func (s *server) boards() boards.Boards { return boards.Boards{Store: s.store} }

// leads reports whether this is the oldest node, which does what one node must.
func (s *server) leads() bool { return s.locator.PairsHere() }

// wireResults connects all that follows from a stored match.
func (s *server) wireResults(home string) {
	c := &s.config
	var listeners []tournament.Listener
	if c.WebhookURL != "" {
		s.hook = &webhook.Hook{URL: c.WebhookURL, Secret: c.WebhookSecret, BaseURL: home, Store: s.store, Log: c.Logger, Metrics: s.meters}
		listeners = append(listeners, s.hook.Tell)
		s.work = append(s.work, func(ctx context.Context) { s.hook.Run(ctx, s.leads) })
	}
	s.tournaments = tournament.NewBook(s.store, s.limits, listeners...)
	s.ledger = ledger.New(s.store, ledger.Readers{"ratings": s.ratings(), "boards": s.boards()}, c.Logger, s.meters)
	s.ledger.Add("tournaments", s.tournaments)
	s.coach = analysis.NewQueue(c.Logger, s.meters)
	s.work = append(s.work, s.ledger.Run)
}

func (s *server) wireIdentity() error {
	c := &s.config
	words, err := readWords(c.RefusedWords)
	s.bans = &bans.List{}
	s.accounts = account.NewBook(s.store, func(renamed map[string]string) {
		s.sockets.Enforce()
		s.hub.Rename(renamed)
	})
	s.conduct = &conduct.Rules{Accounts: s.accounts, Words: words}
	s.who = &identity.Resolver{
		Edge: s.edge, Bans: s.bans, Accounts: s.accounts, Closed: c.MembersOnly,
		AdminToken: c.AdminToken, Monitors: c.MetricsNetworks, IsNode: cluster.IsOwn, Log: c.Logger,
	}
	if s.store.Shared() {
		s.who.CatchUp = s.accounts.CatchUp
	}
	if c.MembersOnly && c.AdminToken == "" && c.SignIn.Issuer == "" {
		c.Logger.Warn("with neither --admin-token nor --oidc-issuer, only a moderator can let anybody into this closed server")
	}
	return err
}

// wirePlay connects the rooms, and the ways into them.
func (s *server) wirePlay() error {
	c, log := &s.config, s.config.Logger
	quickSettings, err := quick.Settings(c.QuickPreset)
	// Ids rise with time, so a new node never takes quick match from an older one.
	id := uuid.Must(uuid.NewV7()).String()
	pacer := &socket.Pacer{}
	crowds := &crowd.Crowds{Pacer: pacer, Metrics: s.meters, Log: log}
	s.hub = hub.New(hub.Config{
		Node: id, DataDir: c.DataDir, Store: s.store, Ledger: s.ledger, Limits: s.limits,
		Pacer: pacer, InCrowds: crowds.Size, Log: log, Metrics: s.meters,
	})
	capacity := entrance.Capacity{Limits: s.limits, Max: c.MaxConnections}
	s.opener = s.hub
	if s.store.Shared() {
		s.node = &cluster.Node{
			ID: id, URL: c.AdvertiseURL, Store: s.store, Hub: s.hub, Log: log, Metrics: s.meters,
			Load: capacity.Load, Balancers: c.balancers(),
		}
		s.opener = s.node
		s.work = append(s.work, s.node.Run)
	}
	s.locator = &entrance.Locator{Node: s.node, Hub: s.hub, Crowds: crowds, Store: s.store, Capacity: capacity}
	crowds.Subscribe = s.locator.Subscribe
	s.queue = &quick.Queue{
		Hub: s.hub, Opener: s.opener, Ratings: s.ratings(), Failures: s.failures, Settings: quickSettings, Here: s.leads, Apart: s.accounts.Apart,
	}
	s.sockets = &entrance.Sockets{
		Hub: s.hub, Queue: s.queue, Locator: s.locator, Identity: s.who, Conduct: s.conduct, Capacity: capacity,
		Failures: s.failures, Metrics: s.meters, Log: log,
	}
	runner := &tournament.Runner{Book: s.tournaments, Hub: s.hub, Opener: s.opener, Leads: s.leads, Log: log, Metrics: s.meters}
	s.work = append(s.work, s.hub.Run, s.queue.Run, runner.Run)
	return err
}

func (s *server) trouble() error {
	if s.node != nil && s.node.Trouble() != nil {
		return s.node.Trouble()
	}
	return s.hub.Trouble()
}
