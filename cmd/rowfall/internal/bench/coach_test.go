//go:build linux

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
)

func TestALessonWithTooFewGamesForTheCoachIsLeftOut(t *testing.T) {
	t.Parallel()
	_, n := startServer(t)
	r, err := lesson{players: 4, stocking: 5 * time.Second, duration: time.Second}.measure(true)(t.Context(), n)
	harness.Check(t, err)
	if !strings.Contains(r.invalid, "the coach's queue fell") {
		t.Errorf("it is left out as %q", r.invalid)
	}
}
