package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

func TestBinaryHostsAMatchFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	if page := server.Get("/"); page.Status != http.StatusOK || !strings.Contains(page.Body, "<title>Rowfall") {
		t.Fatalf("the home page is %d %q", page.Status, page.Body)
	}
	ann, bob := server.Duel(server.Create(harness.StillRoom))
	ann.PlayUntil(func(b proto.Board) bool { return b.Sent > 0 })
	bob = server.Resume(bob.Link, bob)
	bob.TopOut()
	if winners := ann.Result().Winners; !slices.Equal(winners, []int{0}) {
		t.Errorf("the winners are %v, want Ann's seat", winners)
	}
	if rounds := server.Metric("rowfall_rounds_total"); rounds != 1 {
		t.Errorf("%v rounds were counted, want 1", rounds)
	}
}

func TestTerminationTellsEveryClientToComeBack(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t, "--max-connections=100")
	// Each join is told to the whole room. In one room of a hundred, decoding all
	// that under the race detector starves the tests beside this one.
	var links []string
	var listening []*harness.Player
	for range 10 {
		room := server.Create(`{"settings":{"seats":5}}`)
		links = append(links, room.URL)
		for range 9 {
			listening = append(listening, server.Join(room.URL, "Listener"))
		}
	}
	var silent []*client.Client
	for _, link := range links {
		c, err := client.Dial(harness.Context(t), link, proto.Join{Name: "Silent"}, client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		silent = append(silent, c)
	}

	signalled := time.Now()
	server.Signal(syscall.SIGTERM)
	for _, p := range listening {
		if code := p.Closed(); code != proto.CloseRestart {
			t.Fatalf("a client got close code %d", code)
		}
	}
	// A busy machine can add any time, so the bound is left to the server's own
	// test, on a fake clock.
	if status, took := server.Wait(), time.Since(signalled); status != 0 {
		t.Errorf("the server exited with %d after %v", status, took)
	}
	for _, c := range silent {
		var err error
		for err == nil {
			_, err = c.Next(harness.Context(t))
		}
		if client.CloseCode(err) != proto.CloseRestart {
			t.Errorf("a silent client was left with %v", err)
		}
	}
}

func TestInterruptStopsTheServerAndFreesItsPort(t *testing.T) {
	t.Parallel()
	first := harness.StartProcess(t)
	first.Get("/healthz")
	if status := first.Stop(syscall.SIGINT); status != 0 {
		t.Fatalf("the server exited with %d", status)
	}
	if second := first.Restart(); second.URL != first.URL {
		t.Errorf("it came back at %s, want %s", second.URL, first.URL)
	}
}

func TestFlagsAndTheirEnvironmentTwins(t *testing.T) {
	t.Parallel()
	var flags, env []string
	fromFiles := []string{"ROWFALL_MAX_BOTS=", "ROWFALL_REPLAY_RETENTION=30d\n", "ROWFALL_DATABASE_URL=\n"}
	for name, value := range map[string]string{
		"addr": "127.0.0.1:0", "public-url": "https://games.example/blocks", "max-rooms": "1",
		"trusted-proxies": "127.0.0.1", "metrics-networks": "192.0.2.0/24, 2001:db8::1", "exempt-networks": "198.51.100.0/24",
		"log-format": "json", "log-level": "debug",
	} {
		flags = append(flags, "--"+name+"="+value)
		env = append(env, "ROWFALL_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+value)
		fromFiles = append(fromFiles, env[len(env)-1]+"\r\n")
	}
	for name, how := range map[string]harness.Launch{
		"flags":               {Args: flags},
		"environment":         {Env: env},
		"read from files":     {Env: fromFiles},
		"flags have the say":  {Args: flags, Env: []string{"ROWFALL_MAX_ROOMS=9", "ROWFALL_PUBLIC_URL=https://other.example"}},
		"with the subcommand": {Args: append([]string{"serve"}, flags...)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkConfigured(t, how.Serve(t))
		})
	}
}

func checkConfigured(t *testing.T, server *harness.Process) {
	if out := server.Stdout.String(); !strings.Contains(out, "Links: https://games.example/blocks\n") || strings.Contains(out, "LAN") {
		t.Errorf("want the public URL and no LAN address in %q", out)
	}
	if room := server.Create(``); room.URL != "https://games.example/blocks/r/"+room.Code {
		t.Errorf("the link is %s", room.URL)
	}
	_, err := client.CreateRoom(harness.Context(t), server.URL, proto.NewRoom{}, client.Options{})
	harness.WantRefusal(t, err, proto.CodeUnavailable, "")
	for from, want := range map[string]int{"192.0.2.7": 200, "2001:db8::1": 200, "2001:db8::2": 403, "127.0.0.1": 403} {
		if status := server.From(from).Get("/metrics").Status; status != want {
			t.Errorf("metrics for %s: status %d, want %d", from, status, want)
		}
	}
	for from, want := range map[string]bool{"198.51.100.1": false, "203.0.113.1": true} {
		limited := false
		for range 100 {
			status := server.From(from).Get("/api/v1/rooms/NOROOM0").Status
			limited = limited || status == http.StatusTooManyRequests
		}
		if limited != want {
			t.Errorf("wrong codes from %s were limited: %v, want %v", from, limited, want)
		}
	}
	server.Stop(syscall.SIGTERM)
	if line, _, _ := strings.Cut(server.Stderr.String(), "\n"); !json.Valid([]byte(line)) {
		t.Errorf("the log is not JSON: %q", line)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	taken := httptest.NewServer(http.NotFoundHandler())
	defer taken.Close()
	for mistake, want := range map[string]string{
		"--addr=" + taken.Listener.Addr().String(): "choose another address with --addr",
		"--addr=nonsense":                          "cannot listen on nonsense",
		"--public-url=games.example":               "must look like https://",
		"--trusted-proxies=10.0.0.0/33":            `--trusted-proxies: "10.0.0.0/33" is not an address`,
		"--max-connections=0":                      "must be at least 1",
		"--log-format=xml":                         "--log-format must be one of",
		"--replay-retention=month":                 "such as 90s, 12h or 30d",
		"--admin-token=a-token-of\ntwo-lines":      "line break",
		"--colour":                                 "unknown flag --colour",
	} {
		p := harness.Command(t, "--addr=127.0.0.1:0", mistake)
		if status := p.Wait(); status <= 0 || !p.Stderr.Contains(want) {
			t.Errorf("%s: exit status %d and %q, want a failure with %q", mistake, status, &p.Stderr, want)
		}
	}
}

func TestVersionIsTheOneThatTheServerReports(t *testing.T) {
	t.Parallel()
	p := harness.Command(t, "version")
	status := p.Wait()
	var info struct{ Version string }
	body := harness.StartProcess(t).Get("/api/v1/server").Body
	if err := json.Unmarshal([]byte(body), &info); err != nil || info.Version == "" {
		t.Fatalf("no version in %q", body)
	}
	if status != 0 || p.Stdout.String() != "rowfall "+info.Version+"\n" {
		t.Errorf("exit status %d and %q, want version %s", status, &p.Stdout, info.Version)
	}
}

func TestHealthcheck(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t)
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()

	if p := (harness.Launch{Args: []string{"healthcheck"}, Env: []string{"ROWFALL_ADDR=" + server.Addr()}}).Start(t); p.Wait() != 0 {
		t.Error("a healthy server failed the check")
	}
	p := harness.Command(t, "healthcheck", "--addr", other.Listener.Addr().String())
	if p.Wait() != 1 || !p.Stderr.Contains("404") {
		t.Error("want exit status 1, and the answer that was wrong")
	}
}
