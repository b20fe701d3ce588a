package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/store"
)

func doorOf(r *http.Request) hub.Door {
	return hub.Door{Code: r.PathValue("code"), WatchKey: r.PathValue("key")}
}

// elsewhere reports whether another node may have what is behind a door: a room,
// or the quick-match queue if the door names none.
func (s *server) elsewhere(door hub.Door) bool {
	if door == (hub.Door{}) {
		return !s.pairsHere()
	}
	return s.node != nil && !s.hub.Has(door)
}

// passSocketOn hands a socket to the node that has its room or the queue. If it
// neither did so nor returns an error, the socket is this node's to serve.
func (s *server) passSocketOn(w http.ResponseWriter, r *http.Request) (done bool, err error) {
	door := doorOf(r)
	if !s.elsewhere(door) {
		return false, nil
	}
	if door == (hub.Door{}) {
		err = s.passOn(w, r, s.node.Pairer(), nil)
		return err == nil, err
	}
	owner, barred, err := s.locate(r)
	if barred != nil {
		// A neighbour's wrong guesses must not keep a player from their game, and
		// only the owner knows its members. All others meet the same refusal
		// after their join, there or here, whether or not the room exists.
		if owner, err = s.ownerOf(r.Context(), door); err != nil || s.passOn(w, r, owner, barred) != nil {
			return false, nil //nolint:nilerr // it would tell that the code is right
		}
		return true, nil
	}
	if err == nil {
		err = s.passOn(w, r, owner, nil)
	}
	return err == nil, err
}

// atOwner serves a request about a room on the node that has it.
func (s *server) atOwner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.elsewhere(doorOf(r)) {
			next.ServeHTTP(w, r)
		} else if err := s.passRequestOn(w, r); err != nil {
			writeError(w, s.explain(err))
		}
	})
}

func (s *server) passRequestOn(w http.ResponseWriter, r *http.Request) error {
	if err := s.admit(r); err != nil {
		return err
	}
	owner, barred, err := s.locate(r)
	if err := cmp.Or(barred, err); err != nil {
		return err
	}
	return s.passOn(w, r, owner, nil)
}

// locate finds the node for a request, unless its address is barred for too many
// wrong codes. They are judged here, as the owner only ever sees right ones.
func (s *server) locate(r *http.Request) (owner string, barred, err error) {
	barred = s.limits.Judge(s.client(r), func() bool {
		owner, err = s.ownerOf(r.Context(), doorOf(r))
		return errors.Is(err, hub.ErrNoRoom)
	})
	return owner, barred, err
}

func (s *server) passOn(w http.ResponseWriter, r *http.Request, owner string, barred error) error {
	from := s.client(r)
	if err := s.limits.Take(from, limit.Connections, 1); err != nil {
		return err
	}
	defer s.limits.Adjust(from, limit.Connections, -1)
	return s.node.PassOn(w, r, owner, from, cmp.Or(barred, s.full()))
}

func (s *server) ownerOf(ctx context.Context, door hub.Door) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	code, watch := door.Stored()
	owner, err := s.store.Owner(ctx, code, watch)
	if errors.Is(err, store.ErrNotFound) {
		return "", hub.ErrNoRoom
	}
	return owner, err
}

// goneMeanwhile explains a room that was here when its socket opened, and not at
// the join. In a cluster it may have moved, so the client should come back.
func (s *server) goneMeanwhile(err error) error {
	if s.node != nil && errors.Is(err, hub.ErrNoRoom) {
		return cluster.ErrMoving
	}
	return err
}

// fromNodes restores the client's address on requests that another node passed on.
func (s *server) fromNodes(next http.Handler) http.Handler {
	if s.node == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r, ok := s.node.Receive(r); ok {
			next.ServeHTTP(w, r)
			return
		}
		writeError(w, proto.Errorf(proto.CodeForbidden, "That is not this cluster's secret."))
	})
}
