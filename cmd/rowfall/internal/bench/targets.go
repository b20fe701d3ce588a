//go:build linux

package main

import (
	"fmt"

	"github.com/rowfall/rowfall/engine"
)

const tickMS = 1000.0 / engine.TickRate

// A target is a figure that is worked out from one repeat's runs of some cases.
type target struct {
	name, format string
	limit        float64 // the most that the median may be, or 0 for a figure that is only reported
	cases        []string
	figure       func(runs []*result) float64
}

var targets = []target{
	{"CPU at 2,000 players, × the relay's", "%.2f", 1.1, []string{duelsCase, relayCase}, cpuRatio},
	{"Their p99 beyond the relay's, ms", "%.1f", tickMS, []string{duelsCase, relayCase},
		func(r []*result) float64 { return r[0].LatencyP99MS - r[1].LatencyP99MS }},
	{"KiB a connection", "%.1f", 30, []string{duelsCase}, memory},
	{"KiB a JSON connection", "%.1f", 30, []string{jsonCase}, memory},
	{"p99 with 5,000 spectators, × unwatched", "%.2f", 1.2, []string{watchedCase, unwatchedCase}, p99Ratio},
	{"p99 with 100 seats, × duels", "%.2f", 1.5, []string{seatsCase, fewDuelsCase}, p99Ratio},
	{"p99 in a tournament, × duels", "%.2f", 1.5, []string{tournamentCase, noTournamentCase}, p99Ratio},
	{"Its length, s", "%.0f", 0, []string{tournamentCase}, func(r []*result) float64 { return r[0].Seconds }},
	{"Its bracket's answers at p99, ms", "%.0f", 0, []string{tournamentCase}, func(r []*result) float64 { return r[0].tournament.PollP99MS }},
	{"Their bytes a page-second", "%.0f", 0, []string{tournamentCase}, func(r []*result) float64 { return r[0].tournament.PageBytes }},
	{"p99 with the coach's queue full, × idle", "%.2f", 1.2, []string{busyCoachCase, idleCoachCase}, p99Ratio},
	{"Games that it took", "%.0f", 0, []string{busyCoachCase}, func(r []*result) float64 { return float64(r[0].analyses) }},
	{"Bytes a second for each of 200 on the home page", "%.0f", 0, []string{smallHomeCase}, homeBytes},
	{"For each of 2,000", "%.0f", 1000, []string{largeHomeCase}, homeBytes},
	{"Those bytes, × the 200's", "%.2f", 1.1, []string{largeHomeCase, smallHomeCase},
		func(r []*result) float64 { return homeBytes(r) / homeBytes(r[1:]) }},
	{"CPU for each of 200 on the home page, µs a second", "%.0f", 0, []string{smallHomeCase}, homeCPU},
	{"For each of 2,000", "%.0f", 0, []string{largeHomeCase}, homeCPU},
	{"That CPU, × the 200's", "%.2f", 1.2, []string{largeHomeCase, smallHomeCase},
		func(r []*result) float64 { return homeCPU(r) / homeCPU(r[1:]) }},
	{"CPU of three nodes behind nginx, × one", "%.2f", 1.25, []string{threeNodesCase, oneNodeCase}, cpuRatio},
	{"The hop's CPU, µs a player-second", "%.0f", 0, []string{hopCase}, func(r []*result) float64 { return cpuPerClient(r[0]) }},
	{"The hop's KiB a player", "%.1f", 0, []string{hopCase}, memory},
	{"The owner's CPU for a crowd elsewhere, % of its own", "%.1f", 5, []string{farCrowdCase, ownCrowdCase, noCrowdCase},
		func(r []*result) float64 { return 100 * (r[0].cores() - r[2].cores()) / (r[1].cores() - r[2].cores()) }},
	{"A dead node's 3,000 rooms adopted, s", "%.1f", 0, []string{takeoverCase}, func(r []*result) float64 { return r[0].adopted.Seconds() }},
	{"All playing again, s", "%.1f", takeoverLimit.Seconds(), []string{takeoverCase}, func(r []*result) float64 { return r[0].playing.Seconds() }},
}

func cpuRatio(r []*result) float64 { return r[0].cores() / r[1].cores() }
func p99Ratio(r []*result) float64 { return r[0].LatencyP99MS / r[1].LatencyP99MS }
func memory(r []*result) float64   { return r[0].Server.KiBPerConnection }

func homeBytes(r []*result) float64 { return r[0].home.bytes }
func homeCPU(r []*result) float64   { return r[0].home.microseconds }

func cpuPerClient(r *result) float64 { return r.cores() * 1e6 / float64(r.Players+r.Spectators) }

// forBaseline returns the same target for the other binary, beside the same relay.
func (t target) forBaseline() target {
	names := make([]string, len(t.cases))
	for i, name := range t.cases {
		names[i] = name
		if name != relayCase {
			names[i] += ofBaseline
		}
	}
	t.cases = names
	return t
}

// verdict returns the limit, and whether the sorted values' median keeps to it. A repeat that
// was left out may have been the server's worst, so it counts as a miss.
func (t target) verdict(values []float64, repeats int) (limit, verdict string) {
	if t.limit == 0 {
		return "", ""
	}
	limit = fmt.Sprintf("at most "+t.format, t.limit)
	switch {
	case len(values) == 0:
		return limit, "unknown"
	case len(values) > repeats/2 && values[repeats/2] <= t.limit:
		return limit, "met"
	}
	return limit, "MISSED"
}
