package server_test

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// The callers, as lists of those whom a route of an open server lets through. A monitor is
// a stranger on loopback, and other-site is the operator's token in a page of another site.
// Those who hold a key have a member's token beside it, and an outside-host has none.
const (
	operator     = "operator"
	moderators   = "moderator operator"
	participants = "guest member moderator"
	players      = participants + " banned-guest banned-member banned-moderator"
	unbanned     = participants + " stranger monitor host outside-host entrant organiser operator"
	anyCaller    = unbanned + " banned-guest banned-member banned-moderator banned-address banned-organiser"
	newcomers    = anyCaller + " revoked"
	anybody      = newcomers + " other-site"

	// insiders are all whom a closed server lets through, but for its waysIn.
	insiders = "member moderator operator host entrant organiser"
)

// waysIn are the routes that a closed server leaves as they are, beside its pages.
var waysIn = []string{
	"GET /metrics", "GET /ws/watch/{key}", "GET /api/v1/server", "POST /api/v1/guests", "POST /api/v1/devices",
	"POST /api/v1/sign-in", "POST /api/v1/sign-in/finish", "POST /api/v1/me/membership", "GET /api/v1/me/account", "DELETE /api/v1/me",
	"GET /api/v1/me/cookie", "POST /api/v1/me/cookie", "DELETE /api/v1/me/cookie",
}

// access is written apart from the table, so that opening a route takes two decisions.
var access = map[string]string{
	"GET /{$}": anybody, "GET /r/{code}": anybody, "GET /w/{key}": anybody, "GET /quick": anybody,
	"GET /m/{id}": anybody, "GET /replay": anybody, "GET /replay/{id}": anybody, "GET /me": anybody,
	"GET /p/{id}": anybody, "GET /leaderboards": anybody, "GET /assets/{name}": anybody,
	"GET /t/{tournament}": anybody, "GET /practice": anybody, "GET /healthz": anybody, "GET /readyz": anybody,
	"GET /learn": anybody, "GET /join": anybody, "GET /admin": anybody,
	"GET /metrics": "monitor",

	"GET /ws/{code}": unbanned,
	"GET /ws/quick":  unbanned,
	// A watch link asks nobody's name, so only an address can be kept out.
	"GET /ws/watch/{key}": unbanned + " banned-guest banned-member banned-moderator revoked",

	"GET /api/v1/server":                newcomers,
	"GET /api/v1/settings":              anyCaller,
	"POST /api/v1/settings":             anyCaller,
	"GET /api/v1/rooms":                 anyCaller,
	"POST /api/v1/rooms":                unbanned,
	"GET /api/v1/rooms/{code}":          "host outside-host",
	"GET /api/v1/matches/{id}":          anyCaller,
	"GET /api/v1/rounds/{id}":           anyCaller,
	"GET /api/v1/rounds/{id}/replay":    anyCaller,
	"GET /api/v1/rounds/{id}/playback":  anyCaller,
	"GET /api/v1/rounds/{id}/analysis":  anyCaller,
	"POST /api/v1/playback":             anyCaller,
	"GET /api/v1/leaderboards/{board}":  anyCaller,
	"GET /api/v1/players/{id}":          anyCaller,
	"GET /api/v1/players/{id}/progress": anyCaller,
	"GET /api/v1/me":                    players,
	"DELETE /api/v1/me":                 players,
	"GET /api/v1/me/cookie":             newcomers,
	"POST /api/v1/me/cookie":            players,
	"DELETE /api/v1/me/cookie":          newcomers,

	"POST /api/v1/guests":               newcomers,
	"POST /api/v1/devices":              newcomers,
	"POST /api/v1/sign-in":              newcomers,
	"POST /api/v1/sign-in/finish":       newcomers,
	"GET /api/v1/me/account":            players,
	"POST /api/v1/me/membership":        participants,
	"POST /api/v1/me/name":              participants,
	"POST /api/v1/me/recovery-code":     players,
	"POST /api/v1/me/passes":            players,
	"POST /api/v1/me/token":             players,
	"DELETE /api/v1/me/devices/{id}":    players,
	"GET /api/v1/me/settings":           players,
	"POST /api/v1/me/settings":          players,
	"POST /api/v1/me/blocks/{id}":       players,
	"DELETE /api/v1/me/blocks/{id}":     players,
	"POST /api/v1/reports":              participants,
	"POST /api/v1/rooms/{code}/reports": participants,

	"GET /api/v1/presence":                 anyCaller,
	"POST /api/v1/presence":                participants,
	"GET /api/v1/me/visibility":            players,
	"POST /api/v1/me/visibility":           players,
	"GET /api/v1/players/{id}/record":      players,
	"GET /api/v1/challenges":               participants,
	"POST /api/v1/challenges":              participants,
	"POST /api/v1/challenges/{id}/accept":  participants,
	"POST /api/v1/challenges/{id}/decline": players,
	"DELETE /api/v1/challenges/{id}":       players,

	"POST /api/v1/tournaments":                             unbanned,
	"GET /api/v1/tournaments/{id}":                         anyCaller,
	"GET /api/v1/tournaments/{id}/standings.csv":           anyCaller,
	"POST /api/v1/tournaments/{id}/entrants":               unbanned,
	"GET /api/v1/tournaments/{id}/me":                      "entrant",
	"POST /api/v1/tournaments/{id}/me/check-in":            "entrant",
	"DELETE /api/v1/tournaments/{id}/me":                   "entrant",
	"POST /api/v1/tournaments/{id}/terms":                  "organiser",
	"POST /api/v1/tournaments/{id}/list":                   "organiser",
	"POST /api/v1/tournaments/{id}/seeding":                "organiser",
	"POST /api/v1/tournaments/{id}/start":                  "organiser",
	"POST /api/v1/tournaments/{id}/holds/{stage}":          "organiser",
	"POST /api/v1/tournaments/{id}/stream":                 "organiser",
	"POST /api/v1/tournaments/{id}/end":                    "organiser",
	"POST /api/v1/tournaments/{id}/matches/{match}":        "organiser",
	"GET /api/v1/tournaments/{id}/matches/{match}/room":    "organiser",
	"POST /api/v1/tournaments/{id}/entrants/{entrant}":     "organiser",
	"POST /api/v1/tournaments/{id}/entrants/{entrant}/key": "organiser",
	"DELETE /api/v1/tournaments/{id}/entrants/{entrant}":   "organiser",
	"GET /api/v1/tournaments/{id}/organiser":               "organiser",
	"DELETE /api/v1/tournaments/{id}":                      "organiser",

	"GET /api/v1/admin/rooms":                        moderators,
	"DELETE /api/v1/admin/rooms/{code}":              moderators,
	"GET /api/v1/admin/players":                      moderators,
	"GET /api/v1/admin/players/{id}":                 moderators,
	"POST /api/v1/admin/players/{id}":                moderators,
	"POST /api/v1/admin/players/{id}/reissue":        moderators,
	"GET /api/v1/admin/bans":                         moderators,
	"POST /api/v1/admin/bans":                        moderators,
	"DELETE /api/v1/admin/bans/{target...}":          moderators,
	"GET /api/v1/admin/reports":                      moderators,
	"DELETE /api/v1/admin/reports/{id}":              moderators,
	"GET /api/v1/admin/held-runs":                    moderators,
	"POST /api/v1/admin/held-runs/{id}/accept":       moderators,
	"POST /api/v1/admin/held-runs/{id}/reject":       moderators,
	"GET /api/v1/admin/invites":                      moderators,
	"POST /api/v1/admin/invites":                     moderators,
	"DELETE /api/v1/admin/invites/{id}":              moderators,
	"DELETE /api/v1/admin/leaderboards/{board}/{id}": moderators,
	"DELETE /api/v1/admin/tournaments/{id}":          moderators,
	"GET /api/v1/admin/log":                          moderators,
	"GET /api/v1/admin/standing-rooms":               operator,
	"POST /api/v1/admin/standing-rooms":              operator,
	"DELETE /api/v1/admin/standing-rooms/{code}":     operator,
	"GET /api/v1/admin/webhook":                      operator,

	"POST /cluster/rooms": "", // nodes alone
}

