package engine

import (
	"slices"
	"testing"
)

func TestGuidelineScore(t *testing.T) {
	for _, c := range []struct {
		name  string
		locks []clearing
		want  []int
	}{
		{"lines", []clearing{single, miss, double, miss, triple, miss, quad}, []int{100, 0, 300, 0, 500, 0, 800}},
		{"spins without lines", []clearing{mini(0), full(0), full(0)}, []int{100, 400, 400}},
		{"mini single", times(1, mini(1)), []int{200}},
		{"mini double", times(1, mini(2)), []int{400}},
		{"spin single", times(1, full(1)), []int{800}},
		{"spin double", times(1, full(2)), []int{1200}},
		{"spin triple", times(1, full(3)), []int{1600}},
		{"back-to-back", []clearing{quad, full(0), full(2), miss, mini(1)}, []int{800, 400, 1800, 0, 300}},
		{"combo", times(4, single), []int{100, 150, 200, 250}},
		{"back-to-back leaves the combo's points alone", times(2, quad), []int{800, 1250}},
		{
			"perfect clears",
			[]clearing{perfect(single), miss, perfect(double), miss, perfect(triple), miss, perfect(quad), miss, perfect(quad)},
			[]int{900, 0, 1500, 0, 2300, 0, 2800, 0, 4400},
		},
	} {
		r := preset("versus")
		if got := chained(r, c.locks, func(l Lock) int { return r.scoreOf(l, 1) }); !slices.Equal(got, c.want) {
			t.Errorf("%s: scored %v, want %v", c.name, got, c.want)
		}
	}
}

const dropForADouble = `
	..OO  ....
	..OO  ....
	....  ....
	##..  ....
	##..  ....
	#.##  #.##`

func TestAClearScoresAtTheLevelBeforeIt(t *testing.T) {
	g := scene(t, preset("versus"), dropForADouble)
	g.Lines = 29
	play(t, g, "hard")
	equal(t, "score", g.Score, 300*3+3*2)
	equal(t, "level", g.Level(), 4)
}

func TestDropsScoreByTheRow(t *testing.T) {
	for script, want := range map[string]int{"soft soft": 2, "sonic soft": 19, "hard": 38, "soft hard": 37, "100": 0} {
		g := begin(preset("versus"), "TT")
		g.Lines = 50
		play(t, g, script)
		equal(t, script, g.Score, want)
	}
}

func TestClassicScoresLinesAlone(t *testing.T) {
	g := scene(t, preset("classic"), dropForADouble)
	g.Lines = 29
	play(t, g, "soft hard")
	equal(t, "score", g.Score, 200)
}
