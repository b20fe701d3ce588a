package cluster

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/rowfall/rowfall/server/internal/store"
)

// A node that has missed three beats may be dead, though its lease still holds.
const suspectAfter = 3 * beatEvery

// A peer's context ends with its lease, and takes the sockets that were passed
// on to it along.
type peer struct {
	url    *url.URL
	ctx    context.Context
	cancel context.CancelFunc

	// The node's lock guards these.
	load      int // with the rooms that it has been given since its last beat
	renewedAt time.Time
}

func (p *peer) suspect() bool { return time.Since(p.renewedAt) >= suspectAfter }

func (n *Node) addPeers(live map[string]store.Node) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.peers == nil {
		n.peers = map[string]*peer{}
	}
	for id, row := range live {
		p := n.peers[id]
		if p == nil {
			u, err := url.Parse(row.URL)
			if err != nil {
				continue
			}
			p = &peer{url: u}
			p.ctx, p.cancel = context.WithCancel(context.Background())
			n.peers[id] = p
		}
		p.load, p.renewedAt = row.Load, time.Now().Add(row.Lease-lease)
	}
	n.Metrics.Nodes.Set(float64(len(live)))
}

func (n *Node) dropPeersBut(live map[string]store.Node) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, p := range n.peers {
		if _, ok := live[id]; !ok {
			p.cancel()
			delete(n.peers, id)
		}
	}
}

// untilALeaseEnds lets a takeover begin at once, and not at the next beat.
func (n *Node) untilALeaseEnds() time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	soonest := lease
	for _, p := range n.peers {
		if left := lease - time.Since(p.renewedAt); left > 0 {
			soonest = min(soonest, left+time.Millisecond) // the database's clock counts in those
		}
	}
	return soonest
}

// Pairer returns the node that holds the quick-match queue: the first by id.
func (n *Node) Pairer() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Min(slices.AppendSeq([]string{n.ID}, maps.Keys(n.peers)))
}

// TakesDelegates reports whether a crowd can follow a room that another node has.
func (n *Node) TakesDelegates(node string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	p := n.peers[node]
	return p != nil && node != n.ID && !p.suspect() && p.load != untold
}

// AwaitMove waits until it is worth looking again for a room that could not be
// reached at a node: after a beat, and if that node is suspect, after its lease.
// It returns false if ctx ends first, or this node is stopping.
func (n *Node) AwaitMove(ctx context.Context, from string) bool {
	for waited := false; ; waited = true {
		n.mu.Lock()
		beatOver, p := n.beatOver, n.peers[from]
		settled := p == nil || !p.suspect()
		n.mu.Unlock()
		if beatOver == nil {
			return false
		}
		if waited && settled {
			n.turnstile.Pass()
			return true
		}
		select {
		case <-beatOver:
		case <-ctx.Done():
			return false
		}
	}
}

// endBeat wakes those who await a move. After the last beat, next is nil.
func (n *Node) endBeat(next chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.beatOver != nil {
		close(n.beatOver)
	}
	n.beatOver = next
}
