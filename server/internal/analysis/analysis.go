// Package analysis has the coach grade stored games, in the background.
//
// A game's grades follow from its replay, so they are kept only in memory, and each
// node works out those that it is asked for.
package analysis

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server/internal/canned"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	// MaxPieces is the longest game that is graded.
	MaxPieces = 20_000
	// maxJobs may be waiting or at work.
	maxJobs = 64
	// maxKept bounds the answers that are kept, in bytes. Each counts for jobBytes more.
	maxKept  = 16 << 20
	jobBytes = 1 << 10
)

// ErrFull is the refusal of one game too many.
var ErrFull = proto.Refuse(proto.CodeUnavailable, "coach_busy", "The coach has {count} games to look at already. Try again in a moment.",
	"count", maxJobs)

// A Game is one seat's in a round.
type Game struct {
	Round uuid.UUID
	Seat  int
}

// A Job is the grading of one game.
type Job struct {
	graded atomic.Int64
	done   chan struct{}
	answer *canned.Answer
	err    error
	size   int
}

// Status returns the answer or the failure, or else neither and how many pieces are graded.
func (j *Job) Status() (answer *canned.Answer, graded int, err error) {
	select {
	case <-j.done:
		return j.answer, 0, j.err
	default:
		return nil, int(j.graded.Load()), nil
	}
}

// A Queue is safe for concurrent use.
type Queue struct {
	log     *slog.Logger
	metrics *metrics.Metrics
	turn    chan struct{} // held by the one job that is at work
	ctx     context.Context
	stop    func()
	working sync.WaitGroup

	mu       sync.Mutex
	jobs     map[Game]*Job
	finished []Game // oldest first
	kept     int
}

// NewQueue returns an empty one.
func NewQueue(log *slog.Logger, m *metrics.Metrics) *Queue {
	ctx, stop := context.WithCancel(context.Background())
	return &Queue{log: log, metrics: m, turn: make(chan struct{}, 1), ctx: ctx, stop: stop, jobs: map[Game]*Job{}}
}

// Close drops the jobs, and returns when none is at work.
func (q *Queue) Close() {
	q.mu.Lock()
	q.stop()
	q.mu.Unlock()
	q.working.Wait()
}

// Find returns a game's job, or else nil and whether there is room for it.
func (q *Queue) Find(g Game) (*Job, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.find(g)
}

func (q *Queue) find(g Game) (*Job, error) {
	j := q.jobs[g]
	if j == nil && (len(q.jobs)-len(q.finished) >= maxJobs || q.ctx.Err() != nil) {
		return nil, ErrFull
	}
	return j, nil
}

// Add queues one of a replay's games, by the index of its standing, unless it has a job.
func (q *Queue) Add(r *replay.Replay, index int) (*Job, error) {
	g := Game{r.Result.Round, r.Result.Standings[index].Seat}
	q.mu.Lock()
	defer q.mu.Unlock()
	if j, err := q.find(g); j != nil || err != nil {
		return j, err
	}
	j, game := &Job{done: make(chan struct{})}, recordingOf(r, index)
	q.jobs[g] = j
	q.metrics.AnalysesWaiting.Inc()
	q.working.Go(func() {
		text, err := q.work(j, game)
		if err != nil && q.ctx.Err() == nil {
			q.log.Error("a game could not be graded", "round", g.Round, "seat", g.Seat, "error", err)
		}
		if j.size = len(text) + jobBytes; err != nil {
			j.err = fmt.Errorf("%w: %w", store.ErrDamaged, err)
		} else {
			j.answer = canned.New("application/json", "private, no-cache", text)
		}
		q.finish(g, j)
	})
	return j, nil
}

func (q *Queue) finish(g Game, j *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	close(j.done)
	q.metrics.AnalysesWaiting.Dec()
	q.finished, q.kept = append(q.finished, g), q.kept+j.size
	for q.kept > maxKept {
		q.kept -= q.jobs[q.finished[0]].size
		delete(q.jobs, q.finished[0])
		q.finished = q.finished[1:]
	}
}

// stint is how many pieces a job grades before those that wait have their turn.
const stint = 500

// rest sleeps after a piece, in proportion to what it took. Merely yielding would not
// do: Go looks at the sockets only when nothing can run.
func rest(worked time.Duration) {
	times := time.Duration(2)
	if runtime.GOMAXPROCS(0) == 1 { // then every tick that falls due meanwhile has waited
		times = 7
	}
	time.Sleep(min(times*worked, 50*time.Millisecond))
}

func (q *Queue) work(j *Job, game *recording) (_ []byte, err error) {
	q.turn <- struct{}{}
	defer func() {
		<-q.turn
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	analysis := Analysis{Seat: game.standing.Seat, Pieces: []GradedPiece{}}
	begun := time.Now()
	err = game.grade(q.ctx, func(p GradedPiece) {
		analysis.Pieces = append(analysis.Pieces, p)
		rest(time.Since(begun))
		if j.graded.Add(1)%stint == 0 {
			<-q.turn
			q.turn <- struct{}{}
		}
		begun = time.Now()
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(analysis)
}
