// Package hub runs a server's rooms: it ticks them, ties them to their sockets,
// checks their secrets and thinks for their bots.
package hub

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/server/internal/ledger"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/socket"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A Hub holds every room. It is safe for concurrent use.
//
// A room's lock may be held while taking the hub's, and never the other way.
type Hub struct {
	log     *slog.Logger
	metrics *metrics.Metrics
	limits  *limit.Table
	ledger  *ledger.Ledger
	pacer   *socket.Pacer
	keeper  keeper

	lanes    [laneCount]lane
	turns    chan botTurn
	stalls   atomic.Int64   // how often a lane has skipped ticks
	logStall rate.Sometimes // every lane meets the same one
	lastConn atomic.Uint64

	mu       sync.Mutex
	byCode   map[string]*Room
	byWatch  map[secret.Digest]*Room // by digest, so that a lookup's time tells nothing of a key
	fixtures []*Room                 // those of tournaments
	deleted  []string                // the players who have deleted their data lately
}

// Config is what a hub works with.
type Config struct {
	Node    string // this process, as the owner of rooms
	DataDir string // for the note of results that wait for the store
	Store   *store.Store
	Limits  *limit.Table
	Ledger  *ledger.Ledger
	Pacer   *socket.Pacer
	// InCrowds counts the spectators whom no room here knows, for the metrics.
	InCrowds func() int
	Log      *slog.Logger
	Metrics  *metrics.Metrics
}

// New returns a hub without rooms. They stand still until Run.
func New(c Config) *Hub {
	h := &Hub{
		log: c.Log, metrics: c.Metrics, limits: c.Limits, ledger: c.Ledger, pacer: c.Pacer,
		turns:  make(chan botTurn, maxWaitingTurns),
		byCode: map[string]*Room{}, byWatch: map[secret.Digest]*Room{},
	}
	h.logStall.Interval = 10 * time.Second
	for i := range h.lanes {
		h.lanes[i].filled = make(chan struct{}, 1)
	}
	h.keeper = keeper{
		hub: h, store: c.Store, node: c.Node, wake: make(chan struct{}, 1), backlog: backlog{metrics: c.Metrics},
		urgent: map[*Room]struct{}{}, closed: map[*Room]struct{}{}, unwritten: map[*Room]*results{},
		note: readLossNote(c.DataDir, c.Log),
		outage: outage.Watch{
			Log: c.Log, Level: slog.LevelError,
			Down: "the database cannot be written to; play goes on, and results wait for it", Up: "the database can be written to again",
		},
	}
	c.Metrics.Register(census{h, c.InCrowds})
	return h
}

// Run ticks and saves the rooms until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var running sync.WaitGroup
	h.schedule(ctx, &running)
	h.think(ctx, &running)
	h.keeper.run(ctx)
	running.Wait()
}

// Trouble returns why the last save failed, or nil.
func (h *Hub) Trouble() error { return h.keeper.outage.Cause() }

// Behind reports whether players may have been told of a result that is not stored.
func (h *Hub) Behind() bool { return h.keeper.backlog.stuck() }

// add gives r a place on the emptiest lane, unless its code is taken.
func (h *Hub) add(r *Room) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byCode[r.code] != nil {
		return false
	}
	h.byCode[r.code], h.byWatch[secret.DigestOf(r.locks.Watch)] = r, r
	if r.hasFixture() {
		h.fixtures = append(h.fixtures, r)
	}
	r.lane = &h.lanes[0]
	for i := range h.lanes {
		if len(h.lanes[i].list()) < len(r.lane.list()) {
			r.lane = &h.lanes[i]
		}
	}
	r.ticked = r.lane.ticks.Load()
	r.lane.add(r)
	return true
}

func (h *Hub) remove(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byCode, r.code)
	delete(h.byWatch, secret.DigestOf(r.locks.Watch))
	if i := slices.Index(h.fixtures, r); i >= 0 {
		h.fixtures = slices.Delete(h.fixtures, i, i+1)
	}
	r.lane.remove(r)
}

func (h *Hub) rekey(r *Room, watchKey string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byWatch, secret.DigestOf(r.locks.Watch))
	r.locks.Watch, h.byWatch[secret.DigestOf(watchKey)] = watchKey, r
}

// A RoomName is a room's code as typed, or else its watch key or its strangers' key.
type RoomName struct{ Code, WatchKey string }

// Stored returns the name as the store knows it.
func (name RoomName) Stored() store.RoomName {
	if name.WatchKey != "" {
		return store.RoomName{Watch: name.watched().String()}
	}
	return store.RoomName{Code: secret.ReadCode(name.Code)}
}

// Has reports whether the room is on this node.
func (h *Hub) Has(name RoomName) bool { return h.find(name) != nil }

func (h *Hub) find(name RoomName) *Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if name.WatchKey != "" {
		return h.byWatch[name.watched()]
	}
	return h.byCode[secret.ReadCode(name.Code)]
}

func (h *Hub) rooms() []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.byCode))
}
