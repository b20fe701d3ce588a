package analysis

import (
	"errors"
	"log/slog"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func newQueue(t *testing.T) *Queue {
	q := NewQueue(slog.New(slog.DiscardHandler), metrics.New())
	t.Cleanup(q.Close)
	return q
}

// dropped returns a round in which one piece was dropped at each of the ticks.
func dropped(ticks ...int) *replay.Replay {
	var recorder replay.Recorder
	for _, tick := range ticks {
		recorder.Action(tick, engine.Hard)
	}
	return &replay.Replay{
		Settings: proto.DefaultSettings(), Tracks: []replay.Track{recorder.Track},
		Result: proto.Result{Round: uuid.New(), Standings: []proto.Standing{{Ticks: 10}}},
	}
}

func add(t *testing.T, q *Queue, r *replay.Replay) *Job {
	t.Helper()
	j, err := q.Add(r, 0)
	storetest.Must(t, err)
	return j
}

func TestTheQueueIsBounded(t *testing.T) {
	q := newQueue(t)
	q.turn <- struct{}{} // as if a long game were being graded
	first := dropped(1)
	j := add(t, q, first)
	for range maxJobs - 1 {
		add(t, q, dropped(1))
	}
	if _, err := q.Add(dropped(1), 0); !errors.Is(err, ErrFull) {
		t.Errorf("one more is answered with %v", err)
	}
	if add(t, q, first) != j {
		t.Error("a game that is asked for twice has two jobs")
	}
	if answer, graded, err := j.Status(); answer != nil || graded != 0 || err != nil {
		t.Errorf("before its turn the job has %v, %d, %v", answer, graded, err)
	}
	<-q.turn
	<-j.done
	<-add(t, q, dropped(1)).done
}

func TestOldAnswersMakeRoom(t *testing.T) {
	q, first := newQueue(t), dropped()
	<-add(t, q, first).done
	for range maxKept / jobBytes {
		<-add(t, q, dropped()).done
	}
	if j, _ := q.Find(Game{Round: first.Result.Round}); j != nil || len(q.jobs) > maxKept/jobBytes {
		t.Errorf("%d answers are kept, and the first is %v", len(q.jobs), j)
	}
}

func TestADamagedGameFailsAlone(t *testing.T) {
	q, impossible := newQueue(t), dropped(1)
	impossible.Settings.Width = 99
	for _, r := range []*replay.Replay{dropped(1, 1), impossible} {
		j := add(t, q, r)
		<-j.done
		if _, _, err := j.Status(); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("the failure is %v", err)
		}
	}
	j := add(t, q, dropped(1, 2))
	<-j.done
	if answer, _, err := j.Status(); answer == nil {
		t.Error(err)
	}
}
