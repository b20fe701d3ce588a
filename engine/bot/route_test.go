package bot

import (
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/engine/internal/search"
	"github.com/rowfall/rowfall/internal/testsize"
)

// play runs moves on g, and fails unless the last one alone locks the piece.
func play(t *testing.T, g engine.Game, moves []Move) engine.Game {
	t.Helper()
	if len(moves) == 0 || moves[len(moves)-1].Action != engine.Hard {
		t.Fatalf("%v does not end in a hard drop", moves)
	}
	pieces := g.Pieces
	for i, m := range moves {
		for range m.Wait {
			g.Step()
		}
		if g.Pieces != pieces || g.End != engine.Playing || !g.Apply(m.Action) {
			t.Fatalf("move %d of %v came too late or was refused", i, moves)
		}
	}
	return g
}

// picture returns a game with the given rows, top first, and pieces.
func picture(t *testing.T, rules *engine.Rules, pieces, rows string) engine.Game {
	t.Helper()
	g := engine.New(rules)
	lines := strings.Fields(rows)
	for y, cells := range lines {
		for x, c := range cells {
			if row := &g.Board.Rows[len(lines)-1-y]; c == '#' {
				*row = row.With(x, engine.Garbage)
			}
		}
	}
	var kinds engine.Queue
	for i := range pieces {
		if err := kinds[i].UnmarshalText([]byte(pieces[i : i+1])); err != nil {
			t.Fatal(err)
		}
	}
	g.Piece = rules.Spawn(kinds[0])
	g.Control.Lowest = rules.Height
	copy(g.Next[:], kinds[1:])
	return g
}

const tripleSlot = `
	##........
	#.........
	#.########
	#..#######
	#.########`

func TestRouteReachesThePlace(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		pieces, rows string
		to           engine.Piece
		spin         engine.Spin
		lines        int
	}{
		"a drop":                 {"LI", "", engine.Piece{Kind: engine.L, Rot: 2, X: 7}, engine.NoSpin, 0},
		"the next piece by hold": {"LI", "", engine.Piece{Kind: engine.I, Rot: 1, X: 7}, engine.NoSpin, 0},
		"a tuck":                 {"OI", "###....... .......... ..........", engine.Piece{Kind: engine.O}, engine.NoSpin, 0},
		"a tuck in mid-air": {
			"OI", "##........ .......... .......... ##........ ##........ ##........",
			engine.Piece{Kind: engine.O, Y: 3}, engine.NoSpin, 0,
		},
		"a T-spin double": {"TI", "####...... ###...#### ####.#####", engine.Piece{Kind: engine.T, Rot: 2, X: 3}, engine.FullSpin, 2},
		"a T-spin triple": {"TI", tripleSlot, engine.Piece{Kind: engine.T, Rot: 1}, engine.FullSpin, 3},
		"a mini where a drop would do": {
			"TI", ".#########", engine.Piece{Kind: engine.T, Rot: 1, X: -1}, engine.MiniSpin, 1,
		},
		"an S-spin": {"SI", "####..#### ###..#####", engine.Piece{Kind: engine.S, X: 3, Y: -1}, engine.NoSpin, 2},
	} {
		t.Run(name, func(t *testing.T) {
			g := picture(t, preset(t, "versus"), c.pieces, c.rows)
			got := play(t, g, Route(g, c.to, MaxLevel)).Last
			if route.FootprintOf(got.Piece) != route.FootprintOf(c.to) || got.Spin != c.spin || got.Lines() != c.lines {
				t.Errorf("locked %+v", got)
			}
		})
	}
}

