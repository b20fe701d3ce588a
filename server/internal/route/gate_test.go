package route

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
)

func TestARouteThatNamesNobodyIsShutEvenToTheOperator(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	gate := &Gate{
		Identity: &identity.Resolver{Edge: &network.Edge{}, Bans: &bans.List{}, AdminToken: "admin", Log: log, IsNode: func(*http.Request) bool { return false }},
		Limits:   limit.New(limit.Totals{}, nil), Failures: NewFailures(log),
	}
	serve := NoContent(func(*Request) error { return nil })
	mux := gate.Mux([]Route{{Pattern: "GET /forgotten", Serve: serve}, {Pattern: "GET /declared", Who: Operators, Serve: serve}})
	for path, want := range map[string]int{"/forgotten": http.StatusForbidden, "/declared": http.StatusNoContent} {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
		r.Header.Set("Authorization", "Bearer admin")
		mux.ServeHTTP(w, r)
		if w.Code != want {
			t.Errorf("%s answered %d, want %d", path, w.Code, want)
		}
	}
}
