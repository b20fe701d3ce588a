// Package route takes every request down one path: to its principal, past what
// its route demands, and to its handler.
package route

import (
	"net/http"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
)

// A Route is one line of the server's table.
type Route struct {
	Pattern string // as for http.ServeMux
	Who     Who
	Serve   Handler
}

// A Request has been let through its route's gate.
type Request struct {
	*http.Request
	Caller identity.Principal
}

// A Handler answers a request, or returns an error and has written nothing.
type Handler func(http.ResponseWriter, *Request) error

// Plain adapts a handler that needs no principal.
func Plain(serve http.HandlerFunc) Handler {
	return func(w http.ResponseWriter, r *Request) error {
		serve(w, r.Request)
		return nil
	}
}

// Mux serves a table of routes.
func (g *Gate) Mux(table []Route) http.Handler {
	mux := http.NewServeMux()
	for _, route := range table {
		mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, raw *http.Request) {
			r := &Request{raw, g.Identity.Of(raw)}
			err := g.admit(r, route.Who)
			if err == nil {
				err = route.Serve(w, r)
			}
			if err != nil {
				WriteError(w, g.Failures.Explain(err))
			}
		})
	}
	mux.Handle("/", noRoute(mux))
	return mux
}

// noRoute answers in the API's own form what mux has no route for.
func noRoute(mux *http.ServeMux) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
				w.Header().Add("Allow", method)
			}
		}
		if allowed := w.Header().Values("Allow"); len(allowed) > 0 {
			WriteError(w, proto.Refuse(proto.CodeBadMethod, "wrong_method", "This route takes {methods}.", "methods", strings.Join(allowed, " or ")))
			return
		}
		WriteError(w, proto.Refuse(proto.CodeNotFound, "no_route", `There is no route "{path}".`, "path", r.URL.Path))
	}
}
