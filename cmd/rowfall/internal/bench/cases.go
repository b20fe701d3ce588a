//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/proto"
)

// The cases' names.
const (
	relayCase     = "relay, 2,000"
	duelsCase     = "duels, 2,000"
	jsonCase      = "JSON duels, 2,000, slowed"
	unwatchedCase = "one duel, unwatched"
	watchedCase   = "one duel, 5,000 spectators"
	fewDuelsCase  = "duels, 500"
	seatsCase     = "100 seats, 500"

	noTournamentCase = "no tournament, 256"
	tournamentCase   = "tournament, 256"

	idleCoachCase = "coach idle, 500"
	busyCoachCase = "coach full, 500"

	smallHomeCase = "home page, 200"
	largeHomeCase = "home page, 2,000"

	oneNodeCase    = "cluster: nginx, one node"
	threeNodesCase = "cluster: nginx, three nodes"
	hopCase        = "cluster: the hop"
	noCrowdCase    = "cluster: no crowd"
	ownCrowdCase   = "cluster: crowd on the owner"
	farCrowdCase   = "cluster: crowd elsewhere"
	takeoverCase   = "cluster: takeover"

	ofBaseline = " (baseline)"
)

const (
	manyPlayers = 2000
	// JSON costs twice as much at both ends, so its players take only one turn in so many.
	jsonSlowdown = 4
	fewPlayers   = 500
	crowd        = 5000

	bracketWatchers = 500
)

// A measurement runs a case on a fresh rig.
type measurement func(context.Context, *rig) (*result, error)

type benchCase struct {
	name, binary string
	measure      measurement
}

func allCases() []benchCase {
	cases := []benchCase{{relayCase, "", relayed(manyPlayers)}}
	for _, c := range []struct {
		name    string
		measure measurement
	}{
		{duelsCase, onOneNode(duels(manyPlayers), 1)},
		{jsonCase, onOneNode(loadtest.Command{Players: manyPlayers, RoomSize: 2, JSONClients: true, Duration: *duration}, jsonSlowdown)},
		// Two players give few samples for a p99, so these run longer.
		{unwatchedCase, onOneNode(loadtest.Command{Players: 2, RoomSize: 2, Duration: 2 * *duration}, 1)},
		{watchedCase, onOneNode(loadtest.Command{Players: 2, RoomSize: 2, Spectators: crowd, Duration: 2 * *duration}, 1)},
		{fewDuelsCase, onOneNode(duels(fewPlayers), 1)},
		{seatsCase, onOneNode(loadtest.Command{Players: fewPlayers, RoomSize: 100, Duration: *duration}, 1)},
	} {
		cases = append(cases, benchCase{c.name, *binary, c.measure})
		if *baseline != "" {
			cases = append(cases, benchCase{c.name + ofBaseline, *baseline, c.measure})
		}
	}
	cup := cup{entrants: proto.MaxEntrants, watchers: bracketWatchers, stamina: *duration}
	lesson := lesson{players: fewPlayers, stocking: *duration, duration: 2 * *duration}
	return append(cases,
		benchCase{idleCoachCase, *binary, onFreshNode(lesson.measure(false))},
		benchCase{busyCoachCase, *binary, onFreshNode(lesson.measure(true))},
		benchCase{noTournamentCase, *binary, onFreshNode(cup.measureDuels)},
		benchCase{tournamentCase, *binary, onFreshNode(cup.measure)},
		benchCase{smallHomeCase, *binary, onFreshNode(homePage{people: manyPlayers / 10, duration: 2 * *duration}.measure)},
		benchCase{largeHomeCase, *binary, onFreshNode(homePage{people: manyPlayers, duration: 2 * *duration}.measure)},
		benchCase{oneNodeCase, *binary, behindNginx(1)},
		benchCase{threeNodesCase, *binary, behindNginx(3)},
		benchCase{hopCase, *binary, hop},
		benchCase{noCrowdCase, *binary, crowdInCluster(0, false)},
		benchCase{ownCrowdCase, *binary, crowdInCluster(crowd, false)},
		benchCase{farCrowdCase, *binary, crowdInCluster(crowd, true)},
		benchCase{takeoverCase, *binary, takeover},
	)
}

func (c benchCase) run(ctx context.Context) (*result, error) {
	rig, err := newRig(c.binary)
	if err != nil {
		return nil, err
	}
	defer rig.close()
	r, err := c.measure(ctx, rig)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	return r, nil
}

func duels(players int) loadtest.Command {
	return loadtest.Command{Players: players, RoomSize: 2, Duration: *duration}
}

func relayed(players int) measurement {
	return func(ctx context.Context, r *rig) (*result, error) {
		n, err := r.startRelay(ctx)
		if err != nil {
			return nil, err
		}
		return n.measure(ctx, &loadtest.Run{Players: players, Duration: *duration}, connectToRelay)
	}
}

func onFreshNode(measure func(context.Context, *node) (*result, error)) measurement {
	return func(ctx context.Context, r *rig) (*result, error) {
		n, err := r.startNode(ctx)
		if err != nil {
			return nil, err
		}
		return measure(ctx, n)
	}
}

func onOneNode(load loadtest.Command, slowdown int) measurement {
	return onFreshNode(func(ctx context.Context, n *node) (*result, error) {
		load.URL = n.url()
		return n.measure(ctx, &loadtest.Run{Players: load.Players, Spectators: load.Spectators, Duration: load.Duration},
			func(ctx context.Context, run *loadtest.Run) ([]loadtest.Actor, error) {
				actors, err := load.Connect(ctx, run)
				return slowed(actors, slowdown), err
			})
	})
}

// slowed has each actor take one turn in so many, and not all the same one.
func slowed(actors []loadtest.Actor, by int) []loadtest.Actor {
	for i, act := range actors {
		turn := i
		actors[i] = func(now time.Time) {
			turn++
			if turn%by == 0 {
				act(now)
			}
		}
	}
	return actors
}

// measure makes n the server that a run reports on.
func (n *node) measure(ctx context.Context, run *loadtest.Run, connect func(context.Context, *loadtest.Run) ([]loadtest.Actor, error)) (*result, error) {
	run.URL = n.url()
	started := run.Started
	run.Started = func() {
		run.Clients.Go(func() { n.saveProfiles(ctx, run.Duration) })
		if started != nil {
			started()
		}
	}
	report, err := run.Measure(ctx, connect)
	if err != nil {
		return nil, err
	}
	return resultOf(report), nil
}

// cpuWindow is for the cases that are run for their CPU time, which settles sooner than a p99.
func cpuWindow() time.Duration { return *duration * 5 / 8 }
