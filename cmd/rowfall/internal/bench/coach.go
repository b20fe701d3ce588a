//go:build linux

package main

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

// The coach holds 64 games. A few finish between two tries to add one.
const nearlyFull = 56

// A lesson is duels on a server that has games for the coach to grade.
type lesson struct {
	players  int
	stocking time.Duration // for how long those games are played first
	duration time.Duration
}

// stock has the players lose quick rounds, and returns the routes of their analyses.
// They are careless games, which cost the coach the most.
func (l lesson) stock(ctx context.Context, n *node) (routes []string, err error) {
	var mu sync.Mutex
	run := &loadtest.Run{URL: n.url(), Players: l.players, Stamina: time.Second, Duration: l.stocking, Finished: func(round uuid.UUID) {
		mu.Lock()
		defer mu.Unlock()
		for seat := range 2 {
			routes = append(routes, fmt.Sprint(n.url(), "/api/v1/rounds/", round, "/analysis?seat=", seat))
		}
	}}
	_, err = run.Measure(ctx, (&loadtest.Command{URL: n.url(), Players: l.players, RoomSize: 2}).Connect)
	return routes, err
}

// measure runs the duels, with the coach's queue kept full or left empty.
func (l lesson) measure(full bool) func(context.Context, *node) (*result, error) {
	return func(ctx context.Context, n *node) (*result, error) {
		routes, err := l.stock(ctx, n)
		if err != nil {
			return nil, err
		}
		asked, least := 0, math.Inf(1)
		run := &loadtest.Run{Players: l.players, Duration: l.duration}
		r, err := n.measure(ctx, run, func(ctx context.Context, run *loadtest.Run) ([]loadtest.Actor, error) {
			if full {
				run.Clients.Go(func() { asked = keepAsking(ctx, routes) })
			}
			run.Clients.Go(func() {
				for sleep(ctx, 4*time.Second) {
					if waiting := n.metric(ctx, "rowfall_analyses_waiting"); ctx.Err() == nil {
						least = min(least, waiting)
					}
				}
			})
			return (&loadtest.Command{URL: n.url(), Players: l.players, RoomSize: 2}).Connect(ctx, run)
		})
		if err != nil {
			return nil, err
		}
		if r.analyses = asked; full && (asked == len(routes) || least < nearlyFull) {
			r.invalid = fmt.Sprintf("the coach's queue fell to %.0f, with %d of %d games asked for", least, asked, len(routes))
		}
		return r, nil
	}
}

// keepAsking asks for each route until the coach takes it, and returns how many it took.
func keepAsking(ctx context.Context, routes []string) (taken int) {
	for taken < len(routes) {
		if _, err := fetch(ctx, http.MethodGet, routes[taken], ""); err == nil {
			taken++
		} else if !sleep(ctx, 50*time.Millisecond) {
			break
		}
	}
	return taken
}
