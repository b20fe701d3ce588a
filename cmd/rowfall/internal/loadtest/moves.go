package loadtest

import (
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
)

// A look tells one state of a board from the one before it, whatever gravity does.
type look struct{ pieces, x, rot int }

func lookOf(g *engine.Game) look { return look{g.Pieces, g.Piece.X, g.Piece.Rot} }

// moves holds a player's latest inputs that others can see, and when each was sent.
type moves struct {
	mu     sync.Mutex
	round  uuid.UUID
	count  int
	latest [maxInFlight]move
}

type move struct {
	led look
	at  time.Time
}

func (m *moves) restart(round uuid.UUID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.round, m.count = round, 0
}

func (m *moves) add(led look, at time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest[m.count%len(m.latest)] = move{led, at}
	m.count++
}

// A witness times one player's moves as it sees them.
type witness struct {
	moves *moves
	seat  int // that player's
	times *Histogram

	round uuid.UUID
	timed int // how many of the round's moves
}

func (w *witness) start(round uuid.UUID) {
	if round != w.round {
		w.round, w.timed = round, 0
	}
}

// see times the moves that a view of the board now includes.
func (w *witness) see(l look, now time.Time) {
	m := w.moves
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.round != w.round {
		return
	}
	oldest := max(w.timed, m.count-len(m.latest))
	shown := w.timed
	for i := oldest; i < m.count; i++ {
		if led := m.latest[i%len(m.latest)].led; led == l || led.pieces < l.pieces {
			shown = i + 1
		}
	}
	for ; w.timed < shown; w.timed++ {
		// A move that is no longer held took at least as long as the oldest that is.
		w.times.Add(now.Sub(m.latest[max(w.timed, oldest)%len(m.latest)].at))
	}
}
