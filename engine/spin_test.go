package engine

import "testing"

// A clockwise turn and a drop make this a spin double.
const spinDouble = `
	##T..  .....
	#.TT#  .....
	##T##  ##...`

func TestSpins(t *testing.T) {
	for _, c := range []struct {
		name, script string
		spin         Spin
		pictures     string
	}{
		{"both cells beside the point", "cw hard", FullSpin, spinDouble},
		{"the timer locks it", "cw 30", FullSpin, spinDouble},
		{"refused moves keep it", "cw left right_wall soft hard", FullSpin, spinDouble},
		{"only two corners", "cw hard", NoSpin, `
			..T..  .....
			#.TT#  .....
			##T##  .....`},
		{"one cell beside the point, and the wall", "cw hard", MiniSpin, `
			.T...  .....
			TTT..  #....
			.####  ##...`},
		{"the floor fills two corners", "ccw hard", MiniSpin, `
			.T#..  ..#..
			#TT#.  #.##.
			.T...  .###.`},
		{"the last kick makes a mini full", "cw hard", FullSpin, `
			##T..  ##...
			#TTT.  #....
			#.##.  ####.
			#..#.  ####.
			#....  ##...`},
		{"a triple", "cw hard", FullSpin, `
			##T..  .....
			#TTT.  .....
			#.###  .....
			#..##  ##...
			#.###  #....`},
		{"no turn", "hard", NoSpin, `
			##...  .....
			#TTT#  .....
			##T##  ##...`},
		{"a shift after the turn", "flip left hard", NoSpin, `
			..#..  ..#..
			#TTT.  ##...
			..T..  ###..`},
		{"not a T", "cw hard", NoSpin, `
			.#L#.  .#.#.
			..L..  .###.
			..LL.  .#...`},
	} {
		t.Run(c.name, func(t *testing.T) {
			equal(t, "spin", story(t, preset("versus"), c.script, c.pictures).Last.Spin, c.spin)
		})
	}
}

func TestAFallOfOneRowLosesTheSpin(t *testing.T) {
	// Both end on the same cells, between the same three corners.
	inPlace := story(t, preset("versus"), "cw hard", `
		.....  .....
		.T...  .....
		TTT..  #....
		.####  ##...`)
	equal(t, "after a drop of no rows", inPlace.Last.Spin, MiniSpin)

	for _, script := range []string{"ccw hard", "ccw soft hard", "ccw sonic hard", "ccw 50 hard"} {
		fallen := story(t, preset("versus"), script, `
			.#...  .....
			TTT..  .#...
			.T...  #....
			.####  ##...`)
		equal(t, "after "+script, fallen.Last.Spin, NoSpin)
	}
}

func TestSpinsCanBeOff(t *testing.T) {
	g := story(t, preset("casual"), "cw hard", spinDouble)
	equal(t, "spin", g.Last.Spin, NoSpin)
	equal(t, "attack", g.Attack, 1)
}

func TestAnyPieceThatIsWedgedByATurnIsAMini(t *testing.T) {
	for _, c := range []struct {
		name, script string
		spin         Spin
		pictures     string
	}{
		{"an S under a roof", "cw hard", MiniSpin, `
			.S...
			.SS..
			##S.#
			#..##`},
		{"a T without three corners", "ccw hard", MiniSpin, `
			..#..
			..T..
			#.TT#
			.#T..`},
		{"a full T-spin", "cw hard", FullSpin, spinDouble},
		{"an O that turns on the spot", "cw hard", MiniSpin, readyDouble},
		{"no turn", "hard", NoSpin, readyDouble},
		{"free to rise", "cw hard", NoSpin, `
			#OO#.
			#OO##`},
		{"free to the left", "cw hard", NoSpin, `
			.#...
			.OO#.
			.OO##`},
		{"free to the right", "cw hard", NoSpin, `
			.#...
			#OO..
			#OO.#`},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := scene(t, preset("league"), c.pictures)
			play(t, g, c.script)
			equal(t, "spin", g.Last.Spin, c.spin)
		})
	}
}

func TestAWedgedPieceIsNoSpinUnlessAnyPieceCanSpin(t *testing.T) {
	g := scene(t, preset("versus"), readyDouble)
	play(t, g, "cw hard")
	equal(t, "spin", g.Last.Spin, NoSpin)
}
