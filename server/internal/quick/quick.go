// Package quick pairs players of similar rating for rated duels.
package quick

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/socket"
)

const (
	// The range within which a rating is similar starts narrow, and has no
	// bound that matters after half a minute.
	startRange     = 100
	rangePerSecond = 50

	offerBotAfter = 15 * time.Second
	pairEvery     = time.Second
	firstTo       = 2
)

// Settings returns those of a quick match under a preset.
func Settings(preset string) (proto.Settings, error) {
	changes, _ := json.Marshal(map[string]any{"preset": preset, "first_to": firstTo}) // plain data
	settings, err := proto.ParseSettings(proto.DefaultSettings(), changes)
	if err != nil {
		return settings, fmt.Errorf("quick match's %w", err)
	}
	return settings, nil
}

// A Queue holds the players who are searching. The limits on connections bound
// it. It is safe for concurrent use.
type Queue struct {
	Hub      *hub.Hub
	Opener   hub.Opener
	Ratings  rating.Book
	Failures *route.Failures
	Settings proto.Settings // of its matches: see [Settings]
	// Here reports whether this node is the one that pairs.
	Here func() bool
	// Apart reports whether either player has blocked the other.
	Apart func(one, other string) bool

	mu      sync.Mutex
	waiting map[string]*Ticket // by player
}

// A Ticket is one player's place in the queue.
type Ticket struct {
	id, name string
	naming   func(wanted string) (string, error) // as a [hub.Visitor] has it
	rating   float64
	program  bool
	from     netip.Addr
	socket   *socket.Socket

	queue *Queue
	since time.Time
}

func (q *Queue) enter(t *Ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if older := q.waiting[t.id]; older != nil {
		older.socket.Close(proto.CloseReplaced, proto.Refuse(proto.CodeReplaced, "searching_elsewhere",
			"You are searching in another tab or on another device."))
	}
	if q.waiting == nil {
		q.waiting = map[string]*Ticket{}
	}
	t.queue, t.since = q, time.Now()
	q.waiting[t.id] = t
	t.report(len(q.waiting) - 1)
}

// Handle carries out a message from a searching player.
func (t *Ticket) Handle(msg any) error {
	switch msg := msg.(type) {
	case *proto.Leave:
		t.Disconnect()
		t.socket.Close(proto.CloseLeft, nil)
	case *proto.Ping:
		t.socket.Send(proto.Encode(&proto.Pong{ID: msg.ID}), false)
	default:
		return proto.Refuse(proto.CodeNotNow, "only_searching", "While searching you can only ping or leave.")
	}
	return nil
}

// SetPing does nothing: pairing goes by rating alone.
func (*Ticket) SetPing(time.Duration) {}

// Disconnect ends the search.
func (t *Ticket) Disconnect() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting[t.id] == t {
		delete(q.waiting, t.id)
	}
}

func (t *Ticket) reach() float64 {
	return startRange + rangePerSecond*math.Floor(time.Since(t.since).Seconds())
}

func (t *Ticket) report(others int) {
	waited := time.Since(t.since)
	s := &proto.Searching{Rating: int(math.Round(t.rating)), Range: int(t.reach()), Seconds: int(waited.Seconds()), Others: others}
	if waited >= offerBotAfter {
		s.BotLevel = botLevel(t.rating)
	}
	t.socket.Send(proto.Encode(s), false)
}

// botLevel suggests level 2 to a new player, and a level more for each 200 points.
func botLevel(points float64) int { return min(max(int(math.Round((points-1100)/200)), 1), 5) }

// Run pairs players until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	ticker := time.NewTicker(pairEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			for _, pair := range q.pair() {
				q.seat(ctx, pair)
			}
		case <-ctx.Done():
			return
		}
	}
}

// pair takes out those nearest by rating who may meet, and are within each other's range.
func (q *Queue) pair() (pairs [][2]*Ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var line []*Ticket
	for _, t := range q.waiting {
		line = append(line, t)
	}
	if len(line) > 0 && !q.Here() {
		for _, t := range line {
			t.socket.Close(proto.CloseRestart, nil) // they come back to the node that pairs now
		}
		return nil
	}
	slices.SortFunc(line, func(a, b *Ticket) int { return cmp.Or(cmp.Compare(a.rating, b.rating), a.since.Compare(b.since)) })
	for i, a := range line {
		for _, b := range line[i+1:] {
			if q.waiting[a.id] == nil || b.rating-a.rating > a.reach() {
				break
			}
			if q.waiting[b.id] != nil && b.rating-a.rating <= b.reach() && a.program == b.program && !q.Apart(a.id, b.id) {
				pairs = append(pairs, [2]*Ticket{a, b})
				delete(q.waiting, a.id)
				delete(q.waiting, b.id)
			}
		}
	}
	for _, t := range q.waiting {
		t.report(len(q.waiting) - 1)
	}
	return pairs
}

func (q *Queue) seat(ctx context.Context, pair [2]*Ticket) {
	order := hub.Order{Creator: pair[0].from}
	order.Rated = true
	order.Settings = q.Settings
	for seat, t := range pair {
		current, _ := t.naming(t.name) // they may have been renamed since
		order.Reserved = append(order.Reserved, proto.Reservation{Seat: seat, Name: cmp.Or(current, t.name)})
		order.Contestants = append(order.Contestants, t.id)
	}
	ctx, cancel := context.WithTimeout(ctx, route.StoreTimeout)
	defer cancel()
	var keys hub.Keys
	err := cmp.Or(q.checkFree(ctx, pair[0]), q.checkFree(ctx, pair[1]))
	if err == nil {
		keys, err = q.Opener.Create(ctx, order)
	}
	for seat, t := range pair {
		if err != nil {
			t.socket.Close(proto.CloseBusy, q.Failures.Explain(err))
			continue
		}
		t.send(&proto.Matched{Code: keys.Code, SeatKey: keys.Seats[seat]})
	}
}

// checkFree catches a player who searched again while their last pairing was being
// seated. Both are told to come back, and that one is then sent to their match.
func (q *Queue) checkFree(ctx context.Context, t *Ticket) error {
	code, err := q.Hub.RatedMatch(ctx, t.id)
	if code != "" {
		return proto.Refuse(proto.CodeUnavailable, "already_matched", "One of you already has a match. Searching again.")
	}
	return err
}

// send ends a search with its match.
func (t *Ticket) send(to *proto.Matched) {
	t.socket.Send(proto.Encode(to), false)
	t.socket.Close(proto.CloseLeft, nil)
}
