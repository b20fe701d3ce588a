// Package cluster makes nodes that share a PostgreSQL act as one server.
//
// The database is the only coordinator. Each node holds a lease, and adopts the
// rooms of nodes whose lease has run out. Any node takes any request, and steers
// it or passes it on to the room's owner. A new room goes to the least loaded.
package cluster

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	lease       = 5 * time.Second
	beatEvery   = 500 * time.Millisecond
	beatTimeout = 2 * time.Second
)

// A Node is this process's part in a cluster.
type Node struct {
	ID      string
	URL     string // by which the other nodes reach it
	Store   *store.Store
	Hub     *hub.Hub
	Log     *slog.Logger
	Metrics *metrics.Metrics

	Load      func() int  // how busy it is, from 0, or Full
	Balancers network.Set // those that it may steer

	secret       string            // by which nodes know each other
	turnstile    network.Turnstile // for those who have awaited a move
	directory    directory
	outage       outage.Watch
	logUnreached rate.Sometimes // all the clients of a node that died come back at once

	mu    sync.Mutex
	peers map[string]*peer // the nodes whose lease holds, this one too
	hops  sync.WaitGroup   // grows only under mu, and while there are peers
	// beatOver is closed when the rooms that could be adopted have been. It is nil after Run.
	beatOver chan struct{}

	// These belong to the goroutine that beats.
	lastBeat    time.Time
	steadySince time.Time // since when no beat has failed or come late
	unsure      bool      // whether its rooms are still its own
}

// Enter takes a lease.
func (n *Node) Enter(ctx context.Context) (err error) {
	n.logUnreached.Interval = time.Second
	n.endBeat(make(chan struct{}))
	n.outage = outage.Watch{
		Log: n.Log, Level: slog.LevelError,
		Down: "the database cannot be reached; running matches go on", Up: "the database can be reached again",
	}
	if n.secret, err = n.Store.Secret(ctx, "node", secret.NewToken()); err == nil {
		err = n.renew(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot join the cluster: %w", err)
	}
	n.Log.Info("joined the cluster", "node", n.ID, "url", n.URL)
	return nil
}

// Run keeps the lease and adopts rooms until ctx ends. Then it closes the sockets
// that pass through this node.
func (n *Node) Run(ctx context.Context) {
	defer n.dropPeersBut(nil)
	defer n.endBeat(nil)
	ticker := time.NewTicker(beatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-time.After(n.untilALeaseEnds()):
		case <-ctx.Done():
			return
		}
		more, err := n.beat(ctx)
		for more && ctx.Err() == nil { // a batch a beat would leave a full node's rooms waiting
			more, err = n.beat(ctx)
		}
		if ctx.Err() == nil {
			n.outage.Note(err)
		}
		if err != nil {
			n.unsure = true
			n.Metrics.Nodes.Set(0)
		}
		n.endBeat(make(chan struct{}))
	}
}

// Wait returns once nothing passes through this node. Call it after Run has returned.
func (n *Node) Wait() { n.hops.Wait() }

// Trouble returns why the last beat failed, or nil.
func (n *Node) Trouble() error { return n.outage.Cause() }

// beat is not cut short by a shutdown: rooms that were adopted unknowingly would
// be stuck until this node's lease ran out.
func (n *Node) beat(ctx context.Context) (moreRooms bool, err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), beatTimeout)
	defer cancel()
	if err := n.renew(ctx); err != nil {
		return false, err
	}
	if n.unsure {
		if err := n.Hub.Recheck(ctx); err != nil {
			return false, err
		}
		n.unsure = false
	}
	return n.Hub.Adopt(ctx, n.steady())
}

func (n *Node) renew(ctx context.Context) error {
	asked := time.Now()
	live, err := n.Store.Renew(ctx, n.ID, store.Node{URL: n.URL, Load: n.Load(), Lease: lease})
	if err != nil {
		return err
	}
	if n.unsure || time.Since(n.lastBeat) >= lease-beatTimeout {
		n.steadySince, n.unsure = time.Now(), true
	}
	n.lastBeat = asked
	if n.addPeers(live); n.steady() {
		n.dropPeersBut(live)
	}
	return nil
}

// steady reports whether a lease that has run out means a node that has gone.
// After an outage they all have, and the others get a lease's time to renew.
func (n *Node) steady() bool { return time.Since(n.steadySince) >= lease }
