package harness

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/rowfall/rowfall/server"
)

// A Server runs in the test's process. It fails the test if it logs an error.
type Server struct {
	Site
	Log *Transcript // at the debug level; empty if the configuration has a logger

	config       server.Config
	simulated    bool
	errorsAreDue bool
	stop         func()
}

// Start serves on loopback until the test ends, from a new folder unless config names one.
func Start(t *testing.T, config server.Config) *Server {
	t.Helper()
	if config.Addr == "" {
		config.Addr = ReserveAddr(t)
	}
	return run(t, config, dialFrom(nil))
}

// Simulate runs a test on a fake clock and a network in memory, where a sleep of
// minutes takes no time and nothing depends on the machine's speed.
func Simulate(t *testing.T, config server.Config, test func(*testing.T, *Server)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, StartSimulated(t, config)) })
}

// StartSimulated starts one more server in a simulation. They all have the same
// URL, so the links of one are good on another.
func StartSimulated(t *testing.T, config server.Config) *Server {
	t.Helper()
	listener := newPipeListener()
	config.Listener = listener
	s := run(t, config, listener.dial)
	s.simulated = true
	return s
}

func run(t *testing.T, config server.Config, dial func(string) (net.Conn, error)) *Server {
	t.Helper()
	if config.DataDir == "" {
		config.DataDir = t.TempDir()
	}
	s := &Server{Log: &Transcript{}, config: config}
	if config.Logger == nil {
		config.Logger = slog.New(slog.NewTextHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	ready, ended := make(chan string, 1), make(chan error, 1)
	config.OnReady = func(local, _ string) { ready <- local }
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- server.Run(ctx, config) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
		if !s.errorsAreDue && s.Log.Contains("level=ERROR") {
			t.Errorf("the server logged an error:\n%s", s.Log)
		}
	})
	select {
	case url := <-ready:
		s.Site = At(t, url)
		s.Dial = dial
	case err := <-ended:
		t.Fatal(err)
	}
	t.Cleanup(s.stop)
	return s
}

// AllowErrors is for a test that gives the server cause to log one.
func (s *Server) AllowErrors() { s.errorsAreDue = true }

// Stop shuts the server down as a signal would, and returns when it has ended.
func (s *Server) Stop() { s.stop() }

// Restart stops the server if it runs, and returns a new one with its address and its data.
func (s *Server) Restart() *Server {
	s.T.Helper()
	s.Stop()
	if s.simulated {
		return StartSimulated(s.T, s.config)
	}
	return Start(s.T, s.config)
}
