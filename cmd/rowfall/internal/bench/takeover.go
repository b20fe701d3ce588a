//go:build linux

package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

const (
	deadRooms = 3000
	// The least gravity that there is, so that no round ends.
	still = `,"gravity":"fixed","gravity_rate":1000`

	openingInputs = 12 // about three pieces
	openingPace   = 400 * time.Millisecond
	timeToSave    = 2 * time.Second

	takeoverLimit = 10 * time.Second // twice the lease
)

// takeover kills a node in the middle of its rooms' rounds. Their players come
// back to the other as browsers would. That one shares both cores with them.
func takeover(ctx context.Context, r *rig) (*result, error) {
	r.cores = "0,1"
	c, rooms, err := r.startLopsided(ctx, 2, deadRooms, still)
	if err != nil {
		return nil, err
	}
	run := &loadtest.Run{Players: 2 * deadRooms}
	defer run.Clients.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	plan := loadtest.Plan{Rooms: rooms, Route: loadtest.Route{URL: c.nodes[0].url()}, Back: c.others()}
	tables, err := plan.Fill(ctx, run)
	if err != nil {
		return nil, err
	}
	if err := awaitAll(ctx, "every round runs", tables, (*loadtest.Table).Playing); err != nil {
		return nil, err
	}
	playOpening(ctx, tables)
	if owned := c.nodes[0].metric(ctx, "rowfall_rooms"); owned != deadRooms || slices.ContainsFunc(tables, (*loadtest.Table).Resumed) {
		return &result{invalid: fmt.Sprintf("sockets or rooms moved before the kill, leaving %.0f rooms", owned)}, nil
	}

	if err := c.nodes[0].process.Kill(); err != nil {
		return nil, err
	}
	killed := time.Now()
	// A wait that runs out gives its own length, which misses the target.
	res := &result{}
	var watching sync.WaitGroup
	watching.Go(func() { c.nodes[1].saveProfiles(ctx, 2*takeoverLimit) })
	watching.Go(func() {
		_ = await(ctx, "every room is adopted", 250*time.Millisecond, func() bool {
			return c.nodes[1].metric(ctx, "rowfall_rooms") >= deadRooms
		})
		res.adopted = time.Since(killed)
	})
	_ = awaitAll(ctx, "every round runs again", tables, (*loadtest.Table).Resumed)
	res.playing = time.Since(killed)
	watching.Wait()
	if errors := run.Errors(); len(errors) > 0 {
		res.invalid = fmt.Sprint("the clients met errors: ", errors)
	}
	return res, nil
}

func awaitAll(ctx context.Context, what string, tables []*loadtest.Table, holds func(*loadtest.Table) bool) error {
	return await(ctx, what, 50*time.Millisecond, func() bool {
		return !slices.ContainsFunc(tables, func(t *loadtest.Table) bool { return !holds(t) })
	})
}

// playOpening places a few pieces at a pace that one core can take, and lets them be saved.
func playOpening(ctx context.Context, tables []*loadtest.Table) {
	for range openingInputs {
		next := time.Now().Add(openingPace)
		for _, t := range tables {
			for _, act := range t.Actors() {
				act(time.Now())
			}
		}
		sleep(ctx, time.Until(next))
	}
	sleep(ctx, timeToSave)
}
