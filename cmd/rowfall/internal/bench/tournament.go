//go:build linux

package main

import (
	"context"
	"fmt"
	"math/bits"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

const (
	// These are a tournament's defaults, which the duels beside it get too.
	cupSettings = `,"refereed":true,"pause_on_drop":true`

	// betweenRounds is ample for topping out, storing the results, and calling and seating everybody.
	betweenRounds = 10 * time.Second

	// A page waits for each answer, so a slow server is asked less, which would flatter it.
	leastPolls = 0.9 * float64(time.Second) / float64(loadtest.PollEvery)
)

// A cup is the size of a tournament, and of the same load without one.
type cup struct {
	entrants, watchers int
	stamina            time.Duration // as for [loadtest.Run]
}

func (c cup) rounds() time.Duration { return time.Duration(bits.Len(uint(c.entrants - 1))) }

func (c cup) measure(ctx context.Context, n *node) (*result, error) {
	return c.measureWithin(ctx, n, c.rounds()*(c.stamina*3/2+betweenRounds))
}

func (c cup) measureWithin(ctx context.Context, n *node, limit time.Duration) (*result, error) {
	run := &loadtest.Run{Players: c.entrants, Stamina: c.stamina, Duration: limit}
	t := loadtest.NewTournament(run, c.watchers, cupSettings)
	r, err := n.measure(ctx, run, t.Connect)
	if err != nil {
		return nil, err
	}
	r.tournament = t.Report(r.Seconds)
	switch {
	case len(r.Errors) > 0: // they say more
	case r.tournament.Played == 0:
		r.invalid = fmt.Sprint("the tournament did not end within ", limit)
	case r.tournament.Polls < leastPolls:
		r.invalid = fmt.Sprintf("the pages were starved, at %.2f answers a second", r.tournament.Polls)
	}
	return r, nil
}

// measureDuels has as many play the same short matches in ordinary rooms.
func (c cup) measureDuels(ctx context.Context, n *node) (*result, error) {
	run := &loadtest.Run{Players: c.entrants, Stamina: c.stamina, Duration: c.rounds() * c.stamina}
	return n.measure(ctx, run, func(ctx context.Context, run *loadtest.Run) ([]loadtest.Actor, error) {
		rooms, err := loadtest.MakeRooms(ctx, n.url(), c.entrants/2, 2, cupSettings)
		if err != nil {
			return nil, err
		}
		return loadtest.Plan{Rooms: rooms, Route: loadtest.Route{URL: n.url()}}.Connect(ctx, run)
	})
}
