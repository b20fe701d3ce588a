package server

import (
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

// passOn hands a request to the node that has its room, or the quick-match queue
// if it names none. If it neither did so nor returns an error, the request is
// this node's to answer.
func (s *server) passOn(w http.ResponseWriter, r *http.Request) (done bool, err error) {
	door := doorOf(r)
	if s.node == nil || s.hub.Has(door) {
		return false, nil
	}
	from, owner := s.client(r), s.node.Pairer()
	if door == (hub.Door{}) && owner == s.node.ID {
		return false, nil
	}
	if door != (hub.Door{}) {
		// The owner's answer would show a code to be right, so guesses are judged here.
		refusal := s.limits.Judge(from, func() bool {
			owner, err = s.ownerOf(r.Context(), door)
			return errors.Is(err, hub.ErrNoRoom)
		})
		if err := errors.Join(refusal, err); err != nil {
			return false, err
		}
	}
	if err := s.limits.Take(from, limit.Connections, 1); err != nil {
		return false, err
	}
	defer s.limits.Adjust(from, limit.Connections, -1)
	err = s.node.PassOn(w, r, owner, from)
	return err == nil, err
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

// atOwner serves a request about a room on the node that has it.
func (s *server) atOwner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch done, err := s.passOn(w, r); {
		case err != nil:
			writeError(w, s.explain(err))
		case !done:
			next.ServeHTTP(w, r)
		}
	})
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
