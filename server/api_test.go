package server_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestARoomWithEveryDefault(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	for _, body := range []string{"", "{}", `{"added_later":1,"settings":null}`} {
		room := s.Create(body)
		if !regexp.MustCompile(`^[0-9A-HJKMNP-TV-Z]{6}$`).MatchString(room.Code) || room.URL != s.URL+"/r/"+room.Code ||
			room.HostURL != room.URL+"#host="+room.HostKey || room.WatchURL != s.URL+"/w/"+room.WatchKey {
			t.Errorf("the room is %+v", room)
		}
		state := s.Join(room.URL, "Ann").View().Room
		if set := state.Settings; set.Mode != "match" || set.Preset != "versus" || set.Seats != 2 || set.FirstTo != 1 || state.Public || state.Password {
			t.Errorf("its state is %+v", state)
		}
	}
}

func TestOnlyPublicRoomsAreListedFreeSeatsFirst(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	list := func() []proto.Listing {
		return harness.Fetch[struct{ Rooms []proto.Listing }](s.Site, "/api/v1/rooms").Rooms
	}
	private := s.Create(``)
	if body := s.Get("/api/v1/rooms").Body; strings.TrimSpace(body) != `{"rooms":[]}` {
		t.Errorf("the list is %s", body)
	}
	full, open := s.Create(`{"public":true}`), s.Create(`{"public":true,"password":"x"}`)
	ann := s.Join(full.URL, "Ann")
	s.Join(full.URL, "Bob")
	want := proto.Listing{Code: full.Code, Host: "Ann", Phase: proto.Lobby, Mode: "match", Preset: "versus", Seats: 2, Players: 2}
	if got := list(); len(got) != 2 || got[0].Code != open.Code || !got[0].Password || got[1] != want {
		t.Errorf("the list is %+v", got)
	}
	ann.Must(&proto.Access{Locked: new(true)})
	s.Join(private.HostURL, "Cat").Must(&proto.Access{Public: new(true)})
	if got := list(); len(got) != 2 || got[0].Code != private.Code || got[1].Code != open.Code {
		t.Errorf("with one room locked and another made public, the list is %+v", got)
	}
}

func TestSettingsAndServerInformation(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{Version: "v1.2.3"})
	type information struct {
		Version, URL    string
		LAN, Configured bool
	}
	if got := harness.Fetch[information](s.Site, "/api/v1/server"); got != (information{Version: "v1.2.3", URL: s.URL}) {
		t.Errorf("the server is %+v", got)
	}
	type settings struct {
		Schema             []proto.Setting
		Defaults, Settings proto.Settings
		Tables             map[string]any
	}
	if got := harness.Fetch[settings](s.Site, "/api/v1/settings"); len(got.Schema) != len(proto.Schema()) || got.Defaults != proto.DefaultSettings() {
		t.Errorf("the settings are %+v", got)
	}
	got := harness.Decode[settings](t, s.Request(http.MethodPost, "/api/v1/settings", `{"preset":"classic","width":6}`), http.StatusOK)
	if got.Settings.Width != 6 || got.Settings.Hold || got.Tables["kicks"] == nil {
		t.Errorf("they resolve to %+v", got)
	}
	for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
		if status := s.Get(path).Status; status != http.StatusOK {
			t.Errorf("%s answers %d", path, status)
		}
	}
	if s.Metric("go_goroutines") == 0 || s.Metric("process_start_time_seconds") == 0 {
		t.Error("the Go and process collectors report nothing")
	}
}

