package engine

import "testing"

func TestASpikeEndsWithAGapOfOverASecond(t *testing.T) {
	var carried Game
	for _, c := range []struct {
		name, picture string
		tick, largest int
	}{
		{"an attack", readyQuad, 100, 4},
		{"another, a second later", readyDouble, 160, 5},
		{"a clear that makes none", readySingle, 200, 5},
		{"a tick too late for the last attack", readyQuad, 221, 5},
		{"a larger spike", readyQuad, 222, 8},
	} {
		carried = *dropped(t, preset("versus"), c.picture, func(g *Game) {
			g.Tick, g.Spike, g.LargestSpike = c.tick, carried.Spike, carried.LargestSpike
		})
		equal(t, c.name, carried.LargestSpike, c.largest)
	}
}

func TestASpikeCountsAttackThatCancels(t *testing.T) {
	g := dropped(t, preset("versus"), readyQuad, func(g *Game) { g.Garbage = GarbageQueue{{Rows: 9}} })
	equal(t, "sent", g.Sent, 0)
	equal(t, "spike", g.LargestSpike, 4)
}

func TestOnlyTheGarbageRowsOfAClearCountAsGarbageCleared(t *testing.T) {
	g := scene(t, preset("versus"), `
		I####
		I####
		IGGGG
		IGGGG
		GG.GG`)
	play(t, g, "hard")
	equal(t, "lines", g.Lines, 4)
	equal(t, "garbage cleared", g.GarbageCleared, 2)
}
