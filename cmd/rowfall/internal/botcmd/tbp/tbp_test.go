package tbp

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
)

// patience is a timeout that no test should reach.
const patience = 20 * time.Second

func kindOf(letter rune) engine.Kind { return engine.Kind(strings.IndexRune(".IJLOSTZG", letter)) }

// gameOf returns a game with two previews, the given pieces, and rows from the bottom up.
func gameOf(pieces string, rows ...string) engine.Game {
	rules, _ := engine.Preset("versus")
	rules.Previews = 2
	g := engine.New(&rules)
	g.Piece, g.Control.Lowest = rules.Spawn(kindOf(rune(pieces[0]))), rules.Height
	for i, letter := range pieces[1:] {
		g.Next[i] = kindOf(letter)
	}
	for y, row := range rows {
		for x, letter := range row {
			g.Board.Rows[y] = g.Board.Rows[y].With(x, kindOf(letter))
		}
	}
	return g
}

func move(kind, orientation string, x, y int) string {
	return fmt.Sprintf(`{"location":{"type":%q,"orientation":%q,"x":%d,"y":%d},"spin":null}`, kind, orientation, x, y)
}

func suggestion(moves ...string) string {
	return `{"type":"suggestion","moves":[` + strings.Join(moves, ",") + `],"move_info":null}`
}

func started(t *testing.T, s script, stderr io.Writer) *Program {
	t.Helper()
	p, err := Start(t.Context(), s.command(), stderr, patience)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// playPiece has the program play one piece of g.
func playPiece(t *testing.T, p *Program, g *engine.Game) {
	t.Helper()
	s, err := p.Suggest(t.Context(), *g)
	if err != nil {
		t.Fatal(err)
	}
	moves, err := p.Play(*g, s, bot.MaxLevel)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range moves {
		for range m.Wait {
			g.Step()
		}
		g.Apply(m.Action)
	}
}

func TestLocationsNameTheRightCells(t *testing.T) {
	for l, want := range map[location]string{
		{"I", "north", 4, 4}: "[{3 4} {4 4} {5 4} {6 4}]",
		{"I", "east", 4, 4}:  "[{4 2} {4 3} {4 4} {4 5}]",
		{"I", "south", 4, 4}: "[{2 4} {3 4} {4 4} {5 4}]",
		{"I", "west", 4, 4}:  "[{4 3} {4 4} {4 5} {4 6}]",
		{"O", "north", 4, 4}: "[{4 4} {4 5} {5 4} {5 5}]",
		{"O", "east", 4, 4}:  "[{4 3} {4 4} {5 3} {5 4}]",
		{"O", "south", 4, 4}: "[{3 3} {3 4} {4 3} {4 4}]",
		{"O", "west", 4, 4}:  "[{3 4} {3 5} {4 4} {4 5}]",
		{"T", "east", 4, 4}:  "[{4 3} {4 4} {4 5} {5 4}]",
		{"S", "south", 4, 4}: "[{3 3} {4 3} {4 4} {5 4}]",
		{"L", "north", 4, 4}: "[{3 4} {4 4} {5 4} {5 5}]",
	} {
		p, _ := l.piece()
		cells := p.Cells()
		slices.SortFunc(cells[:], func(a, b engine.Point) int { return (a.X-b.X)*10 + a.Y - b.Y })
		if got := fmt.Sprint(cells); got != want {
			t.Errorf("%v covers %s, want %s", l, got, want)
		}
	}
}

func TestPlaysTheFirstMoveInReachWithItsTrueSpin(t *testing.T) {
	var log transcript
	triple := strings.Replace(move("T", "east", 1, 1), "null", `"tiny"`, 1)
	p := started(t, script{"suggest": {
		"", `{"type":"log","moves":"not ours"}`,
		suggestion("null", move("O", "north", 4, 15), triple, move("O", "north", 6, 3)),
	}}, &log)
	g := gameOf("OTIJL", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG", "J.........", "JJ........")
	g.Combo, g.BackToBack = 2, 3
	playPiece(t, p, &g)
	p.Close()

	if g.Last.Spin != engine.FullSpin || g.Last.Lines() != 3 || g.Hold != engine.O || p.Name != "Scripted" {
		t.Errorf("%s locked %+v, holding %v", p.Name, g.Last, g.Hold)
	}
	empty := "[" + strings.Repeat("null,", 9) + "null]"
	want := []string{
		`{"type":"rules"}`,
		`{"type":"start","hold":null,"queue":["O","T","I"],"combo":2,"back_to_back":true,"board":[` +
			`["G",null,"G","G","G","G","G","G","G","G"],["G",null,null,"G","G","G","G","G","G","G"],` +
			`["G",null,"G","G","G","G","G","G","G","G"],["J",null,null,null,null,null,null,null,null,null],` +
			`["J","J",null,null,null,null,null,null,null,null]` + strings.Repeat(","+empty, 35) + `]}`,
		`{"type":"suggest"}`,
		`{"type":"play","move":{"location":{"type":"T","orientation":"east","x":1,"y":1},"spin":"full"}}`,
		`{"type":"quit"}`,
	}
	if got := log.heard(); !slices.Equal(got, want) {
		t.Errorf("the program read\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestStartsAfreshOnlyWhenThePositionDiverges(t *testing.T) {
	const goesOn, afresh = "new_piece new_piece", "stop start"
	for name, c := range map[string]struct {
		before, after func(*engine.Game)
		want          string
	}{
		"as foreseen":        {want: goesOn},
		"garbage is queued":  {before: func(g *engine.Game) { g.Garbage[0] = engine.Batch{Rows: 1, Ready: 999} }, want: goesOn},
		"garbage rises":      {before: func(g *engine.Game) { g.Garbage[0] = engine.Batch{Rows: 1} }, want: afresh},
		"a piece locks away": {after: func(g *engine.Game) { g.Step(); g.Apply(engine.Hard) }, want: afresh},
		"another piece":      {after: func(g *engine.Game) { g.Piece = g.Rules.Spawn(engine.S) }, want: afresh},
	} {
		t.Run(name, func(t *testing.T) {
			var log transcript
			p := started(t, script{"suggest": {suggestion(move("T", "north", 1, 0))}}, &log)
			g := gameOf("OTIJLSZ")
			if c.before != nil {
				c.before(&g)
			}
			playPiece(t, p, &g)
			if c.after != nil {
				c.after(&g)
			}
			_, err := p.Suggest(t.Context(), g)
			p.Close()
			if want := "rules start suggest play " + c.want + " suggest quit"; err != nil || log.types() != want {
				t.Errorf("the program read %q (%v), want %q", log.types(), err, want)
			}
			if c.want == goesOn && !strings.Contains(log.String(), `"piece":"J"}`+"\n"+`{"type":"new_piece","piece":"L"}`) {
				t.Errorf("the new pieces are not J and L: %v", log.heard()[4:6])
			}
		})
	}
}
