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

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(``)
	s.with("Origin", s.url).join(room.URL, "Ann")
	for _, origin := range []string{"https://evil.example", "http://127.0.0.1:1", "null"} {
		foreign := s.with("Origin", origin).with("X-Forwarded-Host", "evil.example")
		wantError(t, foreign.request(http.MethodPost, "/api/v1/rooms", ""), http.StatusForbidden, proto.CodeForbidden, "--public-url")
		for _, link := range []string{room.URL, room.WatchURL} {
			if _, err := foreign.tryJoin(link, proto.Join{Name: "Eve"}); err == nil || !strings.Contains(err.Error(), "403") {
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
		"adding :443":          {server.Config{TrustedProxies: loopback}, "https://games.example", "games.example:443", true},
		"stripping :443":       {server.Config{TrustedProxies: loopback}, "https://games.example:443", "games.example", true},
		"stripping a sub-path": {server.Config{PublicURL: public}, "http://games.example", "backend", true},
		"passing a sub-path":   {server.Config{PublicURL: public + "/"}, "http://games.example", "backend", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, c.config)
			backend, _ := url.Parse(s.url)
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
			browser := s.with("Origin", c.origin)
			browser.url, browser.dial = "http://games.example", func() (net.Conn, error) { return net.Dial("tcp", front.Listener.Addr().String()) }

			room := decode[proto.CreatedRoom](t, browser.request(http.MethodPost, "/blocks/api/v1/rooms", ""), http.StatusCreated)
			if strings.Replace(room.URL, ":443", "", 1) != public+"/r/"+room.Code {
				t.Errorf("the invite is %s", room.URL)
			}
			browser.wantWorkingPage("/blocks/")
			browser.wantWorkingPage("/blocks/r/" + room.Code)
			browser.join(room.URL, "Ann")
			browser.join(room.WatchURL, "")
		})
	}
}

func TestAnUntrustedPeerCannotClaimAnotherAddress(t *testing.T) {
	t.Parallel()
	claimed := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}
	simulate(t, server.Config{ExemptNetworks: claimed, MetricsNetworks: append(claimed, loopback...)}, func(t *testing.T, s site) {
		for i := range wrongGuesses {
			s.from(fmt.Sprint("192.0.2.", i)).get("/api/v1/rooms/UUUUUU")
		}
		wantError(t, s.from("192.0.2.200").get("/api/v1/rooms/UUUUUU"), http.StatusTooManyRequests, proto.CodeRateLimited, "wrong codes")
		wantError(t, s.from("192.0.2.1").get("/metrics"), http.StatusForbidden, proto.CodeForbidden, "--metrics-networks")
		if n := strings.Count(s.log.String(), "--trusted-proxies"); n != 1 {
			t.Errorf("the log warns of the proxy %d times, want once", n)
		}
	})
}

func TestMetricsAreNotForAProxysUsers(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{TrustedProxies: loopback})
	for _, user := range []site{s.from("192.0.2.1"), s.from("127.0.0.1, 192.0.2.1"), s.from("unknown"), s.with("Via", "1.1 proxy")} {
		wantError(t, user.get("/metrics"), http.StatusForbidden, proto.CodeForbidden, "--metrics-networks")
	}
}
