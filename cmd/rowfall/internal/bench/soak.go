//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

const (
	soakPlayers   = 1000
	settledMinute = 5
	maxSoak       = 24 * 60 // minutes
	maxDrift      = 0.1

	mib = 1 << 20
)

// soak keeps one server under churn, and fails if what it holds drifts after it has settled.
func soak(ctx context.Context, minutes int) error {
	if minutes < 2 || minutes > maxSoak {
		return fmt.Errorf("a soak takes from 2 to %d minutes", maxSoak)
	}
	r, err := newRig(*binary)
	if err != nil {
		return err
	}
	defer r.close()
	c := &churn{adminToken: rand.Text()}
	n, err := r.startNode(ctx, "--admin-token", c.adminToken)
	if err != nil {
		return err
	}
	c.url = n.url()

	running, stop := context.WithCancel(ctx)
	defer stop()
	var verdict error
	// The watch ends the run, and this duration only bounds it.
	run := &loadtest.Run{URL: c.url, Players: soakPlayers, Duration: time.Duration(minutes+1) * time.Minute}
	run.Started = func() {
		run.Clients.Go(func() {
			defer stop()
			verdict = watchSoak(running, n, minutes)
		})
	}
	report, err := run.Measure(running, c.connect)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	fmt.Printf("%.1f inputs a second each, %d rounds, %d rooms left or closed, %d sockets dropped, %d spectators' visits\n",
		report.Inputs, report.Rounds, c.closed.Load(), c.dropped.Load(), c.visits.Load())
	if len(report.Errors) > 0 {
		verdict = errors.Join(verdict, fmt.Errorf("the clients met errors: %v", report.Errors))
	}
	if panics := n.metric(ctx, "rowfall_room_panics_total"); panics > 0 {
		verdict = errors.Join(verdict, fmt.Errorf("%.0f rooms panicked", panics))
	}
	return verdict
}

func watchSoak(ctx context.Context, n *node, minutes int) (err error) {
	reference := min(settledMinute, minutes-1)
	var settled, now footprint
	fmt.Println("minute  live heap MiB  goroutines  descriptors  resident MiB  rooms")
	start := time.Now()
	for minute := 1; minute <= minutes; minute++ {
		sleep(ctx, time.Until(start.Add(time.Duration(minute)*time.Minute)))
		if now, err = n.footprint(ctx); err != nil {
			return err
		}
		fmt.Printf("%6d  %13.1f  %10.0f  %11.0f  %12.1f  %5.0f\n", minute, now.heap/mib, now.goroutines, now.descriptors, now.resident/mib, now.rooms)
		if minute == reference {
			settled = now
		}
	}
	if *profile != "" {
		n.saveProfile(ctx, "heap?gc=1", *profile+".heap")
	}
	if err := now.driftFrom(settled); err != nil {
		return fmt.Errorf("since minute %d: %w", reference, err)
	}
	fmt.Printf("The heap, goroutines and descriptors are within %.0f%% of minute %d's.\n", 100*maxDrift, reference)
	return nil
}

type footprint struct{ heap, goroutines, descriptors, resident, rooms float64 }

var heapAlloc = regexp.MustCompile(`# HeapAlloc = (\d+)`)

func (n *node) footprint(ctx context.Context) (f footprint, err error) {
	m := loadtest.Scrape(ctx, n.url())
	if m == nil {
		return f, errors.New("the server did not give its metrics")
	}
	f = footprint{goroutines: m["go_goroutines"], descriptors: m["process_open_fds"], resident: m["process_resident_memory_bytes"], rooms: m["rowfall_rooms"]}
	f.heap, err = n.liveHeap(ctx)
	return f, err
}

// liveHeap takes the least of a few readings, since each also holds what has been
// made during and since its collection. A leak is in all of them.
func (n *node) liveHeap(ctx context.Context) (least float64, err error) {
	least = math.Inf(1)
	for range 8 {
		text, err := n.pprof(ctx, "heap?gc=1&debug=1")
		found := heapAlloc.FindSubmatch(text)
		if found == nil {
			return 0, errors.Join(errors.New("the server did not give its heap"), err)
		}
		bytes, _ := strconv.ParseFloat(string(found[1]), 64) // it is digits
		least = min(least, bytes)
	}
	return least, nil
}

func (f footprint) driftFrom(settled footprint) error {
	drift := func(what string, from, to float64) error {
		// A series that is missing gives no number, and so fails too.
		if change := to/from - 1; !(math.Abs(change) <= maxDrift) {
			return fmt.Errorf("%s changed by %+.1f%%", what, 100*change)
		}
		return nil
	}
	return errors.Join(
		drift("the live heap", settled.heap, f.heap),
		drift("the goroutines", settled.goroutines, f.goroutines),
		drift("the descriptors", settled.descriptors, f.descriptors),
	)
}
