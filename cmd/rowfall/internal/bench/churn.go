//go:build linux

package main

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/proto"
)

const (
	crowdedRooms    = 3
	crowdedWatchers = 120

	// Each of these times is drawn from half to one and a half times itself.
	roomLife    = 2 * time.Minute // a round or two
	watcherStay = 20 * time.Second
	dropEvery   = 40 * time.Second // in each room
)

// A churn keeps the numbers of rooms, players and spectators steady while each of them comes and goes.
type churn struct {
	url, adminToken string
	run             *loadtest.Run

	closed, dropped, visits atomic.Int64
}

// A place is held by one duel after another.
type place struct {
	watchers int
	json     bool
	actors   atomic.Pointer[[]loadtest.Actor]
}

func about(d time.Duration) time.Duration { return d/2 + rand.N(d) }

func (c *churn) connect(ctx context.Context, run *loadtest.Run) (actors []loadtest.Actor, err error) {
	c.run = run
	for i := range run.Players / 2 {
		p := &place{json: i%20 == 0}
		switch {
		case i < crowdedRooms:
			p.watchers = crowdedWatchers
		case i%5 == 0:
			p.watchers = 2
		}
		for seat := range 2 {
			actors = append(actors, func(now time.Time) {
				if seated := p.actors.Load(); seated != nil {
					(*seated)[seat](now)
				}
			})
		}
		run.Clients.Go(func() { c.keep(ctx, p) })
		sleep(ctx, 10*time.Millisecond)
	}
	return actors, nil
}

func (c *churn) keep(ctx context.Context, p *place) {
	// The first room's life is cut short, so that rooms are of every age from the start.
	for life := rand.N(about(roomLife)); ctx.Err() == nil; life = about(roomLife) {
		if err := c.host(ctx, p, life); err != nil {
			c.run.Fail(ctx, err.Error())
			sleep(ctx, time.Second)
		}
	}
}

// host sees one room through its life.
func (c *churn) host(ctx context.Context, p *place, life time.Duration) error {
	rooms, err := loadtest.MakeRooms(ctx, c.url, 1, 2, "")
	if err != nil {
		return err
	}
	if err := c.play(ctx, p, rooms[0], life); err != nil {
		return err
	}
	c.closed.Add(1)
	// A few are left for the server to find empty.
	if rand.N(20) > 0 {
		_, err = fetch(ctx, http.MethodDelete, c.url+"/api/v1/admin/rooms/"+rooms[0].Code, c.adminToken)
	}
	return err
}

func (c *churn) play(ctx context.Context, p *place, room proto.CreatedRoom, life time.Duration) error {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	table, err := c.run.Seat(ctx, room, 2, loadtest.Route{URL: c.url, JSON: p.json}, c.url)
	if err != nil {
		return err
	}
	defer time.AfterFunc(life, leave).Stop()
	p.actors.Store(new(table.Actors()))
	for range p.watchers {
		c.run.Clients.Go(func() {
			for ctx.Err() == nil {
				c.visit(ctx, table)
			}
		})
	}
	for sleep(ctx, about(dropEvery)) {
		table.Drop(rand.N(2))
		c.dropped.Add(1)
	}
	return nil
}

func (c *churn) visit(ctx context.Context, table *loadtest.Table) {
	ctx, leave := context.WithTimeout(ctx, about(watcherStay))
	defer leave()
	s := loadtest.Spectator{Route: loadtest.Route{URL: c.url, JSON: rand.N(5) == 0}, ByCode: rand.N(5) == 0}
	if err := table.Watch(ctx, s); err != nil {
		c.run.Fail(ctx, err.Error())
	}
	c.visits.Add(1)
	<-ctx.Done()
}
