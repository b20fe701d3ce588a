//go:build linux

package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

// nginx costs as much as the load test, and the two share a core.
const balancedPlayers = 1000

// postgres removes itself when this process ends.
var postgres = sync.OnceValues(pgtest.Create)

// A cluster is nodes on a database of their own.
type cluster struct {
	rig   *rig
	flags []string
	nodes []*node
}

func (r *rig) startCluster(ctx context.Context, size int, flags ...string) (*cluster, error) {
	server, err := postgres()
	if err != nil {
		return nil, err
	}
	database, err := server.CreateDatabase()
	if err != nil {
		return nil, err
	}
	c := &cluster{rig: r, flags: slices.Concat(flags, []string{"--database-url", database})}
	return c, c.grow(ctx, size)
}

// grow returns once there are so many nodes, and each knows of all.
func (c *cluster) grow(ctx context.Context, size int) error {
	for len(c.nodes) < size {
		n, err := c.rig.startNode(ctx, c.flags...)
		if err != nil {
			return err
		}
		c.nodes = append(c.nodes, n)
	}
	return await(ctx, "the nodes know each other", 100*time.Millisecond, func() bool {
		return !slices.ContainsFunc(c.nodes, func(n *node) bool { return n.metric(ctx, "rowfall_cluster_nodes") != float64(size) })
	})
}

// others returns the URLs of all nodes but the first.
func (c *cluster) others() (urls []string) {
	for _, n := range c.nodes[1:] {
		urls = append(urls, n.url())
	}
	return urls
}

// startLopsided returns a cluster whose first node owns all the rooms, which are duels.
// They are made before the others start, since a new room goes to the least loaded node.
func (r *rig) startLopsided(ctx context.Context, size, rooms int, settings string) (*cluster, []proto.CreatedRoom, error) {
	c, err := r.startCluster(ctx, 1)
	if err != nil {
		return nil, nil, err
	}
	made, err := loadtest.MakeRooms(ctx, c.nodes[0].url(), rooms, 2, settings)
	if err != nil {
		return nil, nil, err
	}
	return c, made, c.grow(ctx, size)
}

// behindNginx measures all the nodes together.
func behindNginx(size int) measurement {
	return func(ctx context.Context, r *rig) (*result, error) {
		c, err := r.startCluster(ctx, size, "--trusted-proxies", "127.0.0.1", "--steer")
		if err != nil {
			return nil, err
		}
		front, err := r.startNginx(ctx, c.nodes)
		if err != nil {
			return nil, err
		}
		load := loadtest.Command{URL: front.url(), Players: balancedPlayers, RoomSize: 2}
		return c.nodes[0].measure(ctx, &loadtest.Run{Players: load.Players, Duration: cpuWindow(), Others: c.others()}, load.Connect)
	}
}

// hop measures a node that owns no room, and passes on every socket.
func hop(ctx context.Context, r *rig) (*result, error) {
	c, rooms, err := r.startLopsided(ctx, 2, fewPlayers/2, "")
	if err != nil {
		return nil, err
	}
	passer := c.nodes[1]
	plan := loadtest.Plan{Rooms: rooms, Route: loadtest.Route{URL: passer.url()}}
	return passer.measure(ctx, &loadtest.Run{Players: fewPlayers, Duration: cpuWindow()}, plan.Connect)
}

// crowdInCluster measures the owner of one duel, whose spectators are its own or the two other nodes'.
func crowdInCluster(spectators int, elsewhere bool) measurement {
	return func(ctx context.Context, r *rig) (*result, error) {
		c, rooms, err := r.startLopsided(ctx, 3, 1, "")
		if err != nil {
			return nil, err
		}
		owner := c.nodes[0]
		plan := loadtest.Plan{Rooms: rooms, Route: loadtest.Route{URL: owner.url()}}
		if elsewhere {
			plan.WatchVia = c.others()
		}
		return owner.measure(ctx, &loadtest.Run{Players: 2, Spectators: spectators, Duration: cpuWindow()}, plan.Connect)
	}
}
