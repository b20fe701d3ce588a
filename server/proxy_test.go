package server_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	s.With("Origin", s.URL).Join(room.URL, "Ann")
	for _, origin := range []string{"https://evil.example", "http://127.0.0.1:1", "null"} {
		foreign := s.With("Origin", origin).With("X-Forwarded-Host", "evil.example")
		harness.WantError(t, foreign.Request(http.MethodPost, "/api/v1/rooms", ""), http.StatusForbidden, proto.CodeForbidden, "--public-url")
		for _, link := range []string{room.URL, room.WatchURL} {
			if _, err := foreign.TryJoin(link, proto.Join{Name: "Eve"}); err == nil || !strings.Contains(err.Error(), "403") {
				t.Errorf("a socket from %s got %v", origin, err)
			}
		}
	}
}

func TestBehindAProxy(t *testing.T) {
	t.Parallel()
	const public = "http://games.example/blocks"
	for name, c := range map[string]struct {
		config       server.Config
		origin, host string // the browser's, and the one that the proxy passes on
		strip        bool
	}{
		"adding :443":          {server.Config{TrustedProxies: harness.Loopback}, "https://games.example", "games.example:443", true},
		"stripping :443":       {server.Config{TrustedProxies: harness.Loopback}, "https://games.example:443", "games.example", true},
		"stripping a sub-path": {server.Config{PublicURL: public}, "http://games.example", "backend", true},
		"passing a sub-path":   {server.Config{PublicURL: public + "/"}, "http://games.example", "backend", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := harness.Start(t, c.config)
			backend, _ := url.Parse(s.URL)
			var proxy http.Handler = &httputil.ReverseProxy{Transport: s, Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(backend)
				r.Out.Host = c.host
				r.Out.Header.Set("X-Forwarded-For", "192.0.2.1")
				r.Out.Header.Set("X-Forwarded-Prefix", "/blocks")
			}}
			if c.strip {
				proxy = http.StripPrefix("/blocks", proxy)
			}
			front := httptest.NewServer(proxy)
			defer front.Close()
			browser := s.With("Origin", c.origin)
			browser.URL = "http://games.example"
			browser.Dial = func(string) (net.Conn, error) { return net.Dial("tcp", front.Listener.Addr().String()) }

			room := harness.Decode[proto.CreatedRoom](t, browser.Request(http.MethodPost, "/blocks/api/v1/rooms", ""), http.StatusCreated)
			if strings.Replace(room.URL, ":443", "", 1) != public+"/r/"+room.Code {
				t.Errorf("the invite is %s", room.URL)
			}
			wantWorkingPage(browser, "/blocks/")
			wantWorkingPage(browser, "/blocks/r/"+room.Code)
			browser.Join(room.URL, "Ann")
			browser.Join(room.WatchURL, "")
		})
	}
}

func TestAnUntrustedPeerCannotClaimAnotherAddress(t *testing.T) {
	t.Parallel()
	claimed := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}
	harness.Simulate(t, server.Config{ExemptNetworks: claimed, MetricsNetworks: append(claimed, harness.Loopback...)}, func(t *testing.T, s *harness.Server) {
		for i := range wrongGuesses {
			s.From(fmt.Sprint("192.0.2.", i)).Get("/api/v1/rooms/UUUUUU")
		}
		harness.WantError(t, s.From("192.0.2.200").Get("/api/v1/rooms/UUUUUU"), http.StatusTooManyRequests, proto.CodeRateLimited, "wrong codes")
		harness.WantError(t, s.From("192.0.2.1").Get("/metrics"), http.StatusForbidden, proto.CodeForbidden, "--metrics-networks")
		if n := strings.Count(s.Log.String(), "--trusted-proxies"); n != 1 {
			t.Errorf("the log warns of the proxy %d times, want once", n)
		}
	})
}

func TestMetricsAreNotForAProxysUsers(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{TrustedProxies: harness.Loopback})
	for _, user := range []harness.Site{s.From("192.0.2.1"), s.From("127.0.0.1, 192.0.2.1"), s.From("unknown"), s.With("Via", "1.1 proxy")} {
		harness.WantError(t, user.Get("/metrics"), http.StatusForbidden, proto.CodeForbidden, "--metrics-networks")
	}
}
