package entrance

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/crowd"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A socket waits this long for a room that is between two nodes: longer than a
// takeover, and shorter than a browser waits for a connection.
const movePatience = 8 * time.Second

// theQueue names no room, and stands for the quick-match queue.
var theQueue = hub.RoomName{}

func roomOf(r *route.Request) hub.RoomName {
	return hub.RoomName{Code: r.PathValue("code"), WatchKey: r.PathValue("key")}
}

// A Locator passes a request on to the node that has its room, or the queue.
type Locator struct {
	Node     *cluster.Node // nil for a server on its own
	Hub      *hub.Hub
	Crowds   *crowd.Crowds
	Store    *store.Store
	Capacity Capacity
}

// PairsHere reports whether this node holds the quick-match queue.
func (l *Locator) PairsHere() bool { return l.Node == nil || l.Node.Pairer() == l.Node.ID }

// elsewhere reports whether another node may have a room, or the queue.
func (l *Locator) elsewhere(at hub.RoomName) bool {
	if at == theQueue {
		return !l.PairsHere()
	}
	return l.Node != nil && !l.Hub.Has(at)
}

// AtOwner serves a request about a room on the node that has it.
func (l *Locator) AtOwner(serve route.Handler) route.Handler {
	return func(w http.ResponseWriter, r *route.Request) error {
		if !l.elsewhere(roomOf(r)) {
			return serve(w, r)
		}
		owner, barred, err := l.locate(r)
		if err := cmp.Or(barred, err); err != nil {
			return err
		}
		hop := cluster.Hop{Node: owner}
		if r.Method == http.MethodPost {
			if hop.Body, err = r.ReadBody(); err != nil {
				return err
			}
		}
		return l.passOn(w, r, hop)
	}
}

// A course is where a socket goes.
type course int

const (
	stays    course = iota // this node serves it, or refuses it
	passedOn               // another node has it
	inACrowd               // it watches another node's room from here
)

// directSocket sends a socket to the node that has its room or the queue.
//
// It waits for a room that is moving. Refused, its players would back off, and
// come back seconds after the takeover.
func (l *Locator) directSocket(w http.ResponseWriter, r *route.Request) (course, error) {
	patience, cancel := context.WithTimeout(r.Context(), movePatience)
	defer cancel()
	r = &route.Request{Request: r.WithContext(patience), Caller: r.Caller}
	for l.elsewhere(roomOf(r)) {
		owner, barred, err := l.locate(r)
		switch {
		case err != nil:
		case barred != nil:
			err = l.passOn(w, r, cluster.Hop{Node: owner, Barred: barred})
		case l.crowded(r, owner):
			return inACrowd, nil
		case !l.Node.Steer(w, r.Request, owner):
			err = l.passOn(w, r, cluster.Hop{Node: owner})
		}
		switch {
		case err == nil:
			return passedOn, nil
		case barred != nil:
			// A neighbour's wrong guesses must not keep a player from their game, and
			// only the owner knows its members. All others meet the same refusal
			// after their join, there or here, whether or not the room exists.
			return stays, nil
		case patience.Err() != nil:
			return stays, cluster.ErrMoving
		case cluster.WasPassedOn(r.Request) && owner != l.Node.ID:
			return stays, err // it cannot take a second hop
		case !errors.Is(err, cluster.ErrMoving) || !l.Node.AwaitMove(patience, owner):
			return stays, err
		}
	}
	return stays, nil
}

// locate finds the node for a request, unless its caller is barred for too many
// wrong codes. They are judged here, as the owner only ever sees right ones.
func (l *Locator) locate(r *route.Request) (owner string, barred, err error) {
	if roomOf(r) == theQueue {
		return l.Node.Pairer(), nil, nil
	}
	owner, err = l.Node.Owner(r.Context(), roomOf(r))
	barred = l.Capacity.Limits.Judge(r.Caller.From, func() bool { return errors.Is(err, hub.ErrNoRoom) })
	return owner, barred, err
}

func (l *Locator) passOn(w http.ResponseWriter, r *route.Request, hop cluster.Hop) error {
	from, limits := r.Caller.From, l.Capacity.Limits
	if err := limits.Take(from, limit.Connections, 1); err != nil {
		return err
	}
	key := roomOf(r).WatchKey
	l.Crowds.Count(key, 1)
	hop.Client, hop.Barred = from, cmp.Or(hop.Barred, l.Capacity.full())
	hop.Done = func() {
		limits.Adjust(from, limit.Connections, -1)
		l.Crowds.Count(key, -1)
	}
	return l.Node.PassOn(w, r.Request, hop)
}

// goneMeanwhile explains a room that was here when its socket opened, and not at
// the join. In a cluster it may have moved, so the client should come back.
func (l *Locator) goneMeanwhile(err error) error {
	if l.Node != nil && errors.Is(err, hub.ErrNoRoom) {
		return cluster.ErrMoving
	}
	return err
}
