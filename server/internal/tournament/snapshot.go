package tournament

import (
	"encoding/json"
	"math/bits"
	"sync"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/canned"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// A Snapshot is one revision of an event. It is shared, and must not be changed.
type Snapshot struct {
	*event.Event
	Public *proto.Tournament

	mu      sync.Mutex
	answers map[int]*canned.Answer // by the revision that they start from
}

func newSnapshot(e *event.Event) *Snapshot {
	return &Snapshot{Event: e, Public: e.View(), answers: map[int]*canned.Answer{}}
}

// Since returns what has changed after a revision, or after an earlier one, so that
// a few answers serve everybody. For 0, or one that it has not reached, that is all.
func (s *Snapshot) Since(revision int) *canned.Answer {
	switch behind := s.Revision - revision; {
	case behind < 0:
		revision = 0
	case behind > 0:
		revision = max(s.Revision-1<<bits.Len(uint(behind-1)), 0)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.answers[revision] == nil {
		t := s.Public
		if revision > 0 {
			t = s.Stamps.Since(t, revision)
		}
		text, _ := json.Marshal(t) // plain data
		s.answers[revision] = canned.New("application/json", "no-cache", append(text, '\n'))
	}
	return s.answers[revision]
}
