package bot

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/engine/internal/search"
)

// The weakest and the strongest level.
const (
	MinLevel = 1
	MaxLevel = 5
)

// A skill is how a level plays.
type skill struct {
	think   int // the mean pause before a piece's first action, in ticks
	gap     int // the ticks between actions
	actions []engine.Action

	search.Style
	blur int // the most by which it misjudges a place, in points of value
}

var skills = [MaxLevel + 1]skill{
	1: {think: 62, gap: 11, actions: route.Taps, blur: 420, Style: search.Style{Beam: 1}},
	2: {think: 34, gap: 8, actions: route.Taps, blur: 200, Style: search.Style{Previews: 1, Beam: 3}},
	3: {think: 25, gap: 6, actions: route.Finesse, blur: 120, Style: search.Style{Previews: 1, Beam: 4, Holds: true, Wells: true, Attacks: true}},
	4: {think: 17, gap: 4, actions: route.Finesse, blur: 40, Style: search.Style{Previews: 2, Beam: 6, Holds: true, Wells: true, Attacks: true, Spins: true}},
	5: {think: 13, gap: 3, actions: route.Finesse, Style: search.Style{Previews: 5, Beam: 10, Holds: true, Wells: true, Attacks: true, Spins: true}},
}

func skillOf(level int) skill { return skills[min(max(level, MinLevel), MaxLevel)] }

// explore varies the time of a thought by a quarter either way.
func (s *skill) explore(g *engine.Game) *route.Router {
	think := s.think - s.think/4 + whim(g, 0, s.think/4*2)
	return route.Explore(g, route.Pace{Think: think, Gap: s.gap, Actions: s.actions, Holds: s.Holds})
}

// whim returns a number from 0 to n that looks random, but depends only on the
// position, the tick and salt.
func whim(g *engine.Game, salt, n int) int {
	h := mix(uint64(g.Tick)<<32 | uint64(salt)<<8 | uint64(g.Piece.Kind))
	for _, row := range g.Board.Rows[:g.Board.Height()] {
		h = mix(h ^ uint64(row))
	}
	return int(h % uint64(n+1))
}

// mix is the finalizer of SplitMix64.
func mix(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
