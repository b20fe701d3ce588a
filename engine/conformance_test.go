package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// TestConformance checks the engine against cases that other engines answered.
// They are read from the folder that ROWFALL_CONFORMANCE names.
func TestConformance(t *testing.T) {
	dir := os.Getenv("ROWFALL_CONFORMANCE")
	if dir == "" {
		t.Skip("ROWFALL_CONFORMANCE is not set")
	}
	runCases(t, dir, "rotation", checkRotation)
	runCases(t, dir, "spin", checkSpin)
	runCases(t, dir, "attack", checkAttack)
	runCases(t, dir, "openers", checkOpener)
	runCases(t, dir, "league", checkLeague)
}

// runCases runs each line of a file as a subtest, named by its id.
func runCases[Case any](t *testing.T, dir, name string, check func(*testing.T, Case)) {
	t.Run(name, func(t *testing.T) {
		data, err := os.ReadFile(filepath.Join(dir, name+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		count := 0
		for line := range bytes.Lines(bytes.TrimSpace(data)) {
			count++
			var c Case
			var head struct{ ID string }
			for _, into := range []any{&c, &head} {
				if err := json.Unmarshal(line, into); err != nil {
					t.Fatalf("line %d: %v", count, err)
				}
			}
			t.Run(head.ID, func(t *testing.T) { check(t, c) })
		}
		if count == 0 {
			t.Fatal("the file holds no cases")
		}
		t.Logf("%d cases", count)
	})
}

type caseCells [][2]int

func (cells caseCells) points() (points []Point) {
	for _, c := range cells {
		points = append(points, Point{c[0], c[1]})
	}
	return points
}

type casePiece struct {
	Kind  Kind
	Rot   int
	Cells caseCells
}

func (c casePiece) piece(t *testing.T) Piece {
	t.Helper()
	p, ok := pieceOn(c.Kind, c.Rot, c.Cells.points())
	if !ok {
		t.Fatalf("%v in rotation %d does not cover %v", c.Kind, c.Rot, c.Cells)
	}
	return p
}

// caseTurn is an action, except that the cases call a flip "180".
type caseTurn Action

func (c *caseTurn) UnmarshalText(text []byte) error {
	if string(text) == "180" {
		text = []byte("flip")
	}
	return (*Action)(c).UnmarshalText(text)
}

func caseGame(t *testing.T, r *Rules, rows []string, c casePiece) *Game {
	t.Helper()
	g := New(r)
	g.Board, _, _ = read(rows, r.Width)
	putCase(t, &g, c)
	return &g
}

func putCase(t *testing.T, g *Game, c casePiece) {
	t.Helper()
	put(g, c.piece(t))
	if !g.Board.Fits(g.Piece) {
		t.Fatalf("%+v does not fit", g.Piece)
	}
}

func wantStack(t *testing.T, g *Game, rows []string) {
	t.Helper()
	wantRows(t, draw(&g.Board, Piece{}, len(rows)), rows)
}

func checkRotation(t *testing.T, c struct {
	System string
	Board  []string
	Piece  casePiece
	Turn   caseTurn
	Want   *casePiece
	Kick   int
},
) {
	g := caseGame(t, withKicks(c.System), c.Board, c.Piece)
	from := g.Piece
	g.Apply(Action(c.Turn))
	if c.Want == nil {
		equal(t, "piece after a refused turn", g.Piece, from)
		return
	}
	equal(t, "piece", g.Piece, c.Want.piece(t))
	kicks := g.Rules.kicks(from.Kind)[from.Rot][g.Piece.Rot]
	equal(t, "kick", slices.Index(kicks, Point{g.Piece.X - from.X, g.Piece.Y - from.Y}), c.Kick)
}

func checkSpin(t *testing.T, c struct {
	Board []string
	Piece casePiece
	Turn  caseTurn
	Want  struct {
		Cells      caseCells
		Spin       Spin
		Lines      int
		BoardAfter []string `json:"board_after"`
	}
},
) {
	g := caseGame(t, preset("guideline"), c.Board, c.Piece)
	g.Apply(Action(c.Turn))
	if !covers(g.Piece, c.Want.Cells.points()) {
		t.Fatalf("turned to %v, want %v", g.Piece.Cells(), c.Want.Cells)
	}
	g.lock()
	equal(t, "spin", g.Last.Spin, c.Want.Spin)
	equal(t, "lines", g.Last.Lines(), c.Want.Lines)
	wantStack(t, g, c.Want.BoardAfter)
}

func checkAttack(t *testing.T, c struct {
	Table string
	Locks []clearing
	Want  []int
},
) {
	if got := attacks(c.Table, c.Locks); len(got) == 0 || !slices.Equal(got, c.Want) {
		t.Errorf("sent %v, want %v", got, c.Want)
	}
}

func checkOpener(t *testing.T, c struct {
	Placements []casePiece
	Via        []*struct {
		Piece casePiece
		Turn  caseTurn
	}
	Want struct {
		Lines, Attack []int
		Spins         []Spin
		BoardAfter    []string `json:"board_after"`
	}
},
) {
	if len(c.Placements) == 0 {
		t.Fatal("the case holds no placements")
	}
	g := begin(preset("guideline"), "")
	for i, placement := range c.Placements {
		if via := c.Via[i]; via != nil {
			putCase(t, g, via.Piece)
			g.Apply(Action(via.Turn))
		} else {
			putCase(t, g, placement)
		}
		play(t, g, "hard 1")
		at := fmt.Sprintf("placement %d: ", i)
		equal(t, at+"piece", g.Last.Piece, placement.piece(t))
		equal(t, at+"lines", g.Last.Lines(), c.Want.Lines[i])
		equal(t, at+"spin", g.Last.Spin, c.Want.Spins[i])
		equal(t, at+"attack", g.Last.Attack, c.Want.Attack[i])
	}
	wantStack(t, g, c.Want.BoardAfter)
}

func checkLeague(t *testing.T, c struct {
	Board  []string
	Piece  casePiece
	Turn   *caseTurn
	Before struct {
		Pieces, Combo, Pending, Sent int
		BackToBack                   int `json:"back_to_back"`
	}
	Want struct {
		Cells                        caseCells
		Spin                         Spin
		Perfect                      bool
		Lines, Attack, Sent, Pending int
		BackToBack                   int `json:"back_to_back"`
	}
},
) {
	g := caseGame(t, preset("league"), c.Board, c.Piece)
	g.Pieces, g.Combo, g.BackToBack, g.Sent = c.Before.Pieces, c.Before.Combo, c.Before.BackToBack, c.Before.Sent
	dealer := NewDealer(Seed{})
	dealer.Attack(g, c.Before.Pending, 1, g.Tick)
	if c.Turn != nil {
		g.Apply(Action(*c.Turn))
	}
	g.Apply(Hard)
	if !covers(g.Last.Piece, c.Want.Cells.points()) {
		t.Fatalf("locked on %v, want %v", g.Last.Piece.Cells(), c.Want.Cells)
	}
	equal(t, "spin", g.Last.Spin, c.Want.Spin)
	equal(t, "lines", g.Last.Lines(), c.Want.Lines)
	equal(t, "perfect", g.Last.Perfect, c.Want.Perfect)
	equal(t, "back-to-back", g.BackToBack, c.Want.BackToBack)
	equal(t, "attack", g.Last.Attack, c.Want.Attack)
	equal(t, "sent", g.Last.Sent, c.Want.Sent)
	equal(t, "pending", g.Garbage.Rows(), c.Want.Pending)
}
