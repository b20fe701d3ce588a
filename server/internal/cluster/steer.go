package cluster

import (
	"net/http"
	"strings"
)

// A balancer that sends steerHeader offers to repeat a request at the address in
// ownerHeader. That saves the hop, whatever the client.
const (
	steerHeader = "Rowfall-Steer"
	ownerHeader = "Rowfall-Owner"
)

// Steer answers a balancer with a node's address, if it has asked for that, and
// reports whether it did.
func (n *Node) Steer(w http.ResponseWriter, r *http.Request, node string) bool {
	if r.Header.Get(steerHeader) != "ask" || !n.Balancers.Sent(r) || WasPassedOn(r) || node == n.ID {
		return false
	}
	n.mu.Lock()
	p := n.peers[node]
	// A balancer would give up on a dead node, where this one waits for the takeover.
	steers := p != nil && !p.suspect() && p.url.Scheme == "http" && strings.Trim(p.url.Path, "/") == ""
	n.mu.Unlock()
	if steers {
		w.Header().Set(ownerHeader, p.address())
		w.WriteHeader(http.StatusMisdirectedRequest)
	}
	return steers
}
