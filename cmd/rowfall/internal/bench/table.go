package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

type report = loadtest.Report

var columns = []struct {
	name, format string
	of           func(*report) float64
}{
	{"CPU µs/client·s", "%.0f", func(r *report) float64 { return r.Server.Cores * 1e6 / float64(r.Players+r.Spectators) }},
	{"p50 ms", "%.1f", func(r *report) float64 { return r.LatencyP50MS }},
	{"p99 ms", "%.1f", func(r *report) float64 { return r.LatencyP99MS }},
	{"KiB/conn", "%.1f", func(r *report) float64 { return r.Server.KiBPerConnection }},
	{"B/player·s", "%.0f", func(r *report) float64 { return r.PlayerBytes }},
	{"inputs/s", "%.1f", func(r *report) float64 { return r.Inputs }},
	{"frames/spectator·s", "%.1f", func(r *report) float64 { return r.SpectatorFrames }},
	{"load's cores", "%.2f", func(r *report) float64 { return r.OwnCores }},
}

// printTable gives each figure as its median and, in brackets, its range.
func printTable(results map[string][]*report) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "case\tvalid")
	for _, c := range columns {
		fmt.Fprint(w, "\t", c.name)
	}
	var notes []string
	for _, c := range cases {
		runs := results[c.name]
		if len(runs) == 0 {
			continue
		}
		valid := 0
		for _, r := range runs {
			if r.Valid {
				valid++
			}
			if !r.Valid || len(r.Errors) > 0 {
				notes = append(notes, fmt.Sprintf("%s: %s %v", c.name, r.Invalid, r.Errors))
			}
		}
		fmt.Fprintf(w, "\n%s\t%d of %d", c.name, valid, len(runs))
		for _, column := range columns {
			fmt.Fprint(w, "\t", spread(column.format, len(runs), func(i int) float64 { return column.of(runs[i]) }))
		}
	}
	fmt.Fprintln(w)
	relay, duels := results[cases[0].name], results[cases[1].name]
	if n := min(len(relay), len(duels)); n > 0 {
		ratio := spread("%.2f", n, func(i int) float64 { return duels[i].Server.Cores / relay[i].Server.Cores })
		notes = append(notes, "CPU at 2,000 players, as a multiple of the relay's: "+ratio)
	}
	for _, note := range notes {
		fmt.Fprintln(w, note)
	}
	return w.Flush()
}

func spread(format string, n int, value func(int) float64) string {
	values := make([]float64, n)
	for i := range values {
		values[i] = value(i)
	}
	slices.Sort(values)
	return fmt.Sprintf(format+" ("+format+"–"+format+")", values[n/2], values[0], values[n-1])
}
