package outage

import (
	"errors"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLogFollowsThePresentCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		w := &Watch{Log: slog.New(slog.NewTextHandler(&log, nil)), Level: slog.LevelError, Down: "down", Up: "up"}
		refused, full := errors.New("refused"), errors.New("full")
		for _, err := range []error{nil, refused, errors.New("passing"), refused, refused, refused, full, full, full, full, nil, nil, full} {
			w.Note(err)
			if !errors.Is(w.Cause(), err) {
				t.Errorf("the cause is %v, want %v", w.Cause(), err)
			}
			time.Sleep(quietFor / 2)
		}
		want := []string{"ERROR msg=down error=refused", "ERROR msg=down error=full", "INFO msg=up", "ERROR msg=down error=full"}
		if got := regexp.MustCompile(`(ERROR|INFO).*`).FindAllString(log.String(), -1); !slices.Equal(got, want) {
			t.Errorf("the log is %q, want %q", got, want)
		}
	})
}
