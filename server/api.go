package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
)

const maxBody = 32 << 10

// An endpoint returns what to answer as JSON, or an error.
type endpoint func(r *http.Request) (any, error)

func (s *server) api(status int, serve endpoint) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var answer any
		err := s.admit(r)
		if err == nil {
			ctx, cancel := context.WithTimeout(r.Context(), patience(r))
			defer cancel()
			answer, err = serve(r.WithContext(ctx))
		}
		switch file, isFile := answer.(download); {
		case err != nil:
			writeError(w, s.explain(err))
		case isFile:
			file.write(w)
		case status == http.StatusNoContent:
			w.WriteHeader(status)
		default:
			writeJSON(w, status, answer)
		}
	})
}

// patience is how long a request may wait for the database. One with a large
// body has to arrive first.
func patience(r *http.Request) time.Duration {
	if r.ContentLength > maxBody {
		return requestTimeout
	}
	return storeTimeout
}

// admit applies the checks that every socket and API call meets.
func (s *server) admit(r *http.Request) error {
	return cmp.Or(s.checkOrigin(r), s.limits.Spend(s.client(r), limit.Request))
}

// A download is an answer that is a file.
type download struct {
	name string
	data []byte
}

func (d download) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="`+d.name+`"`)
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(d.data) // it fails only if the client has gone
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

// explain returns err as a client may see it. What is not a refusal came from
// the database, and its details stay in the log.
func (s *server) explain(err error) *proto.Error {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return refusal
	}
	s.logFailure.Do(func() { s.log.Error("a request failed in the database", "error", err) })
	return proto.Errorf(proto.CodeUnavailable, "The server's database is not available. Running matches go on; try this again soon.")
}

func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxBody))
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
	proto.CodeBanned:       http.StatusForbidden,
	proto.CodeBadMethod:    http.StatusMethodNotAllowed,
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
