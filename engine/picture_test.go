package engine

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The tests draw boards as pictures, top row first: "." is empty, "#" a locked
// cell, "G" garbage, and a piece's letter the falling piece. A picture is as
// wide as its field. Two may stand side by side, for before and after.

var (
	presetNames = []string{"versus", "league", "guideline", "casual", "classic"}
	allPieces   = []Kind{I, J, L, O, S, T, Z}
)

func preset(name string, changes ...func(*Rules)) *Rules {
	r, ok := Preset(name)
	if !ok {
		panic("no preset " + name)
	}
	for _, change := range changes {
		change(&r)
	}
	return &r
}

// panel returns the rows of the nth of the pictures that stand side by side.
func panel(pictures string, n int) (rows []string) {
	for line := range strings.Lines(strings.TrimSpace(pictures)) {
		rows = append(rows, strings.Fields(line)[n])
	}
	return rows
}

func kindOf(letter rune) Kind { return Kind(strings.IndexRune(".IJLOSTZG", letter)) }

// read returns the stack in a picture, and the kind and cells of its piece.
func read(rows []string, width int) (b Board, kind Kind, cells []Point) {
	b.Width = width
	for i, row := range rows {
		y := len(rows) - 1 - i
		for x, letter := range row {
			switch letter {
			case '.':
			case '#':
				b.Rows[y] = b.Rows[y].With(x, O)
			case 'G':
				b.Rows[y] = b.Rows[y].With(x, Garbage)
			default:
				kind, cells = kindOf(letter), append(cells, Point{x, y})
			}
		}
	}
	return b, kind, cells
}

func covers(p Piece, cells []Point) bool {
	own := p.Cells()
	return !slices.ContainsFunc(own[:], func(c Point) bool { return !slices.Contains(cells, c) })
}

// pieceOn returns the piece of a kind and rotation that covers the cells.
func pieceOn(kind Kind, rot int, cells []Point) (Piece, bool) {
	p := Piece{Kind: kind, Rot: rot}
	first := p.Cells()[0]
	for _, c := range cells {
		if at := p.Moved(c.X-first.X, c.Y-first.Y); covers(at, cells) {
			return at, true
		}
	}
	return p, false
}

// put makes p the falling piece, as if it had just fallen there.
func put(g *Game, p Piece) {
	g.Piece = p
	g.Control = Control{Lowest: p.bottom(), Touched: !g.Board.Fits(p.Moved(0, -1))}
}

// arrange gives g the stack and the piece of the first picture. Where several
// rotations cover the same cells, the piece has the lowest.
func arrange(t testing.TB, g *Game, pictures string) {
	t.Helper()
	rows := panel(pictures, 0)
	board, kind, cells := read(rows, len(rows[0]))
	g.Board = board
	for rot := range 4 {
		if p, ok := pieceOn(kind, rot, cells); ok {
			put(g, p)
			return
		}
	}
	t.Fatalf("no piece in the picture:%s", pictures)
}

// scene returns a game that stands as the first picture, with O pieces to come.
func scene(t testing.TB, r *Rules, pictures string) *Game {
	t.Helper()
	r.Width = len(panel(pictures, 0)[0])
	g := New(r)
	arrange(t, &g, pictures)
	g.Next = queueOf("OOOOOOOOOOOO")
	return &g
}

func queueOf(letters string) (q Queue) {
	for i, letter := range letters {
		q[i] = kindOf(letter)
	}
	return q
}

// begin returns a game on an empty field that is dealt the given pieces.
func begin(r *Rules, letters string) *Game {
	g := New(r)
	for _, letter := range letters {
		g.feed(kindOf(letter))
	}
	return &g
}

// play runs a script of action names and numbers. A number lets that many ticks pass.
func play(t testing.TB, g *Game, script string) {
	t.Helper()
	for word := range strings.FieldsSeq(script) {
		if ticks, err := strconv.Atoi(word); err == nil {
			for range ticks {
				g.Step()
			}
			continue
		}
		var a Action
		if err := a.UnmarshalText([]byte(word)); err != nil {
			t.Fatal(err)
		}
		if !g.Apply(a) {
			t.Fatalf("tick %d did not take %v", g.Tick, a)
		}
	}
}

// draw pictures at least the given number of rows, and all of the stack.
func draw(b *Board, p Piece, height int) (rows []string) {
	cells := p.Cells()
	for y := max(height, b.Height()) - 1; y >= 0; y-- {
		var row strings.Builder
		for x := range b.Width {
			switch k := b.Rows[y].At(x); {
			case p.Kind != Empty && slices.Contains(cells[:], Point{x, y}):
				row.WriteString(p.Kind.String())
			case k == Empty:
				row.WriteByte('.')
			case k == Garbage:
				row.WriteByte('G')
			default:
				row.WriteByte('#')
			}
		}
		rows = append(rows, row.String())
	}
	return rows
}

func wantRows(t testing.TB, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// wantAfter checks that g stands as the second picture.
func wantAfter(t testing.TB, g *Game, pictures string) {
	t.Helper()
	rows := panel(pictures, 1)
	wantRows(t, draw(&g.Board, g.Piece, len(rows)), rows)
}

// story plays a script from the first picture, and expects the second.
func story(t testing.TB, r *Rules, script, pictures string) *Game {
	t.Helper()
	g := scene(t, r, pictures)
	play(t, g, script)
	wantAfter(t, g, pictures)
	return g
}

func equal[V comparable](t testing.TB, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
