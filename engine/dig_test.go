package engine

import "testing"

func dig(rows int, seed byte, changes ...func(*Rules)) *Game {
	rules := preset("versus", changes...)
	rules.GoalGarbage = rows
	g, d := New(rules), NewDealer(Seed{seed})
	d.Deal(&g)
	return &g
}

// plug clears the top row of garbage, with an upright I whose rest is then taken away.
func plug(g *Game) {
	hole := int(g.Holes[g.GarbageCleared] - '0')
	g.Piece = Piece{Kind: I, Rot: 1, Y: g.Rules.Height}
	g.Piece.X = hole - g.Piece.Cells()[0].X
	g.Next[0] = O
	g.Apply(Hard)
	g.Step()
	for y, row := range g.Board.Rows {
		if !row.hasGarbage() {
			g.Board.Rows[y] = 0
		}
	}
}

func TestNeighbouringRowsToDigNeverShareAHole(t *testing.T) {
	for width := 4; width <= MaxWidth; width++ {
		holes := dig(100, 1, func(r *Rules) { r.Width = width }).Holes
		columns := map[byte]bool{}
		for i := range len(holes) {
			columns[holes[i]] = true
			if int(holes[i]-'0') >= width || i > 0 && holes[i] == holes[i-1] {
				t.Fatalf("width %d has the holes %s", width, holes)
			}
		}
		if len(holes) != 100 || len(columns) != width {
			t.Errorf("width %d has %d holes in %d columns", width, len(holes), len(columns))
		}
	}
}

// Stored replays depend on these.
func TestTheSeedDecidesTheRowsToDigAndTheyLeaveItsPiecesAlone(t *testing.T) {
	g, plain := dig(18, 1), dig(0, 1)
	if want := "584089239152353192"; g.Holes != want || dig(18, 2).Holes == want {
		t.Errorf("the holes are %s, and should be %s for this seed alone", g.Holes, want)
	}
	if g.Next != plain.Next || plain.Holes != "" || plain.Board.Height() != 0 {
		t.Errorf("without rows to dig there are the pieces %v and the holes %q", plain.Next, plain.Holes)
	}
}

func TestRowsRiseAsTheyAreDugUntilTheLastEndsTheGame(t *testing.T) {
	for _, c := range []struct{ rows, height int }{{3, 20}, {10, 20}, {18, 20}, {100, 20}, {18, 11}} {
		g := dig(c.rows, 3, func(r *Rules) { r.Height = c.height })
		for left := c.rows; left > 0; left-- {
			shown := min(left, c.height/2)
			if g.End != Playing || g.Board.Height() != shown {
				t.Fatalf("%v with %d left: %d rows, and the end %q", c, left, g.Board.Height(), g.End)
			}
			for i := range shown {
				row := g.Board.Rows[shown-1-i]
				if row.count() != g.Rules.Width-1 || row.At(int(g.Holes[c.rows-left+i]-'0')) != Empty {
					t.Fatalf("%v with %d left: row %d from the top is %x", c, left, i, row)
				}
			}
			plug(g)
		}
		if g.End != Finished || g.GarbageCleared != c.rows {
			t.Errorf("%v ends as %q with %d dug", c, g.End, g.GarbageCleared)
		}
	}
}

func TestAClearAboveTheRowsToDigCountsForNothing(t *testing.T) {
	g := dig(1, 4)
	for x := 4; x < g.Rules.Width; x++ {
		g.Board.Rows[1] = g.Board.Rows[1].With(x, L)
	}
	g.Piece = Piece{Kind: I, Y: 5}
	g.Apply(Hard)
	if g.Lines != 1 || g.End != Playing || g.Board.Height() != 1 {
		t.Errorf("%d lines, %d rows and the end %q", g.Lines, g.Board.Height(), g.End)
	}
}
