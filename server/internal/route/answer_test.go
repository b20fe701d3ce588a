package route

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestACallerWhoHangsUpIsNoErrorOfTheDatabase(t *testing.T) {
	for _, hangsUp := range []bool{true, false} {
		var log strings.Builder
		ctx, hangUp := context.WithCancel(t.Context())
		err := NoContent(func(*Request) error {
			if hangsUp {
				hangUp()
			}
			return errors.New("interrupted")
		})(httptest.NewRecorder(), &Request{Request: httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)})
		hangUp()
		_ = NewFailures(slog.New(slog.NewTextHandler(&log, nil))).Explain(err)
		if strings.Contains(log.String(), "ERROR") == hangsUp {
			t.Errorf("with hangsUp %v, the log is %q", hangsUp, &log)
		}
	}
}
