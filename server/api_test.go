package server_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func wantError(t *testing.T, a answer, status int, code, cause string) {
	t.Helper()
	wantRefusal(t, decode[struct{ Error *proto.Error }](t, a, status).Error, code, cause)
}

func TestARoomWithEveryDefault(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for _, body := range []string{"", "{}", `{"added_later":1,"settings":null}`} {
		room := s.create(body)
		if !regexp.MustCompile(`^[0-9A-HJKMNP-TV-Z]{6}$`).MatchString(room.Code) || room.URL != s.url+"/r/"+room.Code ||
			room.HostURL != room.URL+"#host="+room.HostKey || room.WatchURL != s.url+"/w/"+room.WatchKey {
			t.Errorf("the room is %+v", room)
		}
		state := s.join(room.URL, "Ann").view().room
		if set := state.Settings; set.Mode != "match" || set.Preset != "versus" || set.Seats != 2 || set.FirstTo != 1 || state.Public || state.Password {
			t.Errorf("its state is %+v", state)
		}
	}
}

func TestOnlyPublicRoomsAreListedFreeSeatsFirst(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	list := func() []proto.Listing {
		return decode[struct{ Rooms []proto.Listing }](t, s.get("/api/v1/rooms"), http.StatusOK).Rooms
	}
	private := s.create(``)
	if body := s.get("/api/v1/rooms").body; strings.TrimSpace(body) != `{"rooms":[]}` {
		t.Errorf("the list is %s", body)
	}
	full, open := s.create(`{"public":true}`), s.create(`{"public":true,"password":"x"}`)
	ann := s.join(full.URL, "Ann")
	s.join(full.URL, "Bob")
	want := proto.Listing{Code: full.Code, Host: "Ann", Phase: proto.Lobby, Mode: "match", Preset: "versus", Seats: 2, Players: 2}
	if got := list(); len(got) != 2 || got[0].Code != open.Code || !got[0].Password || got[1] != want {
		t.Errorf("the list is %+v", got)
	}
	ann.must(&proto.Access{Locked: new(true)})
	s.join(private.HostURL, "Cat").must(&proto.Access{Public: new(true)})
	if got := list(); len(got) != 2 || got[0].Code != private.Code || got[1].Code != open.Code {
		t.Errorf("with one room locked and another made public, the list is %+v", got)
	}
}

func TestSettingsAndServerInformation(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{Version: "v1.2.3"})
	type information struct {
		Version, URL    string
		LAN, Configured bool
	}
	if got := decode[information](t, s.get("/api/v1/server"), http.StatusOK); got != (information{Version: "v1.2.3", URL: s.url}) {
		t.Errorf("the server is %+v", got)
	}
	type settings struct {
		Schema             []proto.Setting
		Defaults, Settings proto.Settings
		Tables             map[string]any
	}
	if got := decode[settings](t, s.get("/api/v1/settings"), http.StatusOK); len(got.Schema) != len(proto.Schema()) || got.Defaults != proto.DefaultSettings() {
		t.Errorf("the settings are %+v", got)
	}
	got := decode[settings](t, s.request(http.MethodPost, "/api/v1/settings", `{"preset":"classic","width":6}`), http.StatusOK)
	if got.Settings.Width != 6 || got.Settings.Hold || got.Tables["kicks"] == nil {
		t.Errorf("they resolve to %+v", got)
	}
	for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
		if status := s.get(path).status; status != http.StatusOK {
			t.Errorf("%s answers %d", path, status)
		}
	}
	if s.metric("go_goroutines") == 0 || s.metric("process_start_time_seconds") == 0 {
		t.Error("the Go and process collectors report nothing")
	}
}

func TestErrorsHaveOneShapeAndNameTheirCause(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(``)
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
		wantError(t, s.request(method, path, c.body), c.status, c.code, c.cause)
	}
	s.wantMetric("rowfall_rooms", 1)
	if scheme := s.get("/api/v1/rooms/" + room.Code).header.Get("WWW-Authenticate"); scheme != "Bearer" {
		t.Errorf("a 401 asks for %q", scheme)
	}
}

// wantWorkingPage loads a page and its script, as a browser finds it.
func (s site) wantWorkingPage(path string) {
	s.t.Helper()
	page := s.get(path)
	found := regexp.MustCompile(`(?s)<base href="(.*?)">.*<script[^>]* src="(.*?)"`).FindStringSubmatch(page.body)
	if page.status != http.StatusOK || found == nil || page.header.Get("Cache-Control") != "no-cache" {
		s.t.Fatalf("%s is %+v", path, page)
	}
	at := (&url.URL{Path: path}).ResolveReference(&url.URL{Path: found[1]}).ResolveReference(&url.URL{Path: found[2]})
	if script := s.get(at.Path); script.status != http.StatusOK || !strings.Contains(script.header.Get("Cache-Control"), "immutable") {
		s.t.Errorf("the script of %s, at %s, has status %d and headers %v", path, at, script.status, script.header)
	}
}

func TestEveryPageFindsItsScript(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for _, path := range []string{"/", "/r/K7M2QX", "/w/any-key"} {
		s.wantWorkingPage(path)
	}
}

func TestEveryAnswerHasTheSecurityHeaders(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for _, path := range []string{"/", "/r/K7M2QX", "/assets/none.js", "/api/v1/rooms", "/ws/K7M2QX", "/metrics", "/nothing"} {
		h := s.get(path).header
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
	if caching := s.request(http.MethodPost, "/api/v1/rooms", "").header.Get("Cache-Control"); caching != "no-store" {
		t.Errorf("a new room's keys come with Cache-Control %q", caching)
	}
}
