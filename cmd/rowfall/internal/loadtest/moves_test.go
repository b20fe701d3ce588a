package loadtest

import (
	"testing"
	"time"

	"github.com/google/uuid"
)

func TestEachWitnessTimesEachMoveOnce(t *testing.T) {
	var m moves
	round, zero := uuid.New(), time.Now()
	at := func(ms int) time.Time { return zero.Add(time.Duration(ms) * time.Millisecond) }
	newWitness := func(round uuid.UUID) *witness {
		return &witness{moves: &m, times: new(Histogram), round: round}
	}
	check := func(w *witness, count int64, least, most float64) {
		t.Helper()
		if n, low, high := w.times.count(), w.times.quantile(0), w.times.quantile(1); n != count || low != least || high != most {
			t.Errorf("timed %d moves at %v to %v ms, want %d at %v to %v", n, low, high, count, least, most)
		}
	}
	m.restart(round)
	m.add(look{0, 4, 0}, at(0))
	m.add(look{0, 5, 0}, at(100))
	m.add(look{1, 3, 0}, at(200))

	quick := newWitness(round)
	quick.see(look{0, 4, 0}, at(10))
	quick.see(look{0, 4, 0}, at(50))
	quick.see(look{0, 5, 0}, at(120))
	check(quick, 2, 10.1, 20.1)

	slow := newWitness(round)
	slow.see(look{1, 3, 0}, at(300))
	check(slow, 3, 100.1, 300.1)

	behind := newWitness(uuid.New())
	behind.see(look{9, 3, 0}, at(300))
	check(behind, 0, 0, 0)

	for i := range maxInFlight {
		m.add(look{2 + i, 3, 0}, at(400))
	}
	stalled := newWitness(round)
	stalled.see(look{99, 3, 0}, at(900))
	check(stalled, maxInFlight+3, 500.1, 500.1)
}