func TestRouteRefusesWhatCannotBeReached(t *testing.T) {
	t.Parallel()
	triple := engine.Piece{Kind: engine.T, Rot: 1}
	for name, c := range map[string]struct {
		change       func(*engine.Rules)
		pieces, rows string
		to           engine.Piece
	}{
		"in the air":          {func(*engine.Rules) {}, "OI", "", engine.Piece{Kind: engine.O, Y: 5}},
		"off the field":       {func(*engine.Rules) {}, "OI", "", engine.Piece{Kind: engine.O, X: -40, Y: 900}},
		"shut in":             {func(*engine.Rules) {}, "OI", "###....... ..#....... ..#.......", engine.Piece{Kind: engine.O}},
		"a piece to come":     {func(*engine.Rules) {}, "OIT", tripleSlot, triple},
		"no kicks":            {func(r *engine.Rules) { r.Kicks = "none" }, "TI", tripleSlot, triple},
		"no hold":             {func(r *engine.Rules) { r.Hold = false }, "IT", tripleSlot, triple},
		"a piece not in view": {func(r *engine.Rules) { r.Previews = 0 }, "IT", tripleSlot, triple},
		"over a wall at 20G": {
			func(r *engine.Rules) { r.GravityRate = 20_000_000 }, "OI", strings.Repeat("..#....... ", 6), engine.Piece{Kind: engine.O},
		},
	} {
		rules := preset(t, "versus")
		c.change(rules)
		if moves := Route(picture(t, rules, c.pieces, c.rows), c.to, MaxLevel); moves != nil {
			t.Errorf("%s: got %v", name, moves)
		}
	}
}

func TestEveryRouteEndsOnItsLanding(t *testing.T) {
	t.Parallel()
	eachPosition(t, testsize.Pick(25, 2000), func(g engine.Game, level int) {
		s := skillOf(level)
		if g.Tick%8 == 0 {
			s.actions = route.EveryAction
		}
		r := s.explore(&g)
		for i, l := range r.Landings {
			if got := play(t, g, movesTo(r, i)).Last; got.Piece != l.Piece || got.Spin != l.Spin {
				t.Fatalf("under %+v, the route to %+v locked %+v", *g.Rules, l, got)
			}
		}
	})
}

func TestSearchModelAgreesWithTheEngine(t *testing.T) {
	t.Parallel()
	rules := preset(t, "guideline") // it has no flips, which the model leaves out
	rules.Gravity, rules.GravityRate, rules.Hold, rules.LockResets = "fixed", 1000, false, 30
	distinctRotations := map[engine.Kind]int{engine.I: 2, engine.J: 4, engine.L: 4, engine.O: 1, engine.S: 2, engine.T: 4, engine.Z: 2}
	tucks := 0
	for seed := range testsize.Pick(2, 100) {
		s := newSeat(rules, MinLevel, seed)
		for ; s.Pieces < 25 && s.Board.Height() < 14; s.playTo(s.Pieces + 1) {
			f := search.FieldOf(&s.Board)
			r := route.Explore(&s.Game, route.Pace{Actions: route.EveryAction})
			model := f.Reach(nil, rules, s.Piece.Kind)
			for _, l := range r.Landings {
				if !slices.ContainsFunc(model, func(m search.Landing) bool { return m.Piece == l.Piece }) && l.Piece.Rot < distinctRotations[l.Piece.Kind] {
					t.Fatalf("seed %d: the model misses %+v", seed, l)
				}
			}
			for _, m := range model {
				i := slices.IndexFunc(r.Landings, func(l search.Landing) bool { return l.Piece == m.Piece && l.Spin >= m.Spin })
				if i < 0 {
					t.Fatalf("seed %d: the engine cannot reach %+v", seed, m)
				}
				moves := movesTo(r, i)
				if slices.ContainsFunc(moves, func(m Move) bool { return m.Action == engine.Sonic }) {
					tucks++
				}
				after, placed := play(t, s.Game, moves), f
				if placed.Place(m.Piece) != after.Last.Lines() || placed != search.FieldOf(&after.Board) {
					t.Fatalf("seed %d: the boards differ after %+v", seed, m)
				}
			}
		}
	}
	if tucks == 0 {
		t.Error("no position had a tuck")
	}
}
