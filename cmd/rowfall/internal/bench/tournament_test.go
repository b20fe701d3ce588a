//go:build linux

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/server"
)

func startServer(t *testing.T) (*harness.Server, *node) {
	t.Helper()
	s := harness.Start(t, server.Config{})
	return s, &node{addr: s.Addr()}
}

// wantPlay leaves out whether the run is valid, which depends on how busy the machine is.
func wantPlay(t *testing.T, r *result) {
	t.Helper()
	inputs := r.Inputs * float64(r.Players) * r.Seconds
	if len(r.Errors) > 0 || r.LatencyP99MS <= 0 || float64(r.Samples) < inputs/2 {
		t.Errorf("want no errors, and most of %.0f inputs timed: %+v", inputs, r.Report)
	}
}

func TestATournamentIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	s, n := startServer(t)
	r, err := cup{entrants: 4, watchers: 3, stamina: time.Second}.measureWithin(t.Context(), n, harness.Patience)
	harness.Check(t, err)
	wantPlay(t, r)
	const matches = 4 // two rounds of two
	if got := r.tournament; got.Played != matches || got.Polls <= 0 || got.PageBytes <= 0 || got.PollP99MS <= 0 {
		t.Errorf("want %d matches played, and the polls counted: %+v", matches, got)
	}
	if rounds := s.Metric("rowfall_rounds_total"); rounds < matches || r.Seconds >= harness.Patience.Seconds() {
		t.Errorf("the server played %v rounds, and the run took %.0f s", rounds, r.Seconds)
	}
}

func TestATournamentThatDoesNotEndIsLeftOut(t *testing.T) {
	t.Parallel()
	_, n := startServer(t)
	r, err := cup{entrants: 2, watchers: 1, stamina: time.Hour}.measureWithin(t.Context(), n, time.Second)
	harness.Check(t, err)
	if !strings.Contains(r.invalid, "did not end within 1s") {
		t.Errorf("it is left out as %q", r.invalid)
	}
}

func TestTheDuelsBesideATournamentArePlayed(t *testing.T) {
	t.Parallel()
	_, n := startServer(t)
	r, err := cup{entrants: 4, stamina: 2 * time.Second}.measureDuels(t.Context(), n)
	harness.Check(t, err)
	wantPlay(t, r)
}
