package server

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/route"
)

// The handlers in this file see each request before its route is known.

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"font-src 'self'; manifest-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer") // a room's path is its code
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
		next.ServeHTTP(w, r)
	})
}

// fromNodes restores the client's address on requests that another node passed on.
func fromNodes(node *cluster.Node, next http.Handler) http.Handler {
	if node == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r, ok := node.Receive(r); ok {
			next.ServeHTTP(w, r)
			return
		}
		route.WriteError(w, proto.Refuse(proto.CodeForbidden, "wrong_cluster_secret", "That is not this cluster's secret."))
	})
}

// underPublicPath takes the public URL's sub-path off a request, for proxies
// that pass it on.
func underPublicPath(public *url.URL, next http.Handler) http.Handler {
	if public == nil || strings.Trim(public.Path, "/") == "" {
		return next
	}
	prefix := strings.TrimSuffix(public.Path, "/")
	mux := http.NewServeMux()
	mux.Handle(strings.TrimSuffix(public.EscapedPath(), "/")+"/", http.StripPrefix(prefix, next))
	mux.Handle("/", next)
	return mux
}
