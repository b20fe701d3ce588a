//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

// A result is what one run of a case gave.
type result struct {
	invalid string // why it does not count, if it does not

	*loadtest.Report               // nil for a takeover and for the home page
	adopted, playing time.Duration // of a takeover, from the kill

	tournament loadtest.TournamentReport
	analyses   int // the games that the coach took
	home       homeCost
}

// results holds each case's runs by its name, in the order of the repeats.
type results map[string][]*result

// A spectator is due ten frames a second. Sending fewer would flatter the server.
const leastFrames = 9

func resultOf(report *loadtest.Report) *result {
	r := &result{Report: report, invalid: report.Invalid}
	switch {
	case report.Server == nil || slices.Contains(report.Others, nil):
		r.invalid = "a server was too busy to give its metrics"
	case len(report.Errors) > 0:
		r.invalid = fmt.Sprint("the clients met errors: ", report.Errors)
	case report.Spectators > 0 && (report.SpectatorFrames < leastFrames || report.SpectatorLatencyP99MS == 0):
		r.invalid = fmt.Sprintf("the spectators were starved, at %.1f frames a second", report.SpectatorFrames)
	}
	return r
}

// cores returns the CPU of the measured server and of the others beside it.
func (r *result) cores() float64 {
	sum := r.Server.Cores
	for _, other := range r.Others {
		sum += other.Cores
	}
	return sum
}

// each works out a figure for every repeat in which all the named cases were valid, and sorts them.
func (rs results) each(names []string, figure func(runs []*result) float64) (values []float64) {
	for repeat := range rs[names[0]] {
		var runs []*result
		for _, name := range names {
			if all := rs[name]; repeat < len(all) && all[repeat].invalid == "" {
				runs = append(runs, all[repeat])
			}
		}
		if len(runs) == len(names) {
			values = append(values, figure(runs))
		}
	}
	slices.Sort(values)
	return values
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
