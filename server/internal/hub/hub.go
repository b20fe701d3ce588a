// Package hub runs a server's rooms: it ticks them, ties them to their sockets,
// checks their secrets and thinks for their bots.
package hub

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// A Hub holds every room. It is safe for concurrent use.
//
// A room's lock may be held while taking the hub's, and never the other way.
type Hub struct {
	log     *slog.Logger
	metrics *metrics.Metrics
	limits  *limit.Table

	lanes    [laneCount]lane
	turns    chan botTurn
	lastConn atomic.Uint64

	mu      sync.Mutex
	byCode  map[string]*Room
	byWatch map[secret.Digest]*Room // by digest, so that a lookup's time tells nothing of a key
}

// New returns a hub without rooms. They stand still until Run.
func New(log *slog.Logger, m *metrics.Metrics, limits *limit.Table) *Hub {
	h := &Hub{
		log: log, metrics: m, limits: limits,
		turns:  make(chan botTurn, maxWaitingTurns),
		byCode: map[string]*Room{}, byWatch: map[secret.Digest]*Room{},
	}
	for i := range h.lanes {
		h.lanes[i].filled = make(chan struct{}, 1)
	}
	m.Register(census{h})
	return h
}

// Run ticks the rooms until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var running sync.WaitGroup
	h.schedule(ctx, &running)
	h.think(ctx, &running)
	running.Wait()
}

// Keys are the secrets of a new room. Only digests of the host's and the seats'
// are kept.
type Keys struct {
	Code, Host, Watch string
	Seats             []string
}

// Create opens a room, and charges it to the creator's address.
func (h *Hub) Create(c room.Config, password string, creator netip.Addr) (Keys, error) {
	if err := h.limits.Take(creator, limit.Rooms, 1); err != nil {
		return Keys{}, err
	}
	keys := Keys{Host: secret.NewKey(), Watch: secret.NewKey()}
	locks := locks{Host: secret.DigestOf(keys.Host), Watch: keys.Watch, Password: secret.HashPassword(password)}
	for range c.Reserved {
		key := secret.NewKey()
		keys.Seats, locks.Seats = append(keys.Seats, key), append(locks.Seats, secret.DigestOf(key))
	}
	c.Password, c.WatchKey = locks.Password != nil, keys.Watch
	r := newRoom(h, room.New(c), locks, creator)

	r.mu.Lock()
	defer r.mu.Unlock()
	h.add(r)
	keys.Code = r.code
	r.log().Info("room opened", "mode", c.Settings.Mode, "seats", c.Settings.Seats, "public", c.Public)
	return keys, nil
}

// add gives r a code that is free, and a place on the emptiest lane.
func (h *Hub) add(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for r.code == "" || h.byCode[r.code] != nil {
		r.code = secret.NewCode()
	}
	h.byCode[r.code], h.byWatch[secret.DigestOf(r.locks.Watch)] = r, r
	r.lane = &h.lanes[0]
	for i := range h.lanes {
		if len(h.lanes[i].list()) < len(r.lane.list()) {
			r.lane = &h.lanes[i]
		}
	}
	r.lane.add(r)
}

func (h *Hub) remove(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byCode, r.code)
	delete(h.byWatch, secret.DigestOf(r.locks.Watch))
	r.lane.remove(r)
}

func (h *Hub) rekey(r *Room, watchKey string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byWatch, secret.DigestOf(r.locks.Watch))
	r.locks.Watch, h.byWatch[secret.DigestOf(watchKey)] = watchKey, r
}

// A Door names a room, by its code as typed or else by its watch key.
type Door struct{ Code, WatchKey string }

func (h *Hub) find(d Door) *Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if d.WatchKey != "" {
		return h.byWatch[secret.DigestOf(d.WatchKey)]
	}
	return h.byCode[secret.ReadCode(d.Code)]
}

func (h *Hub) rooms() []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.byCode))
}

const maxListed = 100

// Public lists the public rooms: those with a free seat first, then the fuller.
func (h *Hub) Public() []proto.Listing {
	list := []proto.Listing{}
	for _, r := range h.rooms() {
		if !r.listed.Load() {
			continue
		}
		r.do(func(*room.Output) {
			if l, listed := r.state.Listing(); listed {
				l.Code = r.code
				list = append(list, l)
			}
		})
	}
	free := func(l proto.Listing) int { return min(l.Seats-l.Players, 1) }
	slices.SortFunc(list, func(a, b proto.Listing) int {
		return cmp.Or(free(b)-free(a), b.Players-a.Players, cmp.Compare(a.Code, b.Code))
	})
	return list[:min(len(list), maxListed)]
}

// Match returns a room's match to the holder of its host key.
func (h *Hub) Match(code, hostKey string, from netip.Addr) (match proto.Match, err error) {
	err = h.guess(from, func() error {
		r, err := h.find(Door{Code: code}), error(errNoRoom)
		if r != nil {
			r.do(func(*room.Output) {
				if err = errHostKey; r.locks.Host.Matches(hostKey) {
					match, err = r.state.Match(), nil
					match.Code = r.code
				}
			})
		}
		return err
	})
	return match, err
}
