package route

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// StoreTimeout is how long a request may wait for the database.
	StoreTimeout = 3 * time.Second
	// RequestTimeout is how long a request may take to arrive.
	RequestTimeout = 15 * time.Second
)

// JSON adapts an endpoint that returns its answer.
func JSON[Answer any](status int, serve func(*Request) (Answer, error)) Handler {
	return SlowJSON(status, func(r *Request) (Answer, error) { return timed(r, serve) })
}

// SlowJSON is JSON for an endpoint that waits for another server, and sets its own limits.
func SlowJSON[Answer any](status int, serve func(*Request) (Answer, error)) Handler {
	return func(w http.ResponseWriter, r *Request) error {
		answer, err := serve(r)
		if err == nil {
			writeJSON(w, status, answer)
		}
		return err
	}
}

// NoContent adapts an endpoint that has nothing to say.
func NoContent(serve func(*Request) error) Handler {
	return func(w http.ResponseWriter, r *Request) error {
		_, err := timed(r, func(r *Request) (struct{}, error) { return struct{}{}, serve(r) })
		if err == nil {
			w.WriteHeader(http.StatusNoContent)
		}
		return err
	}
}

// Canned adapts an endpoint whose answer is ready to send.
func Canned(serve func(*Request) (http.Handler, error)) Handler {
	return func(w http.ResponseWriter, r *Request) error {
		answer, err := timed(r, serve)
		if err == nil {
			answer.ServeHTTP(w, r.Request)
		}
		return err
	}
}

// Accepted is the answer, for Canned, of work that goes on.
func Accepted(progress any) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "1")
		writeJSON(w, http.StatusAccepted, progress)
	})
}

// A File is an answer to be saved.
type File struct {
	Name string
	Kind string // the Content-Type, if it has one of its own
	Data []byte
}

// Download adapts an endpoint that returns a file.
func Download(serve func(*Request) (File, error)) Handler {
	return func(w http.ResponseWriter, r *Request) error {
		file, err := timed(r, serve)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", cmp.Or(file.Kind, "application/octet-stream"))
		w.Header().Set("Content-Disposition", `attachment; filename="`+file.Name+`"`)
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(file.Data) // it fails only if the client has gone
		return nil
	}
}

func timed[Answer any](r *Request, serve func(*Request) (Answer, error)) (Answer, error) {
	patience := StoreTimeout
	if r.ContentLength > maxBody {
		patience = RequestTimeout // it has to arrive first
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	answer, err := serve(&Request{r.WithContext(ctx), r.Caller})
	if err != nil && r.Context().Err() != nil {
		err = r.Context().Err() // each driver has its own word for it
	}
	return answer, err
}

// Failures turns errors into what a client may see.
type Failures struct {
	log     *slog.Logger
	logging rate.Sometimes // an outage fails every request alike
}

// NewFailures returns one that keeps the details in log.
func NewFailures(log *slog.Logger) *Failures {
	return &Failures{log: log, logging: rate.Sometimes{Interval: time.Second}}
}

// Explain returns a refusal as it is. Anything else came from the database.
func (f *Failures) Explain(err error) *proto.Error {
	if refusal, ok := errors.AsType[*proto.Error](err); ok && !errors.Is(err, store.ErrDamaged) {
		return refusal
	}
	if !errors.Is(err, context.Canceled) { // by a caller who has gone
		f.logging.Do(func() { f.log.Error("a request failed in the database", "error", err) })
	}
	if errors.Is(err, store.ErrDamaged) {
		return proto.Refuse(proto.CodeInternal, "stored_damaged", "That is damaged in the server's database, and cannot be read.")
	}
	return proto.Refuse(proto.CodeUnavailable, "database_down", "The server's database is not available. Running matches go on; try this again soon.")
}

// statuses gives an error code's status, where that is not 400.
var statuses = map[string]int{
	proto.CodeWrongKey:     http.StatusUnauthorized,
	proto.CodeForbidden:    http.StatusForbidden,
	proto.CodeNotFound:     http.StatusNotFound,
	proto.CodeRoomNotFound: http.StatusNotFound,
	proto.CodeBanned:       http.StatusForbidden,
	proto.CodeMuted:        http.StatusForbidden,
	proto.CodeBadMethod:    http.StatusMethodNotAllowed,
	proto.CodeTooLarge:     http.StatusRequestEntityTooLarge,
	proto.CodeRateLimited:  http.StatusTooManyRequests,
	proto.CodeInternal:     http.StatusInternalServerError,
	proto.CodeUnavailable:  http.StatusServiceUnavailable,
}

// WriteError answers with a refusal.
func WriteError(w http.ResponseWriter, err *proto.Error) {
	status := cmp.Or(statuses[err.Code], http.StatusBadRequest)
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "2")
	}
	writeJSON(w, status, proto.Refusal{Error: err})
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // it fails only if the client has gone
}
