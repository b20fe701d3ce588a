package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 90 * time.Second

var (
	long     = os.Getenv("ROWFALL_LONG") == "1"
	loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // the tests mostly wait for countdowns
	goleak.VerifyTestMain(m)
}

// A site is a running server, as one caller reaches it.
type site struct {
	t      *testing.T
	url    string
	log    *transcript
	dial   func() (net.Conn, error)
	stop   func()      // returns when the server has
	header http.Header // goes with every request
	json   bool        // peers use the JSON subprotocol
}

// start serves on loopback until the test ends.
func start(t *testing.T, config server.Config) site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config.Listener = listener
	return run(t, config, func() (net.Conn, error) { return net.Dial("tcp", listener.Addr().String()) })
}

// simulate runs a test on a fake clock and an in-memory network, where a sleep
// of minutes takes no time and nothing depends on the machine's speed.
func simulate(t *testing.T, config server.Config, test func(*testing.T, site)) {
	synctest.Test(t, func(t *testing.T) {
		listener := newPipeListener()
		config.Listener = listener
		test(t, run(t, config, listener.dial))
	})
}

// inBothProtocols runs a test once for each subprotocol, each on its own server.
func inBothProtocols(t *testing.T, test func(*testing.T, site)) {
	for _, protocol := range []string{proto.BinaryProtocol, proto.JSONProtocol} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			s := start(t, server.Config{})
			s.json = protocol == proto.JSONProtocol
			test(t, s)
		})
	}
}

func run(t *testing.T, config server.Config, dial func() (net.Conn, error)) site {
	t.Helper()
	s := site{t: t, log: &transcript{}, dial: dial, header: http.Header{}}
	if config.Logger == nil {
		config.Logger = slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	config.DataDir = cmp.Or(config.DataDir, t.TempDir())
	ready, ended := make(chan string, 1), make(chan error, 1)
	config.OnReady = func(local, _ string) { ready <- local }
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- server.Run(ctx, config) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
		if strings.Contains(s.log.String(), "level=ERROR") {
			t.Errorf("the server logged an error:\n%s", s.log)
		}
	})
	select {
	case s.url = <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	t.Cleanup(s.stop)
	return s
}

// in returns the site for use in a subtest.
func (s site) in(t *testing.T) site {
	s.t = t
	return s
}

// with returns the site with one more header on its requests.
func (s site) with(name, value string) site {
	s.header = s.header.Clone()
	s.header.Set(name, value)
	return s
}

// from claims another address, which counts if loopback is a trusted proxy.
func (s site) from(addr string) site { return s.with("X-Forwarded-For", addr) }

func (s site) context() context.Context {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	return ctx
}

// RoundTrip sends every request to the site, whatever host its URL names.
func (s site) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name := range s.header {
		r.Header.Set(name, s.header.Get(name))
	}
	if host := s.header.Get("Host"); host != "" {
		r.Host = host
	}
	dial := func(context.Context, string, string) (net.Conn, error) { return s.dial() }
	return (&http.Transport{DialContext: dial, DisableKeepAlives: true}).RoundTrip(r)
}

func (s site) options() client.Options {
	return client.Options{JSON: s.json, HTTP: &http.Client{Transport: s}}
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (s site) request(method, path, body string) answer {
	s.t.Helper()
	req, err := http.NewRequestWithContext(s.context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	resp, err := s.options().HTTP.Do(req)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer{resp.StatusCode, resp.Header, string(content)}
}

func (s site) get(path string) answer {
	s.t.Helper()
	return s.request(http.MethodGet, path, "")
}

// decode reads the body of an answer that must have the given status.
func decode[T any](t *testing.T, a answer, status int) (body T) {
	t.Helper()
	if err := json.Unmarshal([]byte(a.body), &body); err != nil || a.status != status || a.header.Get("Content-Type") != "application/json" {
		t.Fatalf("got %d %s, want JSON with status %d", a.status, a.body, status)
	}
	return body
}

// create makes a room from a request's body.
func (s site) create(body string) proto.CreatedRoom {
	s.t.Helper()
	return decode[proto.CreatedRoom](s.t, s.request(http.MethodPost, "/api/v1/rooms", body), http.StatusCreated)
}

// metric returns the value of a series, named with its labels as /metrics writes them.
func (s site) metric(series string) float64 {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.get("/metrics").body, "\n"+series+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	if err != nil {
		s.t.Fatalf("there is no metric %s", series)
	}
	return value
}

// awaitMetric polls, since a socket's end is counted after its client has seen it.
func (s site) awaitMetric(series string, want float64) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); s.metric(series) != want; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s is %v, want %v", series, s.metric(series), want)
		}
	}
}

func (s site) wantMetric(series string, want float64) {
	s.t.Helper()
	if got := s.metric(series); got != want {
		s.t.Errorf("%s is %v, want %v", series, got, want)
	}
}

// wantRefusal checks an error's code, and that its message names the cause.
func wantRefusal(t *testing.T, err error, code, cause string) {
	t.Helper()
	refusal, _ := errors.AsType[*proto.Error](err)
	if refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, cause) {
		t.Errorf("got %#v, want %s with %q", err, code, cause)
	}
}

// A transcript collects what is written, and can be read meanwhile.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (tr *transcript) Write(p []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.Write(p)
}

func (tr *transcript) String() string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.String()
}
