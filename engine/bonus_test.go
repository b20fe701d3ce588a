package engine

import (
	"fmt"
	"testing"
)

// Each of these is one hard drop from the clear that it is named for.
const (
	readySingle = `
		#....
		IIII#`
	readyDouble = `
		.#...
		#OO##
		#OO##`
	readyQuad = `
		.#...
		I####
		I####
		I####
		I####`
	readyPerfectDouble = `
		OO###
		OO###`
)

// dropped returns a game after a hard drop from a picture and a state.
func dropped(t *testing.T, r *Rules, picture string, before func(*Game)) *Game {
	t.Helper()
	g := scene(t, r, picture)
	before(g)
	play(t, g, "hard")
	return g
}

func inChain(n int) func(*Game) { return func(g *Game) { g.BackToBack = n } }

func TestEndingALongChainSendsASurgeInThreeParts(t *testing.T) {
	for chain, want := range map[int][5]int{
		0: {3: 1}, 4: {3: 1}, 5: {1, 1, 2, 1}, 6: {2, 2, 1, 1}, 7: {2, 2, 2, 1}, 21: {7, 7, 6, 1},
	} {
		g := dropped(t, preset("league"), readyDouble, inChain(chain))
		equal(t, fmt.Sprint("attacks after a chain of ", chain), g.Last.Sends(), want)
		equal(t, "surge", g.Last.Surge, want[0]+want[1]+want[2])
		equal(t, "rows sent", g.Sent, g.Last.Surge+1)
		equal(t, "chain", g.BackToBack, 0)
	}
}

func TestOnlyAPlainClearReleasesTheSurge(t *testing.T) {
	for picture, chain := range map[string]int{idle: 9, readyQuad: 10, readyPerfectDouble: 10} {
		g := dropped(t, preset("league"), picture, inChain(9))
		equal(t, "surge"+picture, g.Last.Surge, 0)
		equal(t, "chain"+picture, g.BackToBack, chain)
	}
	equal(t, "attack without the rule", dropped(t, preset("versus"), readyDouble, inChain(9)).Attack, 1)
}

func TestCancellingSpendsTheFirstAttacksFirst(t *testing.T) {
	g := dropped(t, preset("league"), readyDouble, func(g *Game) {
		g.Pieces, g.BackToBack, g.Garbage = 50, 10, GarbageQueue{{Rows: 4}}
	})
	equal(t, "attacks", g.Last.Sends(), [5]int{0, 2, 3, 1})
}

func TestAPerfectClearCanBeDifficultAndAnAttackOfItsOwn(t *testing.T) {
	g := dropped(t, preset("league"), readyPerfectDouble, inChain(1))
	equal(t, "attacks", g.Last.Sends(), [5]int{3: 1 + 1, 4: 5})
	equal(t, "chain", g.BackToBack, 2)

	g = dropped(t, preset("versus"), readyPerfectDouble, inChain(1))
	equal(t, "attacks without the rules", g.Last.Sends(), [5]int{3: 1 + 10})
	equal(t, "chain without the rules", g.BackToBack, 0)

	for _, table := range []string{"plain", "guideline", "multiplier"} {
		r := preset("versus", func(r *Rules) { r.Attack, r.PerfectAttack = table, 3 })
		equal(t, "attack under "+table, dropped(t, r, readyPerfectDouble, inChain(0)).Attack, 1+3)
	}
}

func TestAQuadOrASpinThatRemovesGarbageAddsARow(t *testing.T) {
	for _, c := range []struct {
		name, preset, script string
		combo, want          int
		picture              string
	}{
		{"a quad", "league", "hard", 0, 4 + 1, ".#... \n I#### \n I#### \n I#### \n IGGGG"},
		{"after the multiplier", "league", "hard", 4, 8 + 1, ".#... \n I#### \n I#### \n I#### \n IGGGG"},
		{"a mini", "league", "cw hard", 0, 1 + 1, ".#... \n #OO## \n GOOGG"},
		{"a plain clear", "league", "hard", 0, 1, ".#... \n #OO## \n GOOGG"},
		{"garbage that stays", "league", "hard", 0, 4, "I#### \n I#### \n I#### \n I#### \n GG.GG"},
		{"without the rule", "versus", "hard", 0, 4, ".#... \n I#### \n I#### \n I#### \n IGGGG"},
	} {
		g := scene(t, preset(c.preset), c.picture)
		g.Combo = c.combo
		play(t, g, c.script)
		equal(t, c.name, g.Attack, c.want)
	}
}

func TestLateAttacksGrow(t *testing.T) {
	const second, start = TickRate, 180 * TickRate
	for _, c := range []struct {
		name, picture      string
		tick, combo, chain int
		want               [5]int
	}{
		{"not yet by a row", readyQuad, start + 32*second - 1, 0, 0, [5]int{3: 4}},
		{"by a row", readyQuad, start + 32*second, 0, 0, [5]int{3: 5}},
		{"twofold", readyQuad, start + 125*second, 0, 0, [5]int{3: 8}},
		{"rounded once", readyDouble, start + 125*second, 2, 0, [5]int{3: 3}},
		{"a surge", readySingle, start + 125*second, 0, 7, [5]int{4, 4, 4}},
		{"a perfect clear", readyPerfectDouble, start + 125*second, 0, 0, [5]int{3: 2, 4: 10}},
		{"up to a bound", readyQuad, start + 100_000*second, 0, 0, [5]int{3: maxAttack}},
	} {
		g := dropped(t, preset("league"), c.picture, func(g *Game) { g.Tick, g.Combo, g.BackToBack = c.tick, c.combo, c.chain })
		equal(t, c.name, g.Last.Sends(), c.want)
	}
	equal(t, "without the rule", dropped(t, preset("versus"), readyQuad, func(g *Game) { g.Tick = 2 * start }).Attack, 4)
}

func TestAfterAClearAPieceWithNoRoomMovesUp(t *testing.T) {
	towering := func(height int) func(*Game) {
		return func(g *Game) {
			for y := 3; y < height; y++ {
				g.Board.Rows[y] = Row(0).With(1, Garbage)
			}
		}
	}
	g := dropped(t, preset("league"), readySingle, towering(24))
	equal(t, "piece", g.Piece, Piece{Kind: O, X: 1, Y: 23})
	play(t, g, "hold")
	equal(t, "piece after a hold", g.Piece, Piece{Kind: O, X: 1, Y: 23})
	play(t, g, "1 hard")
	equal(t, "after a lock that clears nothing", g.End, BlockOut)

	equal(t, "with no room above", dropped(t, preset("league"), readySingle, towering(FieldRows)).End, BlockOut)
	equal(t, "without the rule", dropped(t, preset("versus"), readySingle, towering(24)).End, BlockOut)
}
