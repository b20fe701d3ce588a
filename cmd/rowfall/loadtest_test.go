package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/internal/harness"
)

// runLoadtest returns what a run printed. On a busy machine the run may call
// itself saturated, and then it must fail too.
func runLoadtest(t *testing.T, args ...string) string {
	t.Helper()
	p := harness.Command(t, append([]string{"loadtest"}, args...)...)
	status := p.Wait()
	if saturated := p.Stdout.Contains("saturated"); (status != 0) != saturated {
		t.Fatalf("exit status %d", status)
	}
	return p.Stdout.String()
}

func loadReport(t *testing.T, args ...string) (r loadtest.Report) {
	t.Helper()
	printed := runLoadtest(t, append(args, "--json")...)
	if err := json.Unmarshal([]byte(printed), &r); err != nil {
		t.Fatal(err)
	}
	if len(r.Errors) > 0 {
		t.Errorf("the players met errors: %v", r.Errors)
	}
	return r
}

func TestLoadtestPlayersReallyPlay(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	// In rooms of this size, an opponent is seen at the full rate only by asking.
	r := loadReport(t, server.URL, "--players=18", "--room-size=9", "--spectators=3", "--duration=4s")
	inputs := r.Inputs * float64(r.Players) * r.Seconds
	if r.Players != 18 || r.Spectators != 3 || r.Lines < int64(r.Players) || r.Inputs < 5 || float64(r.Samples) < inputs/2 {
		t.Errorf("want lines cleared, and most inputs timed: %+v", r)
	}
	if r.PlayerBytes <= 0 || r.SpectatorBytes <= 0 || r.SpectatorFrames <= 0 || r.OwnCores <= 0 || r.Server == nil || r.Server.Cores <= 0 {
		t.Errorf("a figure is missing: %+v, %+v", r, r.Server)
	}
	if heard := server.Metric(`rowfall_messages_total{direction="in"}`); heard < inputs-float64(r.Players) {
		t.Errorf("it reports %.0f inputs, and the server heard %.0f messages", inputs, heard)
	}
}

func TestLoadtestClientsCanSpeakJSON(t *testing.T) {
	t.Parallel()
	args := []string{harness.StartProcess(t).URL, "--players=4", "--spectators=2", "--duration=4s"}
	binary, r := loadReport(t, args...), loadReport(t, append(args, "--json-clients")...)
	if inputs := r.Inputs * float64(r.Players) * r.Seconds; r.Lines == 0 || float64(r.Samples) < inputs/2 || r.SpectatorLatencyP50MS <= 0 {
		t.Errorf("want lines cleared, and most inputs timed: %+v", r)
	}
	if r.PlayerBytes < 3*binary.PlayerBytes || r.SpectatorBytes < 3*binary.SpectatorBytes {
		t.Errorf("JSON is far longer than binary, but got %+v and %+v", r, binary)
	}
}

func TestLoadtestSpectatorsCanJoinByCode(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t, "--exempt-networks=127.0.0.1")
	target, _ := url.Parse(server.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	noWatchLinks := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/watch/") {
			t.Errorf("a spectator came by %s", r.URL.Path)
		}
		proxy.ServeHTTP(w, r)
	}))
	defer noWatchLinks.Close()
	r := loadReport(t, noWatchLinks.URL, "--players=2", "--spectators=20", "--spectators-by-code", "--duration=4s")
	// Each input shows in a frame, and most of these spectators read in bulk.
	if r.SpectatorFrames < r.Inputs || r.SpectatorLatencyP50MS <= 0 {
		t.Errorf("want every spectator's frames counted, and moves timed: %+v", r)
	}
}

