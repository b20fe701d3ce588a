// Package api holds the endpoints of the HTTP API, with a type for each feature.
// Who may call each is declared in the server's table of routes, and not here.
package api

import (
	"errors"

	"github.com/rowfall/rowfall/server/internal/store"
)

// missing names what the store did not find.
func missing(err, as error) error {
	if errors.Is(err, store.ErrNotFound) {
		return as
	}
	return err
}
