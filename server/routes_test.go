package server_test

import (
	"fmt"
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
	"github.com/rowfall/rowfall/server/internal/secret"
)

// The callers, as lists of those whom a route lets through. A monitor is a
// stranger on loopback, and other-site is the operator's token in a page of another site.
const (
	operator  = "operator"
	players   = "player banned-player"
	unbanned  = "stranger monitor player host entrant organiser operator"
	anyCaller = unbanned + " banned-player banned-address banned-organiser"
	anybody   = anyCaller + " other-site"
)

// access is written apart from the table, so that opening a route takes two decisions.
var access = map[string]string{
	"GET /{$}": anybody, "GET /r/{code}": anybody, "GET /w/{key}": anybody, "GET /quick": anybody,
	"GET /m/{id}": anybody, "GET /replay": anybody, "GET /replay/{id}": anybody, "GET /me": anybody,
	"GET /p/{id}": anybody, "GET /leaderboards": anybody, "GET /assets/{name}": anybody,
	"GET /t/{tournament}": anybody, "GET /practice": anybody, "GET /healthz": anybody, "GET /readyz": anybody,
	"GET /metrics": "monitor",

	"GET /ws/{code}": unbanned,
	"GET /ws/quick":  unbanned,
	// A watch link asks nobody's name, so only an address can be kept out.
	"GET /ws/watch/{key}": unbanned + " banned-player",

	"GET /api/v1/server":                anyCaller,
	"GET /api/v1/settings":              anyCaller,
	"POST /api/v1/settings":             anyCaller,
	"GET /api/v1/rooms":                 anyCaller,
	"POST /api/v1/rooms":                unbanned,
	"GET /api/v1/rooms/{code}":          "host",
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
	"GET /api/v1/me/cookie":             anyCaller,
	"POST /api/v1/me/cookie":            players,
	"DELETE /api/v1/me/cookie":          anyCaller,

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

	"GET /api/v1/admin/rooms":                        operator,
	"DELETE /api/v1/admin/rooms/{code}":              operator,
	"GET /api/v1/admin/bans":                         operator,
	"POST /api/v1/admin/bans":                        operator,
	"DELETE /api/v1/admin/bans/{target...}":          operator,
	"DELETE /api/v1/admin/leaderboards/{board}/{id}": operator,
	"DELETE /api/v1/admin/tournaments/{id}":          operator,
	"GET /api/v1/admin/webhook":                      operator,

	"POST /cluster/rooms": "", // nodes alone
}

func init() {
	maps.Copy(access, companyAccess)
	maps.Copy(access, upkeepAccess)
}

type caller struct {
	site harness.Site
	key  string
}

// everyCaller returns one of each kind. Each has an address of its own, and so its own limits.
func everyCaller(s harness.Site, room proto.CreatedRoom, cup proto.CreatedTournament) map[string]caller {
	outcast := secret.NewToken()
	id, _ := secret.ID(outcast)
	for _, target := range []string{id, "192.0.2.7"} {
		ban := s.As(harness.AdminToken).Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"`+target+`"}`)
		harness.Decode[proto.Ban](s.T, ban, http.StatusCreated)
	}
	return map[string]caller{
		"monitor":          {s, ""},
		"stranger":         {s.From("192.0.2.1"), ""},
		"player":           {s.From("192.0.2.2"), secret.NewToken()},
		"host":             {s.From("192.0.2.3"), room.HostKey},
		"operator":         {s.From("192.0.2.4"), harness.AdminToken},
		"other-site":       {s.From("192.0.2.5").With("Origin", "https://elsewhere.example"), harness.AdminToken},
		"banned-player":    {s.From("192.0.2.6"), outcast},
		"banned-address":   {s.From("192.0.2.7"), ""},
		"entrant":          {s.From("192.0.2.8"), cup.Entrants[0].Key},
		"organiser":        {s.From("192.0.2.9"), cup.OrganiserKey},
		"banned-organiser": {s.From("192.0.2.7"), cup.OrganiserKey},
	}
}

func (c caller) passes(method, path string) bool {
	t, s := c.site.T, c.site.As(c.key)
	if strings.HasPrefix(path, "/ws/") {
		_, err := s.TryJoin(s.URL+path, proto.Join{Name: "Ann", Token: c.key})
		if err != nil && harness.RefusalCode(err) != proto.CodeBanned && !strings.Contains(err.Error(), "got 403") {
			t.Errorf("%s failed for another cause: %v", path, err)
		}
		return err == nil
	}
	a := s.Request(method, path, "{}")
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
	config := server.Config{AdminToken: harness.AdminToken, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		for i, pattern := range patterns {
			room := s.Create("{}")
			cup := s.From(fmt.Sprintf("198.51.100.%d", i)).Found(`{"name":"Cup","format":"swiss","entrants":[{"name":"Ann"}]}`)
			method, path, _ := strings.Cut(strings.NewReplacer(
				"{$}", "", "{code}", room.Code, "{key}", room.WatchKey, "tournaments/{id}", "tournaments/"+cup.ID, "{id}", uuid.NewString(),
				"{name}", "none.js", "{board}", "sprint", "{target...}", "192.0.2.99",
				"{tournament}", cup.ID, "{stage}", "main-1", "{match}", "m1", "{entrant}", "e1",
			).Replace(pattern), " ")
			callers := everyCaller(s.Site, room, cup.CreatedTournament)
			allowed := func(name string) bool { return slices.Contains(strings.Fields(access[pattern]), name) }
			// Those who are let through come last, as they may delete what the others are kept from.
			names := slices.Sorted(maps.Keys(callers))
			for _, name := range slices.Concat(slices.DeleteFunc(slices.Clone(names), allowed), strings.Fields(access[pattern])) {
				if got, want := callers[name].passes(method, path), allowed(name); got != want {
					t.Errorf("%s lets %s through: %v, want %v", pattern, name, got, want)
				}
			}
		}
	})
}
