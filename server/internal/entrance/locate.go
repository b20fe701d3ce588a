package entrance

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

// theQueue names no room, and stands for the quick-match queue.
var theQueue = hub.RoomName{}

func roomOf(r *route.Request) hub.RoomName {
	return hub.RoomName{Code: r.PathValue("code"), WatchKey: r.PathValue("key")}
}

// A Locator passes a request on to the node that has its room, or the queue.
type Locator struct {
	Node     *cluster.Node // nil for a server on its own
	Hub      *hub.Hub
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
		return l.passOn(w, r, owner, nil)
	}
}

// passSocketOn hands a socket to the node that has its room or the queue. If it
// neither did so nor returns an error, the socket is this node's to serve.
func (l *Locator) passSocketOn(w http.ResponseWriter, r *route.Request) (done bool, err error) {
	at := roomOf(r)
	if !l.elsewhere(at) {
		return false, nil
	}
	if at == theQueue {
		err = l.passOn(w, r, l.Node.Pairer(), nil)
		return err == nil, err
	}
	owner, barred, err := l.locate(r)
	if barred != nil {
		// A neighbour's wrong guesses must not keep a player from their game, and
		// only the owner knows its members. All others meet the same refusal
		// after their join, there or here, whether or not the room exists.
		if err != nil || l.passOn(w, r, owner, barred) != nil {
			return false, nil //nolint:nilerr // it would tell that the code is right
		}
		return true, nil
	}
	if err == nil {
		err = l.passOn(w, r, owner, nil)
	}
	return err == nil, err
}

// locate finds the node for a request, unless its caller is barred for too many
// wrong codes. They are judged here, as the owner only ever sees right ones.
func (l *Locator) locate(r *route.Request) (owner string, barred, err error) {
	owner, err = l.ownerOf(r.Context(), roomOf(r))
	barred = l.Capacity.Limits.Judge(r.Caller.From, func() bool { return errors.Is(err, hub.ErrNoRoom) })
	return owner, barred, err
}

func (l *Locator) passOn(w http.ResponseWriter, r *route.Request, owner string, barred error) error {
	from, limits := r.Caller.From, l.Capacity.Limits
	if err := limits.Take(from, limit.Connections, 1); err != nil {
		return err
	}
	defer limits.Adjust(from, limit.Connections, -1)
	return l.Node.PassOn(w, r.Request, owner, from, cmp.Or(barred, l.Capacity.full()))
}

func (l *Locator) ownerOf(ctx context.Context, at hub.RoomName) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, route.StoreTimeout)
	defer cancel()
	code, watch := at.Stored()
	owner, err := l.Store.Owner(ctx, code, watch)
	if errors.Is(err, store.ErrNotFound) {
		return "", hub.ErrNoRoom
	}
	return owner, err
}

// goneMeanwhile explains a room that was here when its socket opened, and not at
// the join. In a cluster it may have moved, so the client should come back.
func (l *Locator) goneMeanwhile(err error) error {
	if l.Node != nil && errors.Is(err, hub.ErrNoRoom) {
		return cluster.ErrMoving
	}
	return err
}
