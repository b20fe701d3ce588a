package server

import (
	"net/http"

	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/entrance"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/site"
)

// handlers holds each feature's handler.
type handlers struct {
	site    *site.Site
	sockets *entrance.Sockets
	locator *entrance.Locator
	metrics http.HandlerFunc

	about   *api.About
	rooms   *api.Rooms
	orders  *cluster.Orders
	results *api.Results
	replays *api.Replays
	players *api.Players
	cookies *api.Cookies
	admin   *api.Admin
}

// pages are the browser client's addresses.
var pages = []string{"/{$}", "/r/{code}", "/w/{key}", "/quick", "/m/{id}", "/replay", "/replay/{id}", "/me", "/p/{id}", "/leaderboards"}

// routes is every route, with who may call it.
func (h *handlers) routes() (table []route.Route) {
	add := func(pattern string, who route.Who, serve route.Handler) {
		table = append(table, route.Route{Pattern: pattern, Who: who, Serve: serve})
	}
	const ok, created = http.StatusOK, http.StatusCreated

	for _, page := range pages {
		add("GET "+page, route.Browsers, route.Plain(h.site.ServePage))
	}
	add("GET /assets/{name}", route.Browsers, route.Plain(h.site.ServeAsset))
	add("GET /healthz", route.Browsers, h.about.Alive)
	add("GET /readyz", route.Browsers, h.about.Ready)
	add("GET /metrics", route.Monitors, route.Plain(h.metrics))

	add("GET /ws/{code}", route.Joiners, h.sockets.Serve)
	add("GET /ws/quick", route.Joiners, h.sockets.Serve)
	add("GET /ws/watch/{key}", route.Joiners, h.sockets.Serve)

	add("GET /api/v1/server", route.Callers, route.JSON(ok, h.about.Server))
	add("GET /api/v1/settings", route.Callers, route.JSON(ok, api.SettingsSchema))
	add("POST /api/v1/settings", route.Callers, route.JSON(ok, api.ResolveSettings))
	add("GET /api/v1/rooms", route.Callers, route.JSON(ok, h.rooms.List))
	add("POST /api/v1/rooms", route.Unbanned, route.JSON(created, h.rooms.Create))
	add("GET /api/v1/rooms/{code}", route.KeyHolders, h.locator.AtOwner(route.JSON(ok, h.rooms.Match)))

	add("GET /api/v1/matches/{id}", route.Callers, route.JSON(ok, h.results.Match))
	add("GET /api/v1/rounds/{id}", route.Callers, route.JSON(ok, h.results.Round))
	add("GET /api/v1/leaderboards/{board}", route.Callers, route.JSON(ok, h.results.Leaderboard))
	add("GET /api/v1/rounds/{id}/replay", route.Callers, route.Download(h.replays.File))
	add("GET /api/v1/rounds/{id}/playback", route.Callers, route.JSON(ok, h.replays.Playback))
	add("POST /api/v1/playback", route.Callers, route.JSON(ok, h.replays.Open))

	add("GET /api/v1/players/{id}", route.Callers, route.JSON(ok, h.players.Profile))
	add("GET /api/v1/me", route.Players, route.JSON(ok, h.players.Own))
	add("DELETE /api/v1/me", route.Players, route.NoContent(h.players.Delete))
	add("GET /api/v1/me/cookie", route.Callers, route.JSON(ok, h.cookies.Read))
	add("POST /api/v1/me/cookie", route.Players, h.cookies.Keep)
	add("DELETE /api/v1/me/cookie", route.Callers, h.cookies.Clear)

	add("GET /api/v1/admin/rooms", route.Operators, route.JSON(ok, h.admin.Rooms))
	add("DELETE /api/v1/admin/rooms/{code}", route.Operators, h.locator.AtOwner(route.NoContent(h.admin.CloseRoom)))
	add("GET /api/v1/admin/bans", route.Operators, route.JSON(ok, h.admin.Bans))
	add("POST /api/v1/admin/bans", route.Operators, route.JSON(created, h.admin.Ban))
	add("DELETE /api/v1/admin/bans/{target...}", route.Operators, route.NoContent(h.admin.Unban))
	add("DELETE /api/v1/admin/leaderboards/{board}/{id}", route.Operators, route.NoContent(h.admin.Unrank))

	add("POST "+cluster.OrderPath, route.Nodes, route.JSON(created, h.orders.Take))
	return table
}
