package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

func TestBinaryHostsAMatchFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	if status, page := server.get("/"); status != http.StatusOK || !strings.Contains(page, "<title>Rowfall") {
		t.Fatalf("the home page is %d %q", status, page)
	}
	_, ann, bob := server.startDuel()
	ann.playUntil(func(b proto.Board) bool { return b.Sent > 0 })
	bob = bob.resume()
	bob.topOut()
	if winners := ann.result().Winners; !slices.Equal(winners, []int{0}) {
		t.Errorf("the winners are %v, want Ann's seat", winners)
	}
	if rounds := server.metric("rowfall_rounds_total"); rounds != 1 {
		t.Errorf("%v rounds were counted, want 1", rounds)
	}
}

func TestTerminationTellsEveryClientToComeBack(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--max-connections=100")
	room := server.createRoom(`{"seats":50}`)
	var listening []*player
	for range 90 {
		listening = append(listening, join(t, room.URL, proto.Join{Name: "Listener"}))
	}
	var silent []*client.Client
	for range 10 {
		c, err := client.Dial(within(t), room.URL, proto.Join{Name: "Silent"}, client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		silent = append(silent, c)
	}

	signalled := time.Now()
	server.signal(syscall.SIGTERM)
	for _, p := range listening {
		if code := p.closeCode(); code != proto.CloseRestart {
			t.Fatalf("a client got close code %d", code)
		}
	}
	// A busy machine can add any time, so the bound is left to the server's own
	// test, on a fake clock.
	if status, took := server.wait(), time.Since(signalled); status != 0 {
		t.Errorf("the server exited with %d after %v", status, took)
	}
	for _, c := range silent {
		var err error
		for err == nil {
			_, err = c.Next(within(t))
		}
		if client.CloseCode(err) != proto.CloseRestart {
			t.Errorf("a silent client was left with %v", err)
		}
	}
}

func TestInterruptStopsTheServerAndFreesItsPort(t *testing.T) {
	t.Parallel()
	first := startServer(t)
	first.get("/healthz")
	if status := first.stop(syscall.SIGINT); status != 0 {
		t.Fatalf("the server exited with %d", status)
	}
	if second := first.restart(); second.url != first.url {
		t.Errorf("it came back at %s, want %s", second.url, first.url)
	}
}

func TestFlagsAndTheirEnvironmentTwins(t *testing.T) {
	t.Parallel()
	var flags, env []string
	for name, value := range map[string]string{
		"addr": "127.0.0.1:0", "public-url": "https://games.example/blocks", "max-rooms": "1",
		"trusted-proxies": "127.0.0.1", "metrics-networks": "192.0.2.0/24, 2001:db8::1", "exempt-networks": "198.51.100.0/24",
		"log-format": "json", "log-level": "debug",
	} {
		flags = append(flags, "--"+name+"="+value)
		env = append(env, "ROWFALL_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+value)
	}
	for name, how := range map[string]launch{
		"flags":               {args: flags},
		"environment":         {env: env},
		"flags have the say":  {args: flags, env: []string{"ROWFALL_MAX_ROOMS=9", "ROWFALL_PUBLIC_URL=https://other.example"}},
		"with the subcommand": {args: append([]string{"serve"}, flags...)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkConfigured(t, how.serve(t))
		})
	}
}

func checkConfigured(t *testing.T, server *process) {
	if out := server.stdout.String(); !strings.Contains(out, "Links: https://games.example/blocks\n") || strings.Contains(out, "LAN") {
		t.Errorf("want the public URL and no LAN address in %q", out)
	}
	if room := server.createRoom(`{}`); room.URL != "https://games.example/blocks/r/"+room.Code {
		t.Errorf("the link is %s", room.URL)
	}
	_, err := client.CreateRoom(within(t), server.url, proto.NewRoom{}, client.Options{})
	if refusal, _ := errors.AsType[*proto.Error](err); refusal == nil || refusal.Code != proto.CodeUnavailable {
		t.Errorf("a room past the total got %v", err)
	}
	for from, want := range map[string]int{"192.0.2.7": 200, "2001:db8::1": 200, "2001:db8::2": 403, "127.0.0.1": 403} {
		if status, _ := server.get("/metrics", "X-Forwarded-For", from); status != want {
			t.Errorf("metrics for %s: status %d, want %d", from, status, want)
		}
	}
	for from, want := range map[string]bool{"198.51.100.1": false, "203.0.113.1": true} {
		limited := false
		for range 100 {
			status, _ := server.get("/api/v1/rooms/NOROOM0", "X-Forwarded-For", from)
			limited = limited || status == http.StatusTooManyRequests
		}
		if limited != want {
			t.Errorf("wrong codes from %s were limited: %v, want %v", from, limited, want)
		}
	}
	server.stop(syscall.SIGTERM)
	if line, _, _ := strings.Cut(server.stderr.String(), "\n"); !json.Valid([]byte(line)) {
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
		"--colour":                                 "unknown flag --colour",
	} {
		p := launch{args: []string{"--addr=127.0.0.1:0", mistake}}.start(t)
		if status := p.wait(); status <= 0 || !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%s: exit status %d and %q, want a failure with %q", mistake, status, &p.stderr, want)
		}
	}
}

func TestVersionIsTheOneThatTheServerReports(t *testing.T) {
	t.Parallel()
	p := launch{args: []string{"version"}}.start(t)
	status := p.wait()
	var info struct{ Version string }
	_, body := startServer(t).get("/api/v1/server")
	if err := json.Unmarshal([]byte(body), &info); err != nil || info.Version == "" {
		t.Fatalf("no version in %q", body)
	}
	if status != 0 || p.stdout.String() != "rowfall "+info.Version+"\n" {
		t.Errorf("exit status %d and %q, want version %s", status, &p.stdout, info.Version)
	}
}

func TestHealthcheck(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()

	if p := (launch{args: []string{"healthcheck"}, env: []string{"ROWFALL_ADDR=" + server.addr()}}).start(t); p.wait() != 0 {
		t.Error("a healthy server failed the check")
	}
	p := launch{args: []string{"healthcheck", "--addr", other.Listener.Addr().String()}}.start(t)
	if p.wait() != 1 || !strings.Contains(p.stderr.String(), "404") {
		t.Error("want exit status 1, and the answer that was wrong")
	}
}
