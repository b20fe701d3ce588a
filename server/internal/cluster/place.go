package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
)

// OrderPath is where a node takes the others' orders for rooms.
const OrderPath = "/cluster/rooms"

// The loads of a node that takes no rooms from the others.
const (
	Full = -1
	// untold is that of the first release, which knows neither orders nor delegates.
	untold = -2
)

var (
	errDeclined   = errors.New("the node has not opened the room")
	errUnanswered = proto.Refuse(proto.CodeUnavailable, "node_silent", "The server that was to open the room did not answer. Try again in a moment.")
)

// Create is [hub.Hub.Create] on the least loaded node.
func (n *Node) Create(ctx context.Context, o hub.Order) (hub.Keys, error) {
	if p := n.lighter(); p != nil {
		if keys, err := n.order(ctx, p, o); !errors.Is(err, errDeclined) {
			return keys, err
		}
	}
	return n.Hub.Create(ctx, o)
}

// lighter returns the least loaded of the other nodes, if this one is more so.
func (n *Node) lighter() (least *peer) {
	load := n.Load()
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, p := range n.peers {
		if id != n.ID && p.load >= 0 && !p.suspect() && (load == Full || p.load < load) {
			least, load = p, p.load
		}
	}
	if least != nil {
		least.load++ // or it would get every room until its next beat
	}
	return least
}

// order returns errDeclined only if it is sure that there is no room: a second one
// would give the players of a quick match two matches.
func (n *Node) order(ctx context.Context, p *peer, o hub.Order) (keys hub.Keys, err error) {
	body, _ := json.Marshal(o) // plain data
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.url.JoinPath(OrderPath).String(), bytes.NewReader(body))
	if err != nil {
		return keys, errDeclined
	}
	req.Header = n.ownHeader()
	resp, err := calls.RoundTrip(req)
	if err != nil {
		n.unreached(ctx, p, err)
		if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
			return keys, errDeclined
		}
		return keys, errUnanswered
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		return keys, errDeclined
	}
	if json.NewDecoder(resp.Body).Decode(&keys) != nil {
		return keys, errUnanswered
	}
	return keys, nil
}

// Orders opens rooms for the other nodes.
type Orders struct {
	Hub     *hub.Hub
	Serving func() error // why this node opens no more
}

// Take opens a room, and answers with its keys.
func (s *Orders) Take(r *route.Request) (hub.Keys, error) {
	if err := s.Serving(); err != nil {
		return hub.Keys{}, err
	}
	var o hub.Order
	body := json.NewDecoder(r.Body)
	body.DisallowUnknownFields() // a newer node keeps a room whose settings this one lacks
	if err := body.Decode(&o); err != nil {
		return hub.Keys{}, proto.Refuse(proto.CodeBadMessage, "bad_order", "That is no order for a room: {cause}", "cause", err.Error())
	}
	return s.Hub.Create(r.Context(), o)
}
