package presence

import (
	"net/netip"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/limit"
)

// A beat is a caller, with the address that never leaves this node.
type beat struct {
	caller
	from netip.Addr
}

// beats holds each player's latest heartbeat on this node.
type beats struct {
	mu   sync.Mutex
	byID map[string]beat
	held map[netip.Prefix]int
}

// note leaves out a beat that is past a limit.
func (bs *beats) note(b beat, exempt bool) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	bs.drop(b.ID)
	if key := limit.Key(b.from); len(bs.byID) < maxBeats && (exempt || bs.held[key] < maxPerAddress) {
		bs.byID[b.ID] = b
		bs.held[key]++
	}
}

func (bs *beats) forget(id string) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	bs.drop(id)
}

// drop is called with the lock held.
func (bs *beats) drop(id string) {
	b, known := bs.byID[id]
	if !known {
		return
	}
	delete(bs.byID, id)
	key := limit.Key(b.from)
	bs.held[key]--
	if bs.held[key] == 0 {
		delete(bs.held, key)
	}
}

// live returns those that still count, and drops the rest.
func (bs *beats) live() []beat {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	live, oldest := make([]beat, 0, len(bs.byID)), time.Now().Add(-beatLife).UnixMilli()
	for id, b := range bs.byID {
		if b.At < oldest {
			bs.drop(id)
		} else {
			live = append(live, b)
		}
	}
	return live
}
