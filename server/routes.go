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

	pages   *api.Pages
	about   *api.About
	rooms   *api.Rooms
	orders  *cluster.Orders
	results *api.Results
	replays *api.Replays
	coach   *api.Coach
	players *api.Players
	cookies *api.Cookies
	admin   *api.Admin

	tournaments *api.Tournaments
	company     *company
	upkeep      *upkeep
}

// pages are the browser client's addresses.
var pages = []string{"/{$}", "/r/{code}", "/w/{key}", "/quick", "/m/{id}", "/replay", "/replay/{id}", "/me", "/p/{id}", "/leaderboards", "/practice", "/t/{tournament}"}

// routes is every route, with who may call it.
func (h *handlers) routes() (table []route.Route) {
	add := func(pattern string, who route.Who, serve route.Handler) {
		table = append(table, route.Route{Pattern: pattern, Who: who, Serve: serve})
	}
	const ok, created = http.StatusOK, http.StatusCreated

	for _, page := range pages {
		add("GET "+page, route.Browsers, h.pages.Serve)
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
	add("GET /api/v1/rounds/{id}/analysis", route.Callers, route.Canned(h.coach.Analysis))
	add("POST /api/v1/playback", route.Callers, route.JSON(ok, h.replays.Open))

	add("GET /api/v1/players/{id}", route.Callers, route.JSON(ok, h.players.Profile))
	add("GET /api/v1/players/{id}/progress", route.Callers, route.JSON(ok, h.players.Progress))
	add("GET /api/v1/me", route.Players, route.JSON(ok, h.players.Own))
	add("DELETE /api/v1/me", route.Players, route.NoContent(h.players.Delete))
	add("GET /api/v1/me/cookie", route.Callers, route.JSON(ok, h.cookies.Read))
	add("POST /api/v1/me/cookie", route.Players, h.cookies.Keep)
	add("DELETE /api/v1/me/cookie", route.Callers, h.cookies.Clear)

	t := h.tournaments
	add("POST /api/v1/tournaments", route.Unbanned, route.JSON(created, t.Create))
	add("GET /api/v1/tournaments/{id}", route.Followers, route.Canned(t.Get))
	add("GET /api/v1/tournaments/{id}/standings.csv", route.Callers, route.Download(t.Standings))
	add("POST /api/v1/tournaments/{id}/entrants", route.Unbanned, route.JSON(created, t.SignUp))
	add("GET /api/v1/tournaments/{id}/me", route.Entrants, route.JSON(ok, t.Own))
	add("POST /api/v1/tournaments/{id}/me/check-in", route.Entrants, route.NoContent(t.CheckIn))
	add("DELETE /api/v1/tournaments/{id}/me", route.Entrants, route.NoContent(t.Withdraw))
	add("POST /api/v1/tournaments/{id}/terms", route.Organisers, route.JSON(ok, t.Terms))
	add("POST /api/v1/tournaments/{id}/list", route.Organisers, route.JSON(ok, t.List))
	add("POST /api/v1/tournaments/{id}/seeding", route.Organisers, route.JSON(ok, t.Seed))
	add("POST /api/v1/tournaments/{id}/start", route.Organisers, route.JSON(ok, t.Start))
	add("POST /api/v1/tournaments/{id}/holds/{stage}", route.Organisers, route.JSON(ok, t.Hold))
	add("POST /api/v1/tournaments/{id}/stream", route.Organisers, route.JSON(ok, t.Feature))
	add("POST /api/v1/tournaments/{id}/end", route.Organisers, route.JSON(ok, t.End))
	add("POST /api/v1/tournaments/{id}/matches/{match}", route.Organisers, route.JSON(ok, t.Rule))
	add("GET /api/v1/tournaments/{id}/matches/{match}/room", route.Organisers, route.JSON(ok, t.Referee))
	add("POST /api/v1/tournaments/{id}/entrants/{entrant}", route.Organisers, route.JSON(ok, t.ChangeEntrant))
	add("POST /api/v1/tournaments/{id}/entrants/{entrant}/key", route.Organisers, route.JSON(created, t.Rekey))
	add("DELETE /api/v1/tournaments/{id}/entrants/{entrant}", route.Organisers, route.NoContent(t.Remove))
	add("GET /api/v1/tournaments/{id}/organiser", route.Organisers, route.NoContent(t.Organiser))
	add("DELETE /api/v1/tournaments/{id}", route.Organisers, route.NoContent(t.Delete))

	add("GET /api/v1/admin/rooms", route.Operators, route.JSON(ok, h.admin.Rooms))
	add("DELETE /api/v1/admin/rooms/{code}", route.Operators, h.locator.AtOwner(route.NoContent(h.admin.CloseRoom)))
	add("GET /api/v1/admin/bans", route.Operators, route.JSON(ok, h.admin.Bans))
	add("POST /api/v1/admin/bans", route.Operators, route.JSON(created, h.admin.Ban))
	add("DELETE /api/v1/admin/bans/{target...}", route.Operators, route.NoContent(h.admin.Unban))
	add("DELETE /api/v1/admin/leaderboards/{board}/{id}", route.Operators, route.NoContent(h.admin.Unrank))
	add("DELETE /api/v1/admin/tournaments/{id}", route.Operators, route.NoContent(h.admin.DeleteTournament))
	add("GET /api/v1/admin/webhook", route.Operators, route.JSON(ok, h.admin.Webhook))

	h.company.routes(add)
	h.upkeep.routes(add)

	add("POST "+cluster.OrderPath, route.Nodes, route.JSON(created, h.orders.Take))
	return table
}
