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
	for _, page := range []string{"/{$}", "/r/{code}", "/w/{key}", "/quick", "/replay", "/replay/{id}", "/me", "/p/{id}", "/leaderboards"} {
		mux.HandleFunc("GET "+page, s.site.ServePage)
	}
	mux.HandleFunc("GET /assets/{name}", s.site.ServeAsset)
	mux.HandleFunc("GET /ws/{code}", s.serveSocket)
	mux.HandleFunc("GET /ws/quick", s.serveSocket)
	mux.HandleFunc("GET /ws/watch/{key}", s.serveSocket)

	mux.Handle("GET /api/v1/server", s.api(http.StatusOK, s.getServer))
	mux.Handle("GET /api/v1/settings", s.api(http.StatusOK, getSettings))
	mux.Handle("POST /api/v1/settings", s.api(http.StatusOK, resolveSettings))
	mux.Handle("GET /api/v1/rooms", s.api(http.StatusOK, s.listRooms))
	mux.Handle("POST /api/v1/rooms", s.api(http.StatusCreated, s.createRoom))
	mux.Handle("GET /api/v1/rooms/{code}", s.atOwner(s.api(http.StatusOK, s.getMatch)))

	mux.Handle("GET /api/v1/rounds/{id}", s.api(http.StatusOK, s.getRound))
	mux.Handle("GET /api/v1/rounds/{id}/replay", s.api(http.StatusOK, s.getReplay))
	mux.Handle("GET /api/v1/rounds/{id}/playback", s.api(http.StatusOK, s.getPlayback))
	mux.Handle("POST /api/v1/playback", s.api(http.StatusOK, s.postPlayback))
	mux.Handle("GET /api/v1/players/{id}", s.api(http.StatusOK, s.getPlayer))
	mux.Handle("GET /api/v1/me", s.api(http.StatusOK, s.getPlayer))
	mux.Handle("DELETE /api/v1/me", s.api(http.StatusNoContent, s.deletePlayer))
	mux.Handle("GET /api/v1/leaderboards/{board}", s.api(http.StatusOK, s.getLeaderboard))

	admin := func(pattern string, h http.Handler) { mux.Handle(pattern, s.asOperator(h)) }
	admin("GET /api/v1/admin/rooms", s.api(http.StatusOK, s.listAllRooms))
	admin("DELETE /api/v1/admin/rooms/{code}", s.atOwner(s.api(http.StatusNoContent, s.closeRoom)))
	admin("GET /api/v1/admin/bans", s.api(http.StatusOK, s.listBans))
	admin("POST /api/v1/admin/bans", s.api(http.StatusCreated, s.addBan))
	admin("DELETE /api/v1/admin/bans/{target...}", s.api(http.StatusNoContent, s.liftBan))
	admin("DELETE /api/v1/admin/leaderboards/{board}/{id}", s.api(http.StatusNoContent, s.unrank))

	mux.HandleFunc("GET /healthz", serveOK)
	mux.HandleFunc("GET /readyz", s.serveReady)
	mux.Handle("GET /metrics", s.privately(s.metrics.Handler()))
	mux.Handle("/", noRoute(mux))
	return withHeaders(s.fromNodes(s.underPublicPath(mux)))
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

// noRoute answers in the API's own form what mux has no route for.
func noRoute(mux *http.ServeMux) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
				w.Header().Add("Allow", method)
			}
		}
		if allowed := w.Header().Values("Allow"); len(allowed) > 0 {
			writeError(w, proto.Errorf(proto.CodeBadMethod, "This route takes %s.", strings.Join(allowed, " or ")))
			return
		}
		writeError(w, proto.Errorf(proto.CodeNotFound, "There is no route %.100q.", r.URL.Path))
	}
}