func TestLoadtestPlayersComeBackAndPlayOn(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	rooms, err := loadtest.MakeRooms(t.Context(), server.URL, 1, 2, "")
	harness.Check(t, err)
	run := &loadtest.Run{}
	t.Cleanup(run.Clients.Wait)
	table, err := run.Seat(t.Context(), rooms[0], 2, loadtest.Route{URL: server.URL}, server.URL)
	harness.Check(t, err)
	harness.Eventually(t, "the round runs", table.Playing)
	if table.Resumed() {
		t.Error("it counts as resumed before any socket was lost")
	}
	table.Drop(0)
	table.Drop(1)
	harness.Eventually(t, "both are back", table.Resumed)
	harness.Eventually(t, "the server confirms a cleared line", func() bool {
		for _, act := range table.Actors() {
			act(time.Now())
		}
		return run.Lines.Load() > 0
	})
	if errors := run.Errors(); len(errors) > 0 {
		t.Errorf("the players met errors: %v", errors)
	}
}

func TestLoadtestRematchesAndPrintsATable(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	target, _ := url.Parse(server.URL)
	// Nobody lasts a second in the rooms that are made through this.
	hasty := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if r.SetURL(target); r.In.Method == http.MethodPost {
			const room = `{"settings":{"countdown":1,"gravity_rate":20000000,"lock_delay":1}}`
			r.Out.Body, r.Out.ContentLength = io.NopCloser(strings.NewReader(room)), int64(len(room))
		}
	}})
	defer hasty.Close()
	table := runLoadtest(t, hasty.URL, "--via="+server.URL, "--players=2", "--spectators=1", "--duration=5s")
	for _, row := range []string{
		`Load +2 players and 1 spectators for \d+ s`, `Play .* [1-9]\d* rounds`, `Input to opponent +p50 [\d.]+ ms, p99 [\d.]+ ms`,
		`To each player +[1-9]`, `To each spectator +[1-9]`, `Input to spectator +p50`,
		`Tick lag +p50`, `Load test +[\d.]+ cores`, `Errors +none`,
	} {
		if !regexp.MustCompile(`(?m)^` + row).MatchString(table) {
			t.Errorf("there is no row %s in:\n%s", row, table)
		}
	}
	if rounds := server.Metric("rowfall_rounds_total"); rounds < 2 {
		t.Errorf("the one room played %v rounds", rounds)
	}
}

func TestLoadtestMeasuresAKnownDelay(t *testing.T) {
	t.Parallel()
	const eachWayMS = 120 // more than between two inputs, so several are under way
	server := harness.StartProcess(t)
	slow := harness.StartRelay(t, server.Addr(), eachWayMS*time.Millisecond)
	r := loadReport(t, server.URL, "--via=http://"+slow.Addr, "--players=4", "--duration=3s")
	t.Logf("%d ms each way measured as p50 %.1f ms, p99 %.1f ms", eachWayMS, r.LatencyP50MS, r.LatencyP99MS)
	// Beyond the delay, an input waits for the next tick.
	if beyond := r.LatencyP50MS - 2*eachWayMS; beyond < 0 || r.LatencyP99MS < r.LatencyP50MS {
		t.Errorf("that is %.1f ms beyond the delay", beyond)
	}
}

func TestLoadtestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	// It is held open, so that no other test's server can come to have its port.
	dead := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dead.Close()
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	for want, args := range map[string][]string{
		"--room-size must be from 2 to 100": {server.URL, "--room-size=1"},
		"must be a multiple of --room-size": {server.URL, "--players=5"},
		"--spectators must be at least 0":   {server.URL, "--spectators=-1"},
		"at most 50000":                     {server.URL, "--players=50002"},
		"--duration must be from 1s":        {server.URL, "--duration=0s"},
		"must look like http://":            {server.URL, "--via=" + server.Addr()},
		"a Rowfall server is running there": {dead.URL},
		"404 Not Found":                     {other.URL},
		"with --exempt-networks":            {server.URL, "--players=2", "--spectators=400"},
	} {
		p := harness.Command(t, append([]string{"loadtest"}, args...)...)
		if status := p.Wait(); status <= 0 || !p.Stderr.Contains(want) {
			t.Errorf("%q: exit status %d and %q, want a failure with %q", args, status, &p.Stderr, want)
		}
	}
}
