package bot

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/internal/testsize"
)

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// eachPosition visits positions from the given number of games, under rules
// from the ends of every range, with garbage, and some of them mid-piece.
func eachPosition(t *testing.T, games int, visit func(g engine.Game, level int)) {
	t.Helper()
	for seed := range games {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		r := preset(t, pick(rng, "versus", "league", "guideline", "casual", "classic"))
		if seed%4 != 0 {
			r.Width, r.Height, r.Previews = 4+rng.IntN(7), pick(rng, 10, 15, 20), pick(rng, 0, 1, 6)
			r.Hold, r.Kicks = pick(rng, true, false), pick(rng, "srs+", "srs", "simple", "none")
			r.LockDelay, r.LockResets = pick(rng, 0, 1, 5, 30, 120), pick(rng, 0, 1, 15, 30)
			r.Gravity, r.GravityRate = "fixed", pick(rng, 1000, 20_000, 300_000, 1_000_000, 20_000_000)
			r.GoalSeconds = pick(rng, 0, 0, 0, 3)
		}
		s := newSeat(r, MinLevel+seed%MaxLevel, seed)
		for range 6 {
			visit(s.Game, s.level)
			s.dealer.Attack(&s.Game, rng.IntN(3), 1, s.Tick)
			s.playTo(s.Pieces + 1 + rng.IntN(2))
			for range pick(rng, 0, 0, rng.IntN(30)) {
				s.tick()
			}
		}
	}
}

// ticksToLock returns how many steps the piece outlives if it is left alone, up to limit.
func ticksToLock(g engine.Game, limit int) (ticks int) {
	for pieces := g.Pieces; ticks < limit; ticks++ {
		if g.Step(); g.Pieces != pieces || g.End != engine.Playing {
			break
		}
	}
	return ticks
}

func TestPlanPausesAndThenDrops(t *testing.T) {
	t.Parallel()
	eachPosition(t, testsize.Pick(25, 2000), func(g engine.Game, level int) {
		moves, life := Plan(g, level), ticksToLock(g, route.MinPause)
		if g.Piece.Kind == engine.Empty || life == 0 && g.Control.Dropped {
			if moves != nil {
				t.Fatalf("got %v with no piece to drop", moves)
			}
			return
		}
		play(t, g, moves)
		if moves[0].Wait < life {
			t.Fatalf("under %+v, %v starts too soon", *g.Rules, moves)
		}
	})
}

func TestPlanUsesOnlyWhatAPlayerSees(t *testing.T) {
	t.Parallel()
	eachPosition(t, testsize.Pick(15, 1000), func(g engine.Game, level int) {
		other := g
		for i := g.Rules.Previews; i < g.Next.Len(); i++ {
			other.Next[i] = g.Next[i]%engine.Z + 1
		}
		for i := range g.Garbage.Len() {
			other.Garbage[i].Hole = (g.Garbage[i].Hole + 1) % uint8(g.Rules.Width)
		}
		var hidden []Move
		var wg sync.WaitGroup
		wg.Go(func() { hidden = Plan(other, level) })
		moves := Plan(g, level)
		if wg.Wait(); !slices.Equal(moves, hidden) {
			t.Fatalf("under %+v, what is hidden changed %v to %v", *g.Rules, moves, hidden)
		}
	})
}

func TestPlanTakesTheNearestLevel(t *testing.T) {
	t.Parallel()
	g := newSeat(preset(t, "versus"), MinLevel, 1).Game
	if !slices.Equal(Plan(g, -3), Plan(g, MinLevel)) || !slices.Equal(Plan(g, 99), Plan(g, MaxLevel)) {
		t.Error("a level out of range plays differently from the nearest")
	}
}

func TestPlanSpinsATriple(t *testing.T) {
	t.Parallel()
	g := picture(t, preset(t, "versus"), "TOIJLS", tripleSlot)
	if got := play(t, g, Plan(g, MaxLevel)).Last; got.Spin != engine.FullSpin || got.Lines() != 3 {
		t.Errorf("locked %+v", got)
	}
}

func TestTopLevelCopesWithOtherRules(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*engine.Rules){
		"casual":      func(r *engine.Rules) { *r = *preset(t, "casual") },
		"classic":     func(r *engine.Rules) { *r = *preset(t, "classic") },
		"20G":         func(r *engine.Rules) { r.GravityRate = 20_000_000 },
		"4 wide":      func(r *engine.Rules) { r.Width = 4 },
		"10 high":     func(r *engine.Rules) { r.Height = 10 },
		"no previews": func(r *engine.Rules) { r.Previews = 0 },
	} {
		rules := calm(t)
		change(rules)
		s := newSeat(rules, MaxLevel, 1)
		if s.playTo(testsize.Pick(60, 300)); s.End != engine.Playing {
			t.Errorf("%s: %v after %d pieces", name, s.End, s.Pieces)
		}
	}
}

func TestPlanSpinsAnSWhereThatKeepsTheChain(t *testing.T) {
	t.Parallel()
	g := picture(t, preset(t, "league"), "SOIJLT", `
		####..####
		###..#####`)
	g.Board.Rows[2], g.BackToBack = engine.Row(0).With(0, engine.O), 3
	if got := play(t, g, Plan(g, MaxLevel)); got.Last.Spin != engine.MiniSpin || got.BackToBack != 4 {
		t.Errorf("locked %+v", got.Last)
	}
}

func TestTopLevelChargesAndSendsSurges(t *testing.T) {
	t.Parallel()
	s := newSeat(preset(t, "league"), MaxLevel, 1)
	minis, surges := 0, 0
	for s.Pieces < testsize.Pick(250, 1000) && s.End == engine.Playing {
		if s.Pieces%12 == 0 {
			s.dealer.Attack(&s.Game, 4, 1, s.Tick)
		}
		s.playTo(s.Pieces + 1)
		if s.Last.Spin == engine.MiniSpin && s.Last.Piece.Kind != engine.T && s.Last.Lines() > 0 {
			minis++
		}
		if s.Last.Surge > 0 {
			surges++
		}
	}
	t.Logf("%d rows in %d pieces, with %d minis by other pieces than T and %d surges", s.Attack, s.Pieces, minis, surges)
	if s.End != engine.Playing || minis == 0 || surges == 0 {
		t.Errorf("want minis and surges in a game that goes on; its end is %q", s.End)
	}
}