// allowed returns the callers whom a route lets through.
func allowed(pattern string, closed bool) []string {
	names := strings.Fields(access[pattern])
	if !closed || access[pattern] == anybody || slices.Contains(waysIn, pattern) {
		return names
	}
	inside := strings.Fields(insiders)
	if strings.HasPrefix(pattern, "GET /ws/") { // where only a token counts
		inside = []string{"member", "moderator"}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(inside, name) })
}

type caller struct {
	site harness.Site
	key  string
}

// everyCaller returns one of each kind. Those of a room or a tournament are given their keys later.
func everyCaller(s harness.Site) map[string]caller {
	admin := s.As(harness.AdminToken)
	outcasts := []proto.Credential{s.Guest(), s.Member(), s.Moderator()}
	for _, target := range []string{outcasts[0].ID, outcasts[1].ID, outcasts[2].ID, "192.0.2.7"} {
		wantStatus(s.T, admin.Post("/api/v1/admin/bans", proto.Ban{Target: target}), http.StatusCreated)
	}
	revoked := s.Moderator()
	wantStatus(s.T, admin.Post("/api/v1/admin/players/"+revoked.ID+"/reissue", nil), http.StatusOK)
	inside := s.With("Rowfall-Member", s.Member().Token)
	return map[string]caller{
		"monitor":          {s, ""},
		"stranger":         {s.From("192.0.2.1"), ""},
		"guest":            {s.From("192.0.2.2"), s.Guest().Token},
		"host":             {site: inside.From("192.0.2.3")},
		"operator":         {s.From("192.0.2.4"), harness.AdminToken},
		"other-site":       {s.From("192.0.2.5").With("Origin", "https://elsewhere.example"), harness.AdminToken},
		"banned-guest":     {s.From("192.0.2.6"), outcasts[0].Token},
		"banned-address":   {s.From("192.0.2.7"), ""},
		"entrant":          {site: inside.From("192.0.2.8")},
		"organiser":        {site: inside.From("192.0.2.9")},
		"banned-organiser": {site: inside.From("192.0.2.7")},
		"member":           {s.From("192.0.2.10"), s.Member().Token},
		"moderator":        {s.From("192.0.2.11"), s.Moderator().Token},
		"banned-member":    {s.From("192.0.2.12"), outcasts[1].Token},
		"banned-moderator": {s.From("192.0.2.13"), outcasts[2].Token},
		"revoked":          {s.From("192.0.2.14"), revoked.Token},
		"outside-host":     {site: s.From("192.0.2.15").With("Rowfall-Member", revoked.Token)},
	}
}

