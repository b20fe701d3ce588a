// Command bench measures the server on one core beside a bare relay, with the
// load on another. `make bench` runs it, on Linux, and it uses loopback only.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

var (
	binary   = flag.String("server", "", "the rowfall binary")
	duration = flag.Duration("duration", 12*time.Second, "how long each run measures")
	repeats  = flag.Int("repeats", 3, "how often each case runs")
	only     = flag.String("only", "", "run the cases whose names match this regular expression")
	profile  = flag.String("profile", "", "write a CPU profile of the last run to this file")
	relayAt  = flag.String("relay", "", "be the relay, at this address")
)

type benchCase struct {
	name                          string
	relay                         bool
	players, roomSize, spectators int
}

var cases = []benchCase{
	{"relay, 2,000", true, 2000, 2, 0},
	{"duels, 2,000", false, 2000, 2, 0},
	{"relay, 3,000", true, 3000, 2, 0},
	{"duels, 3,000", false, 3000, 2, 0},
	{"relay, 1,000", true, 1000, 2, 0},
	{"duels, 1,000", false, 1000, 2, 0},
	{"duels, 200", false, 200, 2, 0},
	{"10 seats, 500", false, 500, 10, 0},
	{"100 seats, 500", false, 500, 100, 0},
	{"5,000 spectators", false, 2, 2, 5000},
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *relayAt != "" {
		log.Fatal(serveRelay(*relayAt))
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	// The cases take turns, so that a machine that drifts affects them all alike.
	results := map[string][]*loadtest.Report{}
	for round := range *repeats {
		for _, c := range cases {
			if !wanted.MatchString(c.name) {
				continue
			}
			log.Printf("run %d of %d: %s", round+1, *repeats, c.name)
			report, err := c.measure(ctx)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			if report.Server == nil {
				log.Printf("%s: left out, as the server was too busy to give its metrics", c.name)
				continue
			}
			results[c.name] = append(results[c.name], report)
		}
	}
	return printTable(results)
}

func (c benchCase) measure(ctx context.Context) (*loadtest.Report, error) {
	dir, err := os.MkdirTemp("", "rowfall-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary
	addr, debug := freeAddr(), freeAddr()
	args := []string{*binary, "--addr", addr, "--debug-addr", debug, "--data-dir", dir, "--exempt-networks", "127.0.0.0/8", "--log-level", "warn"}
	if c.relay {
		args = []string{os.Args[0], "-relay", addr}
	}
	server := exec.CommandContext(ctx, "taskset", append([]string{"-c", "0"}, args...)...)
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		return nil, err
	}
	defer server.Wait()         //nolint:errcheck // it is killed
	defer server.Process.Kill() //nolint:errcheck // it may have ended already
	url := "http://" + addr
	if err := awaitHealth(url); err != nil {
		return nil, err
	}
	if c.relay {
		run := &loadtest.Run{URL: url, Players: c.players, Duration: *duration, Progress: io.Discard}
		return run.Measure(ctx, connectToRelay)
	}
	if *profile != "" {
		defer time.AfterFunc(*duration/2, func() { saveProfile(debug) }).Stop()
	}
	load := loadtest.Command{URL: url, Players: c.players, RoomSize: c.roomSize, Spectators: c.spectators, Duration: *duration}
	return load.Measure(ctx, io.Discard)
}

func freeAddr() string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

func awaitHealth(url string) (err error) {
	for range 200 {
		var resp *http.Response
		if resp, err = http.Get(url + "/healthz"); err == nil {
			return resp.Body.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

func saveProfile(debugAddr string) {
	var data []byte
	resp, err := http.Get(fmt.Sprintf("http://%s/debug/pprof/profile?seconds=%.0f", debugAddr, duration.Seconds()/2))
	if err == nil {
		defer resp.Body.Close()
		data, err = io.ReadAll(resp.Body)
	}
	if err := errors.Join(err, os.WriteFile(*profile, data, 0o600)); err != nil {
		log.Print("no profile: ", err)
	}
}
