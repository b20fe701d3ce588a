package tournament

import (
	"fmt"
	"sync/atomic"

	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// A lastWrite keeps the event that the node last changed. Results come in bursts, each
// is read back for the pages, and decoding a large event takes half a tick.
type lastWrite struct{ kept atomic.Pointer[written] }

type written struct {
	state string
	event *event.Event
}

// keep takes the event from its caller.
func (l *lastWrite) keep(state string, e *event.Event) { l.kept.Store(&written{state, e}) }

// take returns the event that has a state, to be changed.
func (l *lastWrite) take(state string, revision int) (*event.Event, error) {
	if w := l.kept.Swap(nil); w != nil && w.state == state {
		w.event.Revision, w.event.Awaited = revision, nil
		return w.event, nil
	}
	return decode(state, revision)
}

// read returns the event that has a state, as a copy that no later change touches.
func (l *lastWrite) read(state string, revision int) (*event.Event, error) {
	if w := l.kept.Load(); w != nil && w.state == state && l.kept.CompareAndSwap(w, nil) {
		defer l.kept.CompareAndSwap(nil, w)
		return w.event.Copy(revision), nil
	}
	return decode(state, revision)
}

func decode(state string, revision int) (*event.Event, error) {
	e, err := event.Decode(state, revision)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return e, nil
}
