package engine

import "cmp"

// Gravity is counted in millionths of a row a tick.
const (
	wholeRow   = 1_000_000
	maxGravity = 20 * wholeRow

	// What a RampAfter and a RampGrowth of 0 stand for.
	usualRampAfter  = 60
	usualRampGrowth = 2_500
)

// levelGravity is (0.8 − 0.007(L−1))^(L−1) seconds a row from level 1, rounded
// up. The last entry holds for every later level.
var levelGravity = [...]int{
	16_667, 21_018, 26_978, 35_257, 46_923, 63_613, 87_869, 123_700, 177_528, 259_802,
	387_812, 590_647, 918_106, 1_456_961, 2_361_181, 3_909_100, 6_613_537, 11_437_941, maxGravity,
}

func (g *Game) gravity() int {
	switch r := g.Rules; r.Gravity {
	case "levels":
		return lookup(levelGravity[:], g.Level()-1)
	case "ramp":
		seconds := g.secondsPast(cmp.Or(r.RampAfter, usualRampAfter))
		return min(r.GravityRate+seconds*cmp.Or(r.RampGrowth, usualRampGrowth), maxGravity)
	default:
		return r.GravityRate
	}
}

func (g *Game) fall() {
	g.Control.Fall += g.gravity()
	rows := g.Control.Fall / wholeRow
	g.Control.Fall %= wholeRow
	if g.descend(rows) < rows && g.Rules.LockDelay == 0 {
		g.lock()
	}
}

// lookup reads a table whose last entry holds for every later index.
func lookup(table []int, i int) int { return table[min(i, len(table)-1)] }
