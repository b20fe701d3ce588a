package server

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/challenge"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/entrance"
	"github.com/rowfall/rowfall/server/internal/presence"
	"github.com/rowfall/rowfall/server/internal/site"
	"github.com/rowfall/rowfall/server/internal/standing"
	"github.com/rowfall/rowfall/web"
)

// handlers holds each feature's handler.
type handlers struct {
	site    *site.Site
	sockets *entrance.Sockets
	locator *entrance.Locator
	metrics http.HandlerFunc

	pages       *api.Pages
	about       *api.About
	rooms       *api.Rooms
	orders      *cluster.Orders
	results     *api.Results
	replays     *api.Replays
	coach       *api.Coach
	players     *api.Players
	tournaments *api.Tournaments

	accounts *api.Accounts
	devices  *api.Devices
	cookies  *api.Cookies
	signIn   *api.SignIn

	presence   *api.Presence
	challenges *api.Challenges
	standing   *api.Standing

	journal  *api.Journal
	admin    *api.Admin
	bans     *api.Bans
	dossiers *api.Dossiers
	invites  *api.Invites
	reports  *api.Reports
	held     *api.HeldRuns
}

func (s *server) handlers() (*handlers, error) {
	c, db, serving := &s.config, s.store, s.sockets.Serving
	files, err := site.New(web.Files())
	if err != nil {
		return nil, err
	}
	files.Introduce(c.Name, c.Notice)
	provider, err := c.SignIn.provider(c.Logger)
	if err != nil {
		return nil, err
	}
	replays := api.NewReplays(db, s.limits, s.hub.Behind)
	h := &handlers{
		site: files, sockets: s.sockets, locator: s.locator, metrics: s.meters.Handler().ServeHTTP,
		pages: &api.Pages{Site: files, Hub: s.hub, Tournaments: s.tournaments, Limits: s.limits},
		about: &api.About{
			Version: c.Version, Name: c.Name, Notice: c.Notice, Closed: c.MembersOnly, SignIn: provider != nil,
			Edge: s.edge, Serving: serving, Trouble: s.trouble,
		},
		rooms:       &api.Rooms{Hub: s.hub, Opener: s.opener, Edge: s.edge, Conduct: s.conduct, Serving: serving},
		orders:      &cluster.Orders{Hub: s.hub, Serving: serving},
		results:     &api.Results{Store: db, Boards: s.boards(), Accounts: s.accounts, Behind: s.hub.Behind},
		replays:     replays,
		coach:       &api.Coach{Store: db, Limits: s.limits, Replays: replays, Queue: s.coach},
		tournaments: &api.Tournaments{Book: s.tournaments, Ratings: s.ratings(), Limits: s.limits, Edge: s.edge, Conduct: s.conduct},

		accounts: &api.Accounts{Store: db, Book: s.accounts, Conduct: s.conduct, Limits: s.limits},
		devices:  &api.Devices{Book: s.accounts, Limits: s.limits, Edge: s.edge},
		cookies:  &api.Cookies{Edge: s.edge},
		signIn:   &api.SignIn{Provider: provider, Book: s.accounts, Conduct: s.conduct, Limits: s.limits, Edge: s.edge},
	}
	s.addModeration(h)
	s.addCompany(h)
	h.players = &api.Players{
		Store: db, Accounts: s.accounts, Ratings: s.ratings(), Boards: s.boards(), Limits: s.limits, Hub: s.hub,
		Keepers: []func(context.Context, string) error{s.accounts.Forget, s.tournaments.Forget, h.presence.Forget},
	}
	return h, nil
}

func (s *server) addModeration(h *handlers) {
	db := s.store
	h.journal = &api.Journal{Store: db, Log: s.config.Logger}
	h.admin = &api.Admin{Store: db, Accounts: s.accounts, Hub: s.hub, Boards: s.boards(), Tournaments: s.tournaments, Hook: s.hook, Journal: h.journal}
	h.bans = &api.Bans{Store: db, Accounts: s.accounts, Journal: h.journal, Load: s.loadBans}
	h.dossiers = &api.Dossiers{Store: db, Accounts: s.accounts, Hub: s.hub, Journal: h.journal}
	h.invites = &api.Invites{Store: db, Accounts: s.accounts, Limits: s.limits, Edge: s.edge, Journal: h.journal}
	h.reports = &api.Reports{Store: db, Accounts: s.accounts, Hub: s.hub, Limits: s.limits, Journal: h.journal}
	h.held = &api.HeldRuns{Boards: s.boards(), Accounts: s.accounts, Journal: h.journal}
}

// addCompany adds who is here, their challenges, and the rooms that stay open.
func (s *server) addCompany(h *handlers) {
	log := s.config.Logger
	banned := func(id string, from netip.Addr) bool {
		return s.bans.Check(id, from) != nil || s.config.MembersOnly && !s.accounts.Of(id).Member
	}
	var node string
	if s.node != nil {
		node = s.node.ID
	}
	board := presence.New(presence.Config{
		Node: node, Store: s.store, Hub: s.hub, Limits: s.limits, Log: log,
		Banned: banned, Blocked: s.accounts.Apart, Name: s.conduct.Name,
	})
	desk := challenge.New(challenge.Config{
		Store: s.store, Hub: s.hub, Opener: s.opener, Settings: s.queue.Settings, Log: log,
		Challengeable: board.Challengeable, Banned: banned, Blocked: s.accounts.Apart, Name: s.conduct.Name,
	})
	rooms := &standing.Rooms{Store: s.store, Hub: s.hub, Opener: s.opener, Leads: s.leads, Log: log}
	h.presence = &api.Presence{Board: board, Challenges: desk, Store: s.store, Limits: s.limits}
	h.challenges = &api.Challenges{Desk: desk, Limits: s.limits, Serving: s.sockets.Serving}
	h.standing = &api.Standing{Rooms: rooms, Edge: s.edge, Serving: s.sockets.Serving, Journal: h.journal}
	s.work = append(s.work, board.Run, rooms.Run)
}
