package harness

import (
	"context"
	"errors"
	"testing"
	"time"
)

// Patience bounds every wait. Only a failing test uses it up.
const Patience = 2 * time.Minute

// Context returns one that ends with the test, or with its patience.
func Context(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	t.Cleanup(cancel)
	return ctx
}

// Eventually polls for something that sends no signal of its own.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	Poll(t, func() error {
		if holds() {
			return nil
		}
		return errors.New("it is not so that " + what)
	})
}

// Poll waits until check returns nil, and otherwise reports its last error.
func Poll(t *testing.T, check func() error) {
	t.Helper()
	const longestPause = 100 * time.Millisecond
	deadline := time.Now().Add(Patience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, longestPause) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("after %v: %v", Patience, err)
		}
		time.Sleep(pause)
	}
}

// Check ends the test on an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
