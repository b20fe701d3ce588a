// Package api holds the endpoints of the HTTP API, with a type for each feature.
// Who may call each is declared in the server's table of routes, and not here.
package api

import (
	"errors"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
)

// missing names what the store did not find.
func missing(err, as error) error {
	if errors.Is(err, store.ErrNotFound) {
		return as
	}
	return err
}

var errBehind = proto.Refuse(proto.CodeUnavailable, "results_waiting",
	"Results are waiting for the server's database, and this may be one of them. Try again soon.")

// Behind reports whether a result that was told may be missing from the store.
type Behind func() bool

// missing is for a result, which may yet arrive.
func (behind Behind) missing(err, as error) error {
	if behind() {
		as = errBehind
	}
	return missing(err, as)
}
