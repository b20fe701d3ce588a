package bot

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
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
	holds   bool

	previews int  // how many it reads
	beam     int  // how many lines of play it keeps at each of them
	attacks  bool // it saves rows for quads, rather than clear what it can
	spins    bool // it builds slots for T-spins
	blur     int  // the most by which it misjudges a place, in points of value
}

// The actions that a route may take before its hard drop. Among routes of one
// length, those with earlier actions win.
var (
	taps        = []engine.Action{engine.CW, engine.CCW, engine.Left, engine.Right}
	finesse     = slices.Concat(taps, []engine.Action{engine.LeftWall, engine.RightWall, engine.Flip, engine.Sonic})
	everyAction = slices.Concat(finesse, []engine.Action{engine.Soft})
)

var skills = [MaxLevel + 1]skill{
	1: {think: 62, gap: 11, actions: taps, beam: 1, blur: 420},
	2: {think: 34, gap: 8, actions: taps, previews: 1, beam: 3, blur: 200},
	3: {think: 25, gap: 6, actions: finesse, holds: true, previews: 1, beam: 4, attacks: true, blur: 120},
	4: {think: 17, gap: 4, actions: finesse, holds: true, previews: 2, beam: 6, attacks: true, spins: true, blur: 40},
	5: {think: 13, gap: 3, actions: finesse, holds: true, previews: 5, beam: 10, attacks: true, spins: true},
}

func skillOf(level int) skill { return skills[min(max(level, MinLevel), MaxLevel)] }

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
