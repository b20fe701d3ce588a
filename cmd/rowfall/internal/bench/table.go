//go:build linux

package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

var columns = []struct {
	name, format string
	of           func(*result) float64
}{
	{"cores", "%.3f", (*result).cores},
	{"CPU µs/client·s", "%.0f", cpuPerClient},
	{"p50 ms", "%.1f", func(r *result) float64 { return r.LatencyP50MS }},
	{"p99 ms", "%.1f", func(r *result) float64 { return r.LatencyP99MS }},
	{"KiB/conn", "%.1f", kibPerConnection},
	{"B/player·s", "%.0f", func(r *result) float64 { return r.PlayerBytes }},
	{"inputs/s", "%.1f", func(r *result) float64 { return r.Inputs }},
	{"frames/spectator·s", "%.1f", func(r *result) float64 { return r.SpectatorFrames }},
	{"spectator's p99 ms", "%.0f", func(r *result) float64 { return r.SpectatorLatencyP99MS }},
	{"load's cores", "%.2f", func(r *result) float64 { return r.OwnCores }},
}

func kibPerConnection(r *result) float64 {
	sum := r.Server.KiBPerConnection
	for _, other := range r.Others {
		sum += other.KiBPerConnection
	}
	return sum
}

// printTables gives each figure as the median of its valid runs and, in brackets, their range.
func printTables(out io.Writer, cases []benchCase, all results, mostPlayers string) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	printCases(w, cases, all)
	for _, c := range cases {
		for repeat, r := range all[c.name] {
			if r.invalid != "" {
				fmt.Fprintf(w, "Left out: run %d of %s, as %s\n", repeat+1, c.name, r.invalid)
			}
		}
	}
	fmt.Fprintln(w)
	printTargets(w, all)
	if mostPlayers != "" {
		fmt.Fprintln(w, "The most players whose p99 is within a tick of the relay's:", mostPlayers)
	}
	return w.Flush()
}

func printCases(w io.Writer, cases []benchCase, all results) {
	fmt.Fprint(w, "case\tvalid")
	for _, c := range columns {
		fmt.Fprint(w, "\t", c.name)
	}
	for _, c := range cases {
		runs := all[c.name]
		if len(runs) == 0 || runs[0].Report == nil {
			continue
		}
		for i, column := range columns {
			values := all.each([]string{c.name}, func(r []*result) float64 { return column.of(r[0]) })
			if i == 0 {
				fmt.Fprintf(w, "\n%s\t%d of %d", c.name, len(values), len(runs))
			}
			fmt.Fprint(w, "\t", spread(column.format, values))
		}
	}
	fmt.Fprintln(w)
}

func printTargets(w io.Writer, all results) {
	fmt.Fprint(w, "figure\ttarget\tmeasured\tvalid\t")
	if *baseline != "" {
		fmt.Fprint(w, "\tbaseline")
	}
	for _, t := range targets {
		if slices.ContainsFunc(t.cases, func(name string) bool { return len(all[name]) == 0 }) {
			continue
		}
		values := all.each(t.cases, t.figure)
		limit, verdict := t.verdict(values, len(all[t.cases[0]]))
		fmt.Fprintf(w, "\n%s\t%s\t%s\t%d of %d\t%s", t.name, limit, spread(t.format, values), len(values), len(all[t.cases[0]]), verdict)
		if *baseline != "" {
			fmt.Fprint(w, "\t", spread(t.format, all.each(t.forBaseline().cases, t.figure)))
		}
	}
	fmt.Fprintln(w)
}

func spread(format string, sorted []float64) string {
	if len(sorted) == 0 {
		return "–"
	}
	low, high := fmt.Sprintf(format, sorted[0]), fmt.Sprintf(format, sorted[len(sorted)-1])
	if low == high {
		return low
	}
	return fmt.Sprintf(format+" (%s–%s)", median(sorted), low, high)
}
