package engine

import (
	"fmt"
	"math/big"
	"testing"
)

func TestLevelGravityFollowsTheFormula(t *testing.T) {
	g := New(preset("casual"))
	for level := int64(1); level <= 40; level++ {
		// A row takes (0.8 − 0.007(L−1))^(L−1) seconds.
		speed := big.NewRat(1_000_000, 60)
		for range level - 1 {
			speed.Quo(speed, big.NewRat(800-7*(level-1), 1000))
		}
		want := new(big.Int).Add(speed.Num(), speed.Denom())
		want.Sub(want, big.NewInt(1)).Quo(want, speed.Denom())
		if limit := big.NewInt(20_000_000); want.Cmp(limit) > 0 {
			want = limit
		}
		for _, g.Lines = range []int{10 * int(level-1), 10*int(level) - 1} {
			equal(t, fmt.Sprintf("after %d lines", g.Lines), int64(g.gravity()), want.Int64())
		}
	}
}

func TestTheRampGrowsEachSecondAfterAMinute(t *testing.T) {
	const second = TickRate
	g := New(preset("versus"))
	g.Lines = 100
	for tick, want := range map[int]int{
		0: 20_000, 61*second - 1: 20_000, 61 * second: 22_500, 62*second - 1: 22_500, 120 * second: 170_000,
		8051 * second: 19_997_500, 8052 * second: 20_000_000, 9000 * second: 20_000_000,
	} {
		g.Tick = tick
		equal(t, fmt.Sprint("at tick ", tick), g.gravity(), want)
	}
}

func TestTicksPerRowAtTheStart(t *testing.T) {
	for name, period := range map[string]int{"versus": 50, "guideline": 50, "casual": 60, "classic": 30} {
		g := begin(preset(name), "T")
		top := g.Piece.Y
		for tick := 1; tick <= 10*period; tick++ {
			g.Step()
			if fallen := top - g.Piece.Y; fallen != tick/period {
				t.Fatalf("%s: fell %d rows in %d ticks", name, fallen, tick)
			}
		}
	}
}

func TestEachPieceStartsItsFallAfresh(t *testing.T) {
	for _, action := range []string{"hard", "hold"} {
		g := begin(preset("versus"), "TT")
		top := g.Piece.Y
		play(t, g, "49 "+action+" 49")
		equal(t, "row 49 ticks after "+action, g.Piece.Y, top)
		play(t, g, "1")
		equal(t, "row a tick later", g.Piece.Y, top-1)
	}
}

func TestFullGravityLandsInOneTickAndPassesThroughNothing(t *testing.T) {
	story(t, preset("versus", func(r *Rules) { r.GravityRate = 20_000_000 }), "1", `
		IIII.  .....
		.....  .....
		.....  IIII.
		..#..  ..#..
		.....  .....
		.....  .....`)
}

func TestTheRampCanStartLaterAndGrowFaster(t *testing.T) {
	const second = TickRate
	g := New(preset("league"))
	for tick, want := range map[int]int{121*second - 1: 20_000, 121 * second: 23_500, 180 * second: 230_000} {
		g.Tick = tick
		equal(t, fmt.Sprint("at tick ", tick), g.gravity(), want)
	}
}
