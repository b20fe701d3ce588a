package server

import (
	"io"
	"net/http"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, page := range []string{"/{$}", "/r/{code}", "/w/{key}"} {
		mux.HandleFunc("GET "+page, s.site.ServePage)
	}
	mux.HandleFunc("GET /assets/{name}", s.site.ServeAsset)
	mux.HandleFunc("GET /ws/{code}", s.serveSocket)
	mux.HandleFunc("GET /ws/watch/{key}", s.serveSocket)

	mux.Handle("GET /api/v1/server", s.api(http.StatusOK, s.getServer))
	mux.Handle("GET /api/v1/settings", s.api(http.StatusOK, getSettings))
	mux.Handle("POST /api/v1/settings", s.api(http.StatusOK, resolveSettings))
	mux.Handle("GET /api/v1/rooms", s.api(http.StatusOK, s.listRooms))
	mux.Handle("POST /api/v1/rooms", s.api(http.StatusCreated, s.createRoom))
	mux.Handle("GET /api/v1/rooms/{code}", s.api(http.StatusOK, s.getMatch))

	mux.HandleFunc("GET /healthz", serveOK)
	mux.HandleFunc("GET /readyz", s.serveReady)
	mux.Handle("GET /metrics", s.privately(s.metrics.Handler()))
	mux.HandleFunc("/", serveNotFound)
	return withHeaders(s.underPublicPath(mux))
}

// underPublicPath takes the public URL's sub-path off a request, for proxies
// that pass it on.
func (s *server) underPublicPath(next http.Handler) http.Handler {
	if s.edge.Public == nil || strings.Trim(s.edge.Public.Path, "/") == "" {
		return next
	}
	prefix := strings.TrimSuffix(s.edge.Public.Path, "/")
	mux := http.NewServeMux()
	mux.Handle(strings.TrimSuffix(s.edge.Public.EscapedPath(), "/")+"/", http.StripPrefix(prefix, next))
	mux.Handle("/", next)
	return mux
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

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

func (s *server) privately(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.edge.Obscured(r) || !network.Set(s.config.MetricsNetworks).Contains(s.edge.Client(r)) {
			writeError(w, proto.Errorf(proto.CodeForbidden,
				"Metrics are for the networks in --metrics-networks, reached directly or through --trusted-proxies."))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func serveOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

func (s *server) serveReady(w http.ResponseWriter, r *http.Request) {
	if s.sockets.draining.Load() {
		writeError(w, errDraining)
		return
	}
	serveOK(w, r)
}

func serveNotFound(w http.ResponseWriter, r *http.Request) {
	writeError(w, proto.Errorf(proto.CodeNotFound, "There is no route %.16s %.100q.", r.Method, r.URL.Path))
}
