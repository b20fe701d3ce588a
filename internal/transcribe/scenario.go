package main

import (
	"math/rand/v2"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

var presets = [...]string{"versus", "league", "guideline", "casual", "classic"}

// A scenario is a game and what befalls it. Each draws its own rules, start and
// rates, so that a thousand short games reach what a few long ones would miss.
type scenario struct {
	random *rand.Rand
	preset string
	game   engine.Game
	player player

	attackEvery int // ticks, on average
	attackRows  int // at most
	dealEvery   int // ticks, on average; a game that is seldom dealt to has to wait
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func oneIn(random *rand.Rand, n int) bool { return random.IntN(n) == 0 }

func newScenario(random *rand.Rand, seed uint64) *scenario {
	s := &scenario{
		random:      random,
		preset:      presets[seed%uint64(len(presets))],
		player:      newPlayer(random),
		attackEvery: pick(random, 2, 60, 150, 150, 400, 400),
		attackRows:  pick(random, 1, 2, 2, 4, 8, 45),
		dealEvery:   pick(random, 1, 1, 1, 1, 150),
	}
	rules, _ := engine.Preset(s.preset)
	if !oneIn(random, 3) {
		vary(random, &rules)
	}
	if oneIn(random, 8) {
		// On a narrow board, random play digs too.
		rules.Width, rules.GoalGarbage = pick(random, 4, 4, rules.Width), pick(random, 1, 2, 10, 18, 100)
		s.attackEvery = pick(random, s.attackEvery, maxTicks*10, maxTicks*10)
	}
	s.game = engine.New(&rules)
	if rules.GoalLines+rules.GoalSeconds+rules.GoalGarbage == 0 && oneIn(random, 2) {
		skipAhead(random, &s.game)
		if rules.AllSpins && oneIn(random, 3) {
			wedge(random, &s.game)
		}
	}
	return s
}

// vary changes about a third of the rules.
func vary(random *rand.Rand, r *engine.Rules) {
	for _, change := range []func(){
		func() { r.Width = pick(random, 4, 4, 4, 5, 6, 7, 8, 9) },
		func() { r.Height = 10 + random.IntN(11) },
		func() { r.Randomizer = pick(random, "bag", "uniform") },
		func() { r.Previews = random.IntN(7) },
		func() { r.Hold = !r.Hold },
		func() { r.LockOut = !r.LockOut },
		func() { r.Kicks = pick(random, "srs+", "srs", "simple", "none") },
		func() { r.LockDelay = pick(random, 0, 1, 5, 12, 120) },
		func() { r.LockResets = pick(random, 0, 1, 4, 30) },
		func() { r.Gravity = pick(random, "ramp", "levels", "fixed") },
		func() { r.GravityRate = pick(random, 1000, 333_333, 1_000_000, 2_500_000, 20_000_000) },
		func() { r.Spins = pick(random, "t", "t", "none") },
		func() { r.Scoring = pick(random, "guideline", "lines") },
		func() { r.Attack = pick(random, "multiplier", "guideline", "plain") },
		func() { r.GarbageDelay = 30 + random.IntN(90) },
		func() { r.GarbageCap = pick(random, 1, 3, 40, 40, 40) },
		func() { r.Messiness = pick(random, 10, 50, 100) },
		func() { r.Clutch = !r.Clutch },
		func() { r.RampAfter, r.RampGrowth = pick(random, 0, 1, 120), pick(random, 0, 1, 100_000) },
		func() { r.LateAfter, r.LateGrowth = pick(random, 0, 2, 180), pick(random, 0, 8, 37, 100) },
		func() { r.AllSpins = !r.AllSpins },
		func() { r.SurgeAt = pick(random, 0, 1, 2, 5) },
		func() { r.PerfectChains = !r.PerfectChains },
		func() { r.PerfectAttack = pick(random, 0, 1, 5, 40) },
		func() { r.DigBonus = random.IntN(5) },
		func() { r.Opening = pick(random, 0, 3, 14, 100) },
		func() { r.GoalLines, r.GoalSeconds = pick(random, 0, 0, 5, 12), pick(random, 0, 0, 0, 6) },
	} {
		if oneIn(random, 3) {
			change()
		}
	}
}

const aboveField = 3 // rows

// skipAhead makes a new game look like one that is well under way: late, at a
// high level, in a chain, under attack, and with a well or a slot to fill.
func skipAhead(random *rand.Rand, g *engine.Game) {
	g.Tick = pick(random, 0, 3500, 20_000, 500_000)
	g.Lines = random.IntN(220)
	g.Score = pick(random, 0, 1<<33)
	g.Combo, g.BackToBack = random.IntN(18), pick(random, 0, 1, 4, 5, random.IntN(30))
	if g.Rules.Opening > 0 && oneIn(random, 2) {
		// Matching what was sent takes the ready rows, the others too, or more than wait.
		g.Sent = random.IntN(20)
		g.Garbage = engine.GarbageQueue{{Rows: 8}, {Rows: 8, Ready: int32(g.Tick + engine.TickRate)}}
	}

	g.Piece, g.Control.Lowest = g.Rules.Spawn(pick(random, engine.T, engine.T, engine.I)), g.Rules.Height

	stack := pick(random, stacks...)
	filler := pick(random, engine.Garbage, engine.L)
	// Some stand so high that the next piece has no room, on rows that lack one cell.
	floor := pick(random, 0, 0, 0, g.Rules.Height+aboveField-len(stack))
	for y := range floor {
		for x := 1; x < g.Rules.Width; x++ {
			g.Board.Rows[y] = g.Board.Rows[y].With(x, filler)
		}
	}
	if floor > 0 {
		g.Piece.Y += aboveField
		g.Control.Lowest += aboveField
	}
	left := random.IntN(g.Rules.Width - len(stack[0]) + 1)
	for i, picture := range stack {
		row := &g.Board.Rows[floor+len(stack)-1-i]
		for x := range g.Rules.Width {
			if x < left || x >= left+len(picture) || picture[x-left] == '#' {
				*row = row.With(x, filler)
			}
		}
	}
}

// wedge walls in a piece that has just turned, in rows that it completes. Random
// play all but never finds a mini of three or four lines.
func wedge(random *rand.Rand, g *engine.Game) {
	g.Piece = engine.Piece{Kind: pick(random, engine.I, engine.I, engine.J, engine.S), Rot: 1}
	g.Control.Twist = engine.Twisted
	g.Board = engine.Board{Width: g.Rules.Width}
	cells := g.Piece.Cells()
	for y := range len(cells) + 1 {
		for x := range g.Rules.Width {
			roofGap := x == 0 && !slices.ContainsFunc(cells[:], func(c engine.Point) bool { return c.Y == y })
			if !roofGap && !slices.Contains(cells[:], engine.Point{X: x, Y: y}) {
				g.Board.Rows[y] = g.Board.Rows[y].With(x, engine.Garbage)
			}
		}
	}
}

// stacks are the gaps to start from, top row first. The rest of each row is full.
var stacks = [][]string{
	{".", ".", ".", "."},
	{".", ".", ".", ".", ".", ".", ".", "."},
	{"..", "..", "..", ".."},
	{"....", "....", "....", "....", "....", "#...", "##.."},
	{"#..", "...", "#.#"},
	{"#...", "....", "#.#.", "#.##"},
	{"..#", "...", "#.#"},
	{"..#", "...", "#.#", "#.#", "#.#", "#.#", "#.#"},
	{"#...", "....", ".###", "..##", ".###"},
}

// playTick plays one tick, and returns what the game was fed.
func (s *scenario) playTick(dealer *engine.Dealer) (t tick) {
	g := &s.game
	if oneIn(s.random, s.attackEvery) {
		dealer.Attack(g, 1+s.random.IntN(s.attackRows), s.random.IntN(seats), g.Tick+s.random.IntN(20))
		queue := g.Garbage
		t.Garbage = queue[:queue.Len()]
	}
	if t.Deal = g.Pieces == 0 || oneIn(s.random, s.dealEvery); t.Deal {
		dealer.Deal(g)
	}
	for _, a := range s.player.play(g) {
		t.Actions = append(t.Actions, a.String())
		if !g.Apply(a) {
			t.Refused++
		}
	}
	g.Step()
	return t
}
