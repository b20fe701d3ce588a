package server

import (
	"net/http"

	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/route"
)

// pages are the browser client's addresses.
var pages = []string{"/{$}", "/r/{code}", "/w/{key}", "/quick", "/m/{id}", "/replay", "/replay/{id}", "/me", "/p/{id}", "/leaderboards", "/practice", "/t/{tournament}", "/learn", "/join", "/admin"}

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

	add("GET /api/v1/server", route.Newcomers, route.JSON(ok, h.about.Server))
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
	add("DELETE /api/v1/me", route.Bearers, route.NoContent(h.players.Delete))
	add("GET /api/v1/me/cookie", route.Newcomers, route.JSON(ok, h.cookies.Read))
	add("POST /api/v1/me/cookie", route.Bearers, h.cookies.Keep)
	add("DELETE /api/v1/me/cookie", route.Newcomers, h.cookies.Clear)

	add("POST /api/v1/guests", route.Newcomers, route.JSON(created, h.devices.NewGuest))
	add("POST /api/v1/devices", route.Newcomers, route.JSON(created, h.devices.Add))
	add("POST /api/v1/sign-in", route.Newcomers, route.SlowJSON(ok, h.signIn.Start))
	add("POST /api/v1/sign-in/finish", route.Newcomers, route.SlowJSON(ok, h.signIn.Finish))
	add("GET /api/v1/me/account", route.Bearers, route.JSON(ok, h.accounts.Own))
	add("POST /api/v1/me/membership", route.Bearers, route.NoContent(h.invites.Accept))
	add("POST /api/v1/me/name", route.Participants, route.JSON(ok, h.accounts.Claim))
	add("POST /api/v1/me/recovery-code", route.Players, route.JSON(created, h.devices.NewRecoveryCode))
	add("POST /api/v1/me/passes", route.Players, route.JSON(created, h.devices.NewPass))
	add("POST /api/v1/me/token", route.Players, route.JSON(created, h.devices.Renew))
	add("DELETE /api/v1/me/devices/{id}", route.Players, route.NoContent(h.devices.SignOut))
	add("GET /api/v1/me/settings", route.Players, route.JSON(ok, h.accounts.Preferences))
	add("POST /api/v1/me/settings", route.Players, route.JSON(ok, h.accounts.SavePreferences))
	add("POST /api/v1/me/blocks/{id}", route.Players, route.NoContent(h.accounts.Block))
	add("DELETE /api/v1/me/blocks/{id}", route.Players, route.NoContent(h.accounts.Unblock))
	add("POST /api/v1/reports", route.Participants, route.NoContent(h.reports.Make))
	add("POST /api/v1/rooms/{code}/reports", route.Participants, h.locator.AtOwner(route.NoContent(h.reports.Make)))

	add("GET /api/v1/presence", route.Followers, route.Canned(h.presence.List))
	add("POST /api/v1/presence", route.Attendees, route.Canned(h.presence.Announce))
	add("GET /api/v1/me/visibility", route.Players, route.JSON(ok, h.presence.Visibility))
	add("POST /api/v1/me/visibility", route.Players, route.JSON(ok, h.presence.SetVisibility))
	add("GET /api/v1/players/{id}/record", route.Players, route.JSON(ok, h.presence.Record))
	add("GET /api/v1/challenges", route.Attendees, route.JSON(ok, h.challenges.List))
	add("POST /api/v1/challenges", route.Participants, route.JSON(created, h.challenges.Send))
	add("POST /api/v1/challenges/{id}/accept", route.Participants, route.JSON(ok, h.challenges.Accept))
	add("POST /api/v1/challenges/{id}/decline", route.Players, route.NoContent(h.challenges.Decline))
	add("DELETE /api/v1/challenges/{id}", route.Players, route.NoContent(h.challenges.Cancel))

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

	add("GET /api/v1/admin/rooms", route.Moderators, route.JSON(ok, h.admin.Rooms))
	add("DELETE /api/v1/admin/rooms/{code}", route.Moderators, h.locator.AtOwner(route.NoContent(h.admin.CloseRoom)))
	add("GET /api/v1/admin/players", route.Moderators, route.JSON(ok, h.dossiers.Find))
	add("GET /api/v1/admin/players/{id}", route.Moderators, route.JSON(ok, h.dossiers.Get))
	add("POST /api/v1/admin/players/{id}", route.Moderators, route.JSON(ok, h.dossiers.Change))
	add("POST /api/v1/admin/players/{id}/reissue", route.Moderators, route.JSON(ok, h.dossiers.Reissue))
	add("GET /api/v1/admin/bans", route.Moderators, route.JSON(ok, h.bans.List))
	add("POST /api/v1/admin/bans", route.Moderators, route.JSON(created, h.bans.Add))
	add("DELETE /api/v1/admin/bans/{target...}", route.Moderators, route.NoContent(h.bans.Lift))
	add("GET /api/v1/admin/reports", route.Moderators, route.JSON(ok, h.reports.List))
	add("DELETE /api/v1/admin/reports/{id}", route.Moderators, route.NoContent(h.reports.Close))
	add("GET /api/v1/admin/held-runs", route.Moderators, route.JSON(ok, h.held.List))
	add("POST /api/v1/admin/held-runs/{id}/accept", route.Moderators, route.NoContent(h.held.Accept))
	add("POST /api/v1/admin/held-runs/{id}/reject", route.Moderators, route.NoContent(h.held.Reject))
	add("GET /api/v1/admin/invites", route.Moderators, route.JSON(ok, h.invites.List))
	add("POST /api/v1/admin/invites", route.Moderators, route.JSON(created, h.invites.Make))
	add("DELETE /api/v1/admin/invites/{id}", route.Moderators, route.NoContent(h.invites.Revoke))
	add("DELETE /api/v1/admin/leaderboards/{board}/{id}", route.Moderators, route.NoContent(h.admin.Unrank))
	add("DELETE /api/v1/admin/tournaments/{id}", route.Moderators, route.NoContent(h.admin.DeleteTournament))
	add("GET /api/v1/admin/log", route.Moderators, route.JSON(ok, h.journal.Read))
	add("GET /api/v1/admin/standing-rooms", route.Operators, route.JSON(ok, h.standing.List))
	add("POST /api/v1/admin/standing-rooms", route.Operators, route.JSON(created, h.standing.Add))
	add("DELETE /api/v1/admin/standing-rooms/{code}", route.Operators, route.NoContent(h.standing.Remove))
	add("GET /api/v1/admin/webhook", route.Operators, route.JSON(ok, h.admin.Webhook))

	add("POST "+cluster.OrderPath, route.Nodes, route.JSON(created, h.orders.Take))
	return table
}
