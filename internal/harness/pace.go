package harness

import (
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// Finished is a condition for PlayUntil.
func Finished(b proto.Board) bool { return b.End == engine.Finished }

// Humanly slows a condition for PlayUntil to under four pieces a second, so that
// the run is ranked without a moderator. It is for a fake clock.
func Humanly(done func(proto.Board) bool) func(proto.Board) bool {
	return func(b proto.Board) bool {
		if done(b) {
			return true
		}
		time.Sleep(250 * time.Millisecond)
		return false
	}
}
