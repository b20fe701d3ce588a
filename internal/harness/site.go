package harness

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/proto/client"
)

// A Site is a running server, as one caller reaches it. A copy is another caller.
type Site struct {
	T    *testing.T
	URL  string // without a trailing slash
	Dial func(addr string) (net.Conn, error)
	TLS  *tls.Config
	JSON bool // players use the JSON subprotocol

	header http.Header // goes with every request
}

// At returns the site at a URL on loopback.
func At(t *testing.T, url string) Site {
	return Site{T: t, URL: url, Dial: dialFrom(nil), header: http.Header{}}
}

// Addr returns the host and port of a site that speaks plain HTTP.
func (s Site) Addr() string { return strings.TrimPrefix(s.URL, "http://") }

// Link returns a room's link on this site.
func (s Site) Link(code string) string { return s.URL + "/r/" + code }

// In returns the site for use in a subtest.
func (s Site) In(t *testing.T) Site {
	s.T = t
	return s
}

// With returns the site with one more header on its requests.
func (s Site) With(name, value string) Site {
	s.header = s.header.Clone()
	s.header.Set(name, value)
	return s
}

// From claims another address, which counts if loopback is a trusted proxy.
func (s Site) From(addr string) Site { return s.With("X-Forwarded-For", addr) }

// As sends a token or a key with each request.
func (s Site) As(bearer string) Site { return s.With("Authorization", "Bearer "+bearer) }

// Context returns one that ends with the test, or with its patience.
func (s Site) Context() context.Context { return Context(s.T) }

// Connect opens a bare connection.
func (s Site) Connect() net.Conn {
	s.T.Helper()
	conn, err := s.Dial(s.Addr())
	Check(s.T, err)
	return conn
}

// RoundTrip sends a request on a connection of its own.
func (s Site) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name := range s.header {
		r.Header.Set(name, s.header.Get(name))
	}
	if host := s.header.Get("Host"); host != "" {
		r.Host = host
	}
	dial := func(_ context.Context, _, addr string) (net.Conn, error) { return s.Dial(addr) }
	return (&http.Transport{DialContext: dial, TLSClientConfig: s.TLS, DisableKeepAlives: true}).RoundTrip(r)
}

// Options makes the Go client this caller.
func (s Site) Options() client.Options {
	return client.Options{JSON: s.JSON, HTTP: &http.Client{Transport: s}}
}

// An Answer is a whole response, after any redirects.
type Answer struct {
	Status int
	Header http.Header
	URL    string
	Body   string
}

// TryRequest is Request for a server that may not be there, and for any goroutine.
func (s Site) TryRequest(method, path, body string) (Answer, error) {
	ctx, cancel := context.WithTimeout(s.T.Context(), Patience)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, s.URL+path, strings.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	resp, err := s.Options().HTTP.Do(req)
	if err != nil {
		return Answer{}, err
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	return Answer{resp.StatusCode, resp.Header, resp.Request.URL.String(), string(content)}, err
}

// Request returns the answer, whatever its status.
func (s Site) Request(method, path, body string) Answer {
	s.T.Helper()
	a, err := s.TryRequest(method, path, body)
	Check(s.T, err)
	return a
}

// Get returns the answer, whatever its status.
func (s Site) Get(path string) Answer {
	s.T.Helper()
	return s.Request(http.MethodGet, path, "")
}

// Decode reads the JSON of an answer that must have the given status.
func Decode[T any](t *testing.T, a Answer, status int) (body T) {
	t.Helper()
	err := json.Unmarshal([]byte(a.Body), &body)
	if err != nil || a.Status != status || a.Header.Get("Content-Type") != "application/json" {
		t.Fatalf("%s answered %d %s, want JSON with status %d", a.URL, a.Status, a.Body, status)
	}
	return body
}

// Fetch returns a path's JSON, which must be there.
func Fetch[T any](s Site, path string) T {
	s.T.Helper()
	return Decode[T](s.T, s.Get(path), http.StatusOK)
}

// Await returns a path's JSON once it is there. On a real clock, a result is told
// before it is stored if the database stalls.
func Await[T any](s Site, path string) T {
	s.T.Helper()
	var a Answer
	Eventually(s.T, path+" answers", func() bool {
		a = s.Get(path)
		return a.Status == http.StatusOK
	})
	return Decode[T](s.T, a, http.StatusOK)
}
