// Package outage follows a job that is tried over and over, and logs only news of it.
package outage

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// A cause that names a port or a time is new at every try, so it is not news for this long.
const quietFor = 10 * time.Second

// A Watch is safe for concurrent use.
type Watch struct {
	Log      *slog.Logger
	Level    slog.Level // of a failure
	Down, Up string     // what to log

	mu       sync.Mutex
	cause    error
	logged   string
	loggedAt time.Time
}

// Note takes the outcome of a try. It logs the first failure, one with another
// cause, and the first success after.
func (w *Watch) Note(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	was := w.cause
	w.cause = err
	switch {
	case err == nil && was != nil:
		w.Log.Info(w.Up)
	case err == nil:
	case was == nil, err.Error() != w.logged && time.Since(w.loggedAt) >= quietFor:
		w.logged, w.loggedAt = err.Error(), time.Now()
		w.Log.Log(context.Background(), w.Level, w.Down, "error", err)
	}
}

// Cause returns why the last try failed, or nil.
func (w *Watch) Cause() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.cause
}
