package hub

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/engine"
)

const (
	// Rooms are spread over lanes that tick at different moments of the same
	// sixtieth, so that their writes do not come in one burst. That costs far
	// fewer timers than one for each room.
	laneCount = 8

	// A lane that is late runs its missed ticks at once. One that is later than
	// this, as after the machine slept, drops them instead, so that no game is
	// lost while nobody could play.
	maxCatchUp = time.Second
)

// A lane is a list of rooms that tick together. The hub's lock guards changes,
// which replace the list, so ticking takes no lock.
type lane struct {
	rooms  atomic.Pointer[[]*Room]
	ticks  atomic.Int64 // that all its rooms have had, or are owed
	filled chan struct{}
}

func (l *lane) list() []*Room {
	if rooms := l.rooms.Load(); rooms != nil {
		return *rooms
	}
	return nil
}

func (l *lane) add(r *Room) {
	l.rooms.Store(new(append(slices.Clone(l.list()), r)))
	select {
	case l.filled <- struct{}{}:
	default:
	}
}

func (l *lane) remove(r *Room) {
	l.rooms.Store(new(slices.DeleteFunc(slices.Clone(l.list()), func(other *Room) bool { return other == r })))
}

func (l *lane) tick() {
	tick := l.ticks.Load() + 1
	for _, r := range l.list() {
		r.tickTo(tick)
	}
	l.ticks.Store(tick)
}

func (h *Hub) schedule(ctx context.Context, running *sync.WaitGroup) {
	start := time.Now()
	for i := range h.lanes {
		clock := metronome{start: start.Add(time.Duration(i) * time.Second / (engine.TickRate * laneCount))}
		running.Go(func() { h.runLane(ctx, &h.lanes[i], clock) })
	}
}

func (h *Hub) runLane(ctx context.Context, l *lane, clock metronome) {
	for ctx.Err() == nil {
		if len(l.list()) == 0 {
			select {
			case <-l.filled:
				clock.skipToNow()
			case <-ctx.Done():
			}
			continue
		}
		due := clock.next()
		time.Sleep(time.Until(due))
		l.tick()
		lag := time.Since(due) // that of the lane's last room
		h.metrics.TickLag.Observe(lag.Seconds())
		if lag > maxCatchUp {
			h.stalls.Add(1)
			h.logStall.Do(func() { h.log.Warn("the server stalled, and skipped ticks", "stall", lag) })
			clock.skipToNow()
		}
	}
}

// A metronome counts ticks from a fixed start, so that no error adds up.
type metronome struct {
	start time.Time
	ticks time.Duration // since start, within its second
}

func (m *metronome) next() time.Time {
	if m.ticks++; m.ticks == engine.TickRate {
		m.start, m.ticks = m.start.Add(time.Second), 0
	}
	return m.start.Add(m.ticks * time.Second / engine.TickRate)
}

func (m *metronome) skipToNow() {
	m.start = m.start.Add(time.Since(m.start).Truncate(time.Second))
	m.ticks = time.Since(m.start) * engine.TickRate / time.Second % engine.TickRate
}
