package engine

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const grounded = `
	....T.....
	...TTT....`

// ticksToLock repeats a script, which must let one tick pass, until the piece locks.
func ticksToLock(t *testing.T, g *Game, scripts ...string) int {
	t.Helper()
	start, pieces := g.Tick, g.Pieces
	for i := 0; g.Pieces == pieces; i++ {
		if i > 10_000 {
			t.Fatal("the piece does not lock")
		}
		play(t, g, scripts[i%len(scripts)])
	}
	return g.Tick - start
}

func TestLockDelay(t *testing.T) {
	allResets := strings.Repeat("left right ", 7) + "left "
	for _, c := range []struct {
		name, pictures, script string
		ticksLeft              int
	}{
		{"a resting piece has 30 ticks", grounded, "", 30},
		{"a move restarts the timer", grounded, "29 left", 30},
		{"a turn restarts the timer", grounded, "29 flip", 30},
		{"a drop of no rows does not", grounded, "29 soft sonic", 1},
		{"a refused move does not", `
			.T....
			TTT...`, "29 left left_wall", 1},
		{"the fifteenth move still does", grounded, strings.Repeat("left right ", 7) + "29 left", 30},
		{"the sixteenth does not", grounded, allResets + "29 right", 1},
		{"a move to the wall is one move", grounded, strings.Repeat("left_wall right_wall ", 7) + "29 left_wall", 30},
		{"moves before touching down are free", `
			....T.....
			...TTT....
			..........`, allResets + "soft 29 right", 30},
		{"the timer waits in the air", `
			.OO...
			.OO...
			.#....`, "20 right", 29 + 30},
		{"a new lowest row gives a fresh timer", `
			..OO....
			..OO....
			####....`, allResets + "20 right_wall soft", 30},
		{"a new lowest row gives fresh resets", `
			..OO....
			..OO....
			####....`, allResets + "right_wall soft 1 " + strings.Repeat("left right ", 7) + "29 left", 30},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := scene(t, preset("versus"), c.pictures)
			play(t, g, c.script)
			equal(t, "pieces locked by the script", g.Pieces, 0)
			equal(t, "ticks left", ticksToLock(t, g, "1"), c.ticksLeft)
		})
	}
}

func TestWithNoResetsLeftAPieceInTheAirDropsAndLocks(t *testing.T) {
	story(t, preset("versus"), strings.Repeat("right left ", 8)+"right_wall 30", `
		OO....  ......
		OO....  ......
		###...  ###...
		###...  ###.##
		###...  ###.##`)
}

func TestClassicLocksWhenAStepDownFails(t *testing.T) {
	g := scene(t, preset("classic"), grounded)
	equal(t, "ticks of wiggling", ticksToLock(t, g, "left 1", "right 1"), 30)
	story(t, preset("classic"), "soft sonic 29 right 1", `
		OO...  .....
		OO...  .OO..
		#....  #OO..`)
}

func TestSteeringEveryTickSoonLocks(t *testing.T) {
	const overAGap = `
		...OO.....
		...OO.....
		####...###
		####...###`
	const flatI = `
		...IIII...`
	for _, name := range presetNames {
		for _, c := range []struct {
			pictures string
			scripts  []string
		}{
			{grounded, []string{"left 1", "right 1"}},
			{grounded, []string{"cw 1"}},
			{grounded, []string{"flip 1", "left ccw 1", "right cw 1"}},
			{overAGap, []string{"right 1", "left 1"}},
			{flatI, []string{"cw 1", "ccw 1"}},
			{flatI, []string{"cw 1"}},
			{flatI + "\n..........", []string{"cw 1", "ccw 1"}},
			{flatI + "\n..........", []string{"ccw cw 1"}},
		} {
			// Fifteen resets and the delay, after at most one step of gravity.
			if ticks := ticksToLock(t, scene(t, preset(name), c.pictures), c.scripts...); ticks > 60+15+30 {
				t.Errorf("%s: %q lasted %d ticks on%s", name, c.scripts, ticks, c.pictures)
			}
		}
	}
}

func TestTheLongestRestIsEightSeconds(t *testing.T) {
	g := scene(t, preset("versus"), grounded)
	play(t, g, strings.Repeat("29 left 29 right ", 7)+"29 left")
	ticksToLock(t, g, "right 1", "left 1")
	equal(t, "ticks", g.Tick, 15*29+30)
}

// stallBound is the most ticks, by docs/rules.md, that a piece can last without
// reaching a new lowest row.
func stallBound(r *Rules, gravity int) int {
	ticksPerRow := (wholeRow + gravity - 1) / gravity
	return (r.LockResets+1)*r.LockDelay + (3*r.LockResets+6)*ticksPerRow
}

func TestNoSteeringOutlastsTheBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := preset(rapid.SampledFrom(presetNames).Draw(t, "preset"))
		g := New(r)
		for y := range 6 {
			g.Board.Rows[y] = Row(rapid.Uint64().Draw(t, "row")) & lowBits &^ cellMask
		}
		g.feed(rapid.SampledFrom(allPieces).Draw(t, "kind"))
		g.Piece.Y = 6
		loop := rapid.SliceOfN(rapid.SampledFrom([]Action{Left, Right, CW, CCW, Flip}), 1, 6).Draw(t, "loop")
		pause := rapid.IntRange(1, 60).Draw(t, "pause")

		bound, lowest, since := stallBound(r, g.gravity()), FieldRows, 0
		for g.Pieces == 0 {
			if g.Tick%pause == 0 {
				g.Apply(loop[g.Tick/pause%len(loop)])
			}
			if g.Piece.bottom() < lowest {
				lowest, since = g.Piece.bottom(), g.Tick
			}
			if g.Tick-since > bound {
				t.Fatalf("the piece has lasted %d ticks above row %d", g.Tick-since, lowest)
			}
			g.Step()
		}
	})
}
