package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
)

const maxBody = 32 << 10

// An endpoint returns what to answer as JSON, or an error.
type endpoint func(r *http.Request) (any, error)

func (s *server) api(status int, serve endpoint) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		var answer any
		err := cmp.Or(s.checkOrigin(r), s.limits.Spend(s.client(r), limit.Request))
		if err == nil {
			answer, err = serve(r)
		}
		if err != nil {
			writeError(w, s.explain(err))
			return
		}
		writeJSON(w, status, answer)
	})
}

// client returns the address that a request counts against.
func (s *server) client(r *http.Request) netip.Addr {
	if s.edge.Obscured(r) {
		s.warnOfProxy.Do(func() {
			s.log.Warn("a request came through a proxy that is not in --trusted-proxies, "+
				"so all its users share the limits and bans of one address", "proxy", r.RemoteAddr)
		})
	}
	return s.edge.Client(r)
}

func (s *server) checkOrigin(r *http.Request) error {
	if !s.edge.SameOrigin(r) {
		return proto.Errorf(proto.CodeForbidden,
			"Pages of other sites may not use this server. If this is its own page, set --public-url.")
	}
	return nil
}

// explain returns err as a client may see it. What is not a refusal is a fault
// of the server's, whose details stay in the log.
func (s *server) explain(err error) *proto.Error {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return refusal
	}
	s.log.Error("a request failed", "error", err)
	return proto.Errorf(proto.CodeInternal, "The server could not do that. Its log says why.")
}

func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, proto.Errorf(proto.CodeTooLarge, "The request's body may be at most %d bytes.", tooLarge.Limit)
	}
	if err != nil {
		return nil, proto.Errorf(proto.CodeBadMessage, "The request's body was cut short.")
	}
	return body, nil
}

// readJSON leaves v as it is if the body is empty.
func readJSON(r *http.Request, v any) error {
	body, err := readBody(r)
	if err != nil || len(body) == 0 {
		return err
	}
	if err := proto.Unmarshal(body, v); err != nil {
		return proto.Errorf(proto.CodeBadMessage, "%v", err)
	}
	return nil
}

// statuses gives an error code's status, where that is not 400.
var statuses = map[string]int{
	proto.CodeWrongKey:     http.StatusUnauthorized,
	proto.CodeForbidden:    http.StatusForbidden,
	proto.CodeNotFound:     http.StatusNotFound,
	proto.CodeRoomNotFound: http.StatusNotFound,
	proto.CodeTooLarge:     http.StatusRequestEntityTooLarge,
	proto.CodeRateLimited:  http.StatusTooManyRequests,
	proto.CodeInternal:     http.StatusInternalServerError,
	proto.CodeUnavailable:  http.StatusServiceUnavailable,
}

func writeError(w http.ResponseWriter, err *proto.Error) {
	status := cmp.Or(statuses[err.Code], http.StatusBadRequest)
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "2")
	}
	writeJSON(w, status, map[string]any{"error": err})
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // it fails only if the client has gone
}
