//go:build linux

package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

func ran(cores, p99 float64, invalid string) *result {
	return resultOf(&loadtest.Report{Invalid: invalid, Players: 2, LatencyP99MS: p99, Server: &loadtest.ServerReport{Cores: cores}})
}

func TestTargetsAreJudgedByTheMedianOfValidRepeats(t *testing.T) {
	all := results{
		relayCase:    {ran(0.5, 5, ""), ran(0.4, 5, "saturated"), ran(0.6, 5, ""), ran(0.8, 5, ""), ran(0.5, 5, "")},
		duelsCase:    {ran(0.5, 30, ""), ran(0.9, 5, ""), ran(0.9, 20, ""), ran(0.84, 25, ""), ran(0.5, 20, "")},
		seatsCase:    {ran(1, 10, ""), ran(1, 10, "errors"), ran(1, 10, "errors")},
		fewDuelsCase: {ran(1, 10, ""), ran(1, 10, ""), ran(1, 10, "")},
		watchedCase:  {resultOf(&loadtest.Report{Spectators: 9, SpectatorFrames: 4, Server: &loadtest.ServerReport{}})},
		jsonCase:     {ran(1, 1, "saturated")},

		tournamentCase:   {ran(1, 32, "")},
		noTournamentCase: {ran(1, 20, "")},

		noCrowdCase:  {ran(0.02, 1, "")},
		ownCrowdCase: {ran(0.52, 1, "")},
		farCrowdCase: {ran(0.04, 1, "")},
	}
	var out strings.Builder
	if err := printTables(&out, allCases(), all, ""); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		`CPU at 2,000 .* 1\.02 \(1\.00–1\.50\) +4 of 5 +met`,
		`Their p99 .* 17\.5 \(15\.0–25\.0\) +4 of 5 +MISSED`,
		`p99 with 100 seats.* 1\.00 +1 of 3 +MISSED`,
		`Left out: run 1 of one duel, 5,000 spectators, as the spectators were starved`,
		`p99 in a tournament.* 1\.60 +1 of 1 +MISSED`,
		`KiB a JSON .* 0 of 1 +unknown`,
		`The owner's CPU .* 4\.0 +1 of 1 +met`,
		`Left out: run 2 of relay, 2,000, as saturated`,
	} {
		if !regexp.MustCompile(`(?m)^` + row).MatchString(out.String()) {
			t.Errorf("there is no row %s in:\n%s", row, &out)
		}
	}
}

func TestSearchNamesTheMostPlayersAndTheLimit(t *testing.T) {
	for _, c := range []struct {
		server, load int // the most that each can take
		want         string
	}{
		{3200, 9000, "3000; at 3500 the server is the limit"},
		{1200, 9000, "1000; at 1500 the server is the limit"},
		{100, 9000, "0; at 500 the server is the limit"},
		{9000, 2700, "2500; at 3000 the run is invalid: saturated"},
		{50_000, 50_000, "10000; the server takes no more"},
	} {
		got, err := search(func(players int) (relay, duels *result, err error) {
			duels = ran(1, 21, "")
			if players > c.server {
				duels = ran(1, 22, "")
			}
			if players > c.load {
				duels = ran(1, 21, "saturated")
			}
			return ran(1, 5, ""), duels, nil
		})
		if err != nil || !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q and %v, want %q", got, err, c.want)
		}
	}
}

func TestASoakFailsOnDrift(t *testing.T) {
	settled := footprint{heap: 100, goroutines: 100, descriptors: 100}
	for end, want := range map[footprint]string{
		{heap: 109, goroutines: 91, descriptors: 100, resident: 500}: "<nil>",
		{heap: 111, goroutines: 100, descriptors: 100}:               "the live heap changed by +11.0%",
		{heap: 100, goroutines: 80, descriptors: 100}:                "the goroutines changed by -20.0%",
		{heap: 100, goroutines: 100, descriptors: 120}:               "the descriptors changed by +20.0%",
	} {
		if got := fmt.Sprint(end.driftFrom(settled)); got != want {
			t.Errorf("%+v: got %q, want %q", end, got, want)
		}
	}
	if (footprint{}).driftFrom(footprint{}) == nil {
		t.Error("a server that gave no figures passed")
	}
}