func TestErrorsHaveOneShapeAndNameTheirCause(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	const create = "POST /api/v1/rooms"
	for _, c := range []struct {
		route, body string
		status      int
		code, cause string
	}{
		{create, `{"public":`, 400, "bad_message", "malformed JSON"},
		{create, `[]`, 400, "bad_message", "JSON object"},
		{create, `{"public":"yes"}`, 400, "bad_message", `"public"`},
		{create, "{\"password\":\"\xff\"}", 400, "bad_message", "UTF-8"},
		{create, `{"password":"` + strings.Repeat("x", 129) + `"}`, 400, "bad_message", "128 bytes"},
		{create, `{"settings":{"seats":101}}`, 400, "bad_settings", "seats must be a whole number from 2 to 100"},
		{create, `{"settings":{"seats":1}}`, 400, "bad_settings", "seats"},
		{create, `{"settings":{"preset":"turbo"}}`, 400, "bad_settings", "versus"},
		{create, `{"settings":{"colour":1}}`, 400, "bad_settings", `"colour"`},
		{create, `{"settings":7}`, 400, "bad_settings", "JSON object"},
		{create, `{"reserved":[{"name":"Ann"}]}`, 400, "bad_settings", "1 names for 2 seats"},
		{create, `{"reserved":[{"name":"Ann"},{"name":" "}]}`, 400, "bad_name", "seat 1"},
		{create, `{"reserved":[{"name":"Ann","team":2},{"name":"Bob"}]}`, 400, "bad_settings", "team 2"},
		{create, strings.Repeat(" ", 32<<10+1), 413, "too_large", "32768 bytes"},
		{"POST /api/v1/settings", `{"width":3}`, 400, "bad_settings", "width"},
		{"GET /api/v1/rooms/" + room.Code, "", 401, "wrong_key", "host key"},
		{"GET /api/v1/rooms/UUUUUU", "", 404, "room_not_found", "no such room"},
		{"PUT /api/v1/rooms", "", 405, "bad_method", "GET or POST"},
		{"GET /ws/" + room.Code, "", 400, "bad_message", "Upgrade"},
		{"GET /api/v2/rooms", "", 404, "not_found", "/api/v2/rooms"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		harness.WantError(t, s.Request(method, path, c.body), c.status, c.code, c.cause)
	}
	s.WantMetric("rowfall_rooms", 1)
	if scheme := s.Get("/api/v1/rooms/" + room.Code).Header.Get("WWW-Authenticate"); scheme != "Bearer" {
		t.Errorf("a 401 asks for %q", scheme)
	}
}

// wantWorkingPage loads a page and its script, as a browser finds it.
func wantWorkingPage(s harness.Site, path string) {
	s.T.Helper()
	page := s.Get(path)
	found := regexp.MustCompile(`(?s)<base href="(.*?)">.*<script[^>]* src="(.*?)"`).FindStringSubmatch(page.Body)
	if page.Status != http.StatusOK || found == nil || page.Header.Get("Cache-Control") != "no-cache" {
		s.T.Fatalf("%s is %+v", path, page)
	}
	at := (&url.URL{Path: path}).ResolveReference(&url.URL{Path: found[1]}).ResolveReference(&url.URL{Path: found[2]})
	if script := s.Get(at.Path); script.Status != http.StatusOK || !strings.Contains(script.Header.Get("Cache-Control"), "immutable") {
		s.T.Errorf("the script of %s, at %s, has status %d and headers %v", path, at, script.Status, script.Header)
	}
}

func TestEveryPageFindsItsScript(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	for _, path := range []string{"/", "/r/K7M2QX", "/w/any-key"} {
		wantWorkingPage(s.Site, path)
	}
}

func TestEveryAnswerHasTheSecurityHeaders(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	for _, path := range []string{"/", "/r/K7M2QX", "/assets/none.js", "/api/v1/rooms", "/ws/K7M2QX", "/metrics", "/nothing"} {
		h := s.Get(path).Header
		policy := h.Get("Content-Security-Policy")
		for _, rule := range []string{"default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"} {
			if !strings.Contains(policy, rule) || strings.Contains(policy, "unsafe") || strings.Contains(policy, "*") {
				t.Errorf("%s has the policy %q, want a strict one with %s", path, policy, rule)
			}
		}
		if h.Get("X-Content-Type-Options") != "nosniff" || h.Get("Referrer-Policy") != "no-referrer" || h.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s has the headers %v", path, h)
		}
	}
	if caching := s.Request(http.MethodPost, "/api/v1/rooms", "").Header.Get("Cache-Control"); caching != "no-store" {
		t.Errorf("a new room's keys come with Cache-Control %q", caching)
	}
}