func (c caller) passes(method, path, body string) bool {
	t, s := c.site.T, c.site.As(c.key)
	if strings.HasPrefix(path, "/ws/") {
		p, err := s.TryJoin(s.URL+path, proto.Join{Name: "Ann", Token: c.key})
		if err == nil {
			p.Send(&proto.Leave{})
		} else if !slices.Contains([]string{proto.CodeBanned, proto.CodeForbidden, proto.CodeWrongKey}, harness.RefusalCode(err)) && !strings.Contains(err.Error(), "got 403") {
			t.Errorf("%s failed for another cause: %v", path, err)
		}
		return err == nil
	}
	a := s.Request(method, path, body)
	if a.Status >= http.StatusTooManyRequests {
		t.Errorf("%s %s failed for another cause: %d %s", method, path, a.Status, a.Body)
	}
	return a.Status != http.StatusUnauthorized && a.Status != http.StatusForbidden
}

func TestEveryRouteLetsThroughOnlyThoseItIsFor(t *testing.T) {
	t.Parallel()
	patterns := server.Patterns()
	if listed := slices.Sorted(maps.Keys(access)); !slices.Equal(listed, slices.Sorted(slices.Values(patterns))) {
		t.Fatalf("the server has the routes %q, and this test %q", patterns, listed)
	}
	for mode, config := range map[string]server.Config{"open": run(), "members": closed()} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			config.ExemptNetworks = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0")}
			harness.Simulate(t, config, func(_ *testing.T, s *harness.Server) {
				callers := everyCaller(s.Site)
				for _, pattern := range patterns {
					walk(s.Site, pattern, callers, allowed(pattern, config.MembersOnly))
					if slices.Contains(changeTheCaller, pattern) {
						callers = everyCaller(s.Site)
					}
				}
			})
		})
	}
}

var changeTheCaller = []string{"DELETE /api/v1/me", "POST /api/v1/me/token", "POST /api/v1/me/membership"}

// walk tries one route as every caller.
func walk(s harness.Site, pattern string, callers map[string]caller, allowed []string) {
	admin := s.As(harness.AdminToken)
	room, cup := admin.Create("{}"), admin.Found(`{"name":"Cup","format":"swiss","entrants":[{"name":"Ann"}]}`)
	method, path, _ := strings.Cut(strings.NewReplacer(
		"{$}", "", "{code}", room.Code, "{key}", room.WatchKey, "tournaments/{id}", "tournaments/"+cup.ID, "{id}", uuid.NewString(),
		"{name}", "none.js", "{board}", "sprint", "{target...}", uuid.NewString(),
		"{tournament}", cup.ID, "{stage}", "main-1", "{match}", "m1", "{entrant}", "e1",
	).Replace(pattern), " ")
	body := "{}"
	switch path { // where a wrong secret in the body would look like a refusal of the caller
	case "/api/v1/devices":
		body = `{"recovery_code":"` + s.Claim(s.Member().Token, "Zoë").RecoveryCode + `"}`
	case "/api/v1/me/membership":
		body = `{"invite":"` + s.Invite(proto.NewInvite{}).Key + `"}`
	}
	for name, key := range map[string]string{
		"host": room.HostKey, "outside-host": room.HostKey,
		"entrant": cup.Entrants[0].Key, "organiser": cup.OrganiserKey, "banned-organiser": cup.OrganiserKey,
	} {
		callers[name] = caller{callers[name].site, key}
	}
	isAllowed := func(name string) bool { return slices.Contains(allowed, name) }
	// Those who are let through come last, as they may delete what the others are kept from.
	for _, name := range slices.Concat(slices.DeleteFunc(slices.Sorted(maps.Keys(callers)), isAllowed), allowed) {
		if got := callers[name].passes(method, path, body); got != isAllowed(name) {
			s.T.Errorf("%s lets %s through: %v, want %v", pattern, name, got, !got)
		}
	}
}
