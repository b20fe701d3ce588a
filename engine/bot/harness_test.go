package bot

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
)

func preset(tb testing.TB, name string) *engine.Rules {
	tb.Helper()
	rules, ok := engine.Preset(name)
	if !ok {
		tb.Fatalf("no preset %q", name)
	}
	return &rules
}

// A seat is a bot at its game, driven a tick at a time as a room drives it.
type seat struct {
	engine.Game
	dealer engine.Dealer
	level  int
	moves  []Move

	quads, spins, chained int // clears of each sort
}

func newSeat(rules *engine.Rules, level, seed int) *seat {
	s := &seat{Game: engine.New(rules), dealer: engine.NewDealer(engine.Seed{byte(seed), byte(seed >> 8)}), level: level}
	s.dealer.Deal(&s.Game)
	return s
}

// tick plays one tick, and returns the garbage rows that it sent.
func (s *seat) tick() int {
	sent := s.Sent
	for {
		if len(s.moves) == 0 {
			s.moves = Plan(s.Game, s.level)
		}
		if len(s.moves) == 0 || s.moves[0].Wait > 0 {
			break
		}
		s.Apply(s.moves[0].Action)
		s.dealer.Deal(&s.Game)
		if s.moves = s.moves[1:]; len(s.moves) == 0 {
			s.count(s.Last)
		}
	}
	s.Step()
	s.dealer.Deal(&s.Game)
	if len(s.moves) > 0 {
		s.moves[0].Wait--
	}
	return s.Sent - sent
}

func (s *seat) count(l engine.Lock) {
	if l.Lines() == 4 {
		s.quads++
	}
	if l.Lines() > 0 && l.Spin == engine.FullSpin {
		s.spins++
	}
	if l.BackToBack {
		s.chained++
	}
}

// playTo plays until the given number of pieces have locked, or the game ends.
func (s *seat) playTo(pieces int) {
	for s.Pieces < pieces && s.End == engine.Playing {
		s.tick()
	}
}

// duel plays a round to its end, and reports whether a outlived b.
func duel(a, b *seat) bool {
	for a.End == engine.Playing && b.End == engine.Playing {
		fromA, fromB := a.tick(), b.tick()
		a.dealer.Attack(&a.Game, max(fromB-fromA, 0), 1, a.Tick)
		b.dealer.Attack(&b.Game, max(fromA-fromB, 0), 0, b.Tick)
	}
	return a.End == engine.Playing
}
