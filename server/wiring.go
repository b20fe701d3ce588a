package server

import (
	"net/http"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/server/internal/analysis"
	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/cluster"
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
	"github.com/rowfall/rowfall/server/internal/text"
	"github.com/rowfall/rowfall/server/internal/tournament"
	"github.com/rowfall/rowfall/server/internal/webhook"
	"github.com/rowfall/rowfall/web"
)

// A server is the parts that have to be started and stopped.
type server struct {
	config  Config
	store   *store.Store
	bans    *bans.List
	hub     *hub.Hub
	ledger  *ledger.Ledger
	queue   *quick.Queue
	runner  *tournament.Runner
	hook    *webhook.Hook // nil without a URL
	node    *cluster.Node // nil for a server on its own
	coach   *analysis.Queue
	sockets *entrance.Sockets
	company *company
	upkeep  *upkeep
	http    *http.Server
}

// newServer connects the parts. None of them runs yet. home is the address in
// links that answer no request.
func newServer(config Config, db *store.Store, edge *network.Edge, home string) (*server, error) {
	files, err := site.New(web.Files())
	if err != nil {
		return nil, err
	}
	quickSettings, err := quick.Settings(config.QuickPreset)
	if err != nil {
		return nil, err
	}
	log, meters, failures := config.Logger, metrics.New(), route.NewFailures(config.Logger)
	limits := limit.New(limit.Totals{
		limit.Connections:      entrance.WithReserve(config.MaxConnections),
		limit.Rooms:            config.MaxRooms,
		limit.Bots:             config.MaxBots,
		limit.PlainConnections: maxPlainConnections,
	}, config.ExemptNetworks)
	ratings, leaderboards := rating.Book{Store: db}, boards.Boards{Store: db}

	// Ids rise with time, so a new node never takes quick match from an older one.
	id := uuid.Must(uuid.NewV7()).String()
	s := &server{config: config, store: db, bans: &bans.List{}}
	var listeners []tournament.Listener
	if config.WebhookURL != "" {
		s.hook = &webhook.Hook{
			URL: config.WebhookURL, Secret: config.WebhookSecret, BaseURL: home, Store: db, Log: log, Metrics: meters,
		}
		listeners = append(listeners, s.hook.Tell)
	}
	tournaments := tournament.NewBook(db, limits, listeners...)
	s.ledger = ledger.New(db, ledger.Readers{"ratings": ratings, "boards": leaderboards}, log, meters)
	s.ledger.Add("tournaments", tournaments)
	pacer := &socket.Pacer{}
	crowds := &crowd.Crowds{Pacer: pacer, Metrics: meters, Log: log}
	s.hub = hub.New(hub.Config{
		Node: id, DataDir: config.DataDir, Store: db, Ledger: s.ledger, Limits: limits,
		Pacer: pacer, InCrowds: crowds.Size, Log: log, Metrics: meters,
	})
	capacity := entrance.Capacity{Limits: limits, Max: config.MaxConnections}
	var opener hub.Opener = s.hub
	if db.Shared() {
		s.node = &cluster.Node{
			ID: id, URL: config.AdvertiseURL, Store: db, Hub: s.hub, Log: log, Metrics: meters,
			Load: capacity.Load, Balancers: config.balancers(),
		}
		opener = s.node
	}

	who := &identity.Resolver{
		Edge: edge, Bans: s.bans, AdminToken: config.AdminToken, Monitors: config.MetricsNetworks, IsNode: cluster.IsOwn, Log: log,
	}
	locator := &entrance.Locator{Node: s.node, Hub: s.hub, Crowds: crowds, Store: db, Capacity: capacity}
	crowds.Subscribe = locator.Subscribe
	s.queue = &quick.Queue{Hub: s.hub, Opener: opener, Ratings: ratings, Failures: failures, Settings: quickSettings, Here: locator.PairsHere}
	s.runner = &tournament.Runner{Book: tournaments, Hub: s.hub, Opener: opener, Leads: locator.PairsHere, Log: log, Metrics: meters}
	s.sockets = &entrance.Sockets{
		Hub: s.hub, Queue: s.queue, Locator: locator, Identity: who, Capacity: capacity,
		Failures: failures, Metrics: meters, Log: log,
	}

	common := &shared{
		edge: edge, limits: limits, meters: meters, failures: failures, who: who, opener: opener, leads: locator.PairsHere,
		blocked: func(_, _ string) bool { return false },
		name:    func(_, wanted string) (string, error) { return text.Name(wanted) },
		did:     func(*route.Request, string, string, string) {},
	}
	s.company = newCompany(s, common)
	if s.upkeep, err = newUpkeep(s, common); err != nil {
		return nil, err
	}

	s.coach = analysis.NewQueue(log, meters)
	replays := api.NewReplays(db, limits, s.hub.Behind)
	h := handlers{
		site: files, sockets: s.sockets, locator: locator, metrics: meters.Handler().ServeHTTP,
		pages:   &api.Pages{Site: files, Hub: s.hub, Tournaments: tournaments, Limits: limits},
		about:   &api.About{Version: config.Version, Edge: edge, Serving: s.sockets.Serving, Trouble: s.trouble},
		rooms:   &api.Rooms{Hub: s.hub, Opener: opener, Edge: edge, Serving: s.sockets.Serving},
		orders:  &cluster.Orders{Hub: s.hub, Serving: s.sockets.Serving},
		results: &api.Results{Store: db, Boards: leaderboards, Behind: s.hub.Behind},
		replays: replays,
		coach:   &api.Coach{Store: db, Limits: limits, Replays: replays, Queue: s.coach},
		players: &api.Players{Store: db, Ratings: ratings, Boards: leaderboards, Limits: limits, Hub: s.hub, Tournaments: tournaments},
		cookies: &api.Cookies{Edge: edge},
		admin:   &api.Admin{Store: db, Hub: s.hub, Boards: leaderboards, Tournaments: tournaments, Hook: s.hook, LoadBans: s.loadBans, Log: log},

		company: s.company, upkeep: s.upkeep,
		tournaments: &api.Tournaments{Book: tournaments, Ratings: ratings, Limits: limits, Edge: edge},
	}
	gate := &route.Gate{Identity: who, Limits: limits, Failures: failures, Organiser: h.tournaments.Organiser}
	s.http = newHTTPServer(withHeaders(fromNodes(s.node, underPublicPath(edge.Public, site.MendLinks(pages, gate.Mux(h.routes()))))), log)
	s.http.ConnState = limitConnections(limits, edge.Proxies)
	return s, nil
}

func (s *server) trouble() error {
	if s.node != nil && s.node.Trouble() != nil {
		return s.node.Trouble()
	}
	return s.hub.Trouble()
}
