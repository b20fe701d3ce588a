package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/engine/internal/route"
)

func preset(name string) *engine.Rules {
	rules, _ := engine.Preset(name)
	return &rules
}

// A turn is a game when a piece appeared, and that piece's lock.
type turn struct {
	game engine.Game
	lock engine.Lock
}

// randomly is the level of one who picks any place that taps can reach.
const randomly = 0

// turns plays a game of at most so many pieces. With each piece there is the given
// chance, in percent, of up to four rows of garbage.
func turns(rules *engine.Rules, level, seed, pieces, garbage int) (all []turn) {
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(level)))
	g, dealer := engine.New(rules), engine.NewDealer(engine.Seed{byte(seed), byte(seed >> 8), byte(level), 1})
	for dealer.Deal(&g); g.End == engine.Playing && g.Pieces < pieces; {
		before := g
		for _, m := range movesOf(&g, level, rng) {
			for range m.Wait {
				g.Step()
			}
			g.Apply(m.Action)
			dealer.Deal(&g)
		}
		for g.Pieces == before.Pieces && g.End == engine.Playing {
			g.Step()
		}
		if g.Pieces > before.Pieces {
			all = append(all, turn{before, g.Last})
		}
		if dealer.Deal(&g); rng.IntN(100) < garbage {
			dealer.Attack(&g, 1+rng.IntN(4), 1, g.Tick)
		}
	}
	return all
}

func movesOf(g *engine.Game, level int, rng *rand.Rand) (moves []bot.Move) {
	if level != randomly {
		return bot.Plan(*g, level)
	}
	if r := route.Explore(g, route.Pace{Think: 10, Gap: 2, Actions: route.Taps}); len(r.Landings) > 0 {
		for _, m := range r.MovesTo(rng.IntN(len(r.Landings))) {
			moves = append(moves, bot.Move(m))
		}
	}
	return moves
}

// pieceOn returns the piece that covers the cells.
func pieceOn(t *testing.T, k engine.Kind, cells []engine.Point) engine.Piece {
	t.Helper()
	for rot := range 4 {
		p := engine.Piece{Kind: k, Rot: rot}
		for _, c := range cells {
			at := p.Moved(c.X-p.Cells()[0].X, c.Y-p.Cells()[0].Y)
			if covered := at.Cells(); sameCells(covered[:], cells) {
				return at
			}
		}
	}
	t.Fatalf("no %v covers %v", k, cells)
	return engine.Piece{}
}

func sameCells(a, b []engine.Point) bool {
	for _, c := range a {
		if !slices.Contains(b, c) {
			return false
		}
	}
	return len(a) == len(b)
}

// drawn returns the turn in which the first of the pieces goes where the picture has
// an x. There # is a piece's cell, and G is garbage.
func drawn(t *testing.T, rules *engine.Rules, pieces, picture string) turn {
	t.Helper()
	g := engine.New(rules)
	var cells []engine.Point
	rows := strings.Fields(picture)
	for i, row := range rows {
		y := len(rows) - 1 - i
		for x, c := range row {
			if c == 'x' {
				cells = append(cells, engine.Point{X: x, Y: y})
			}
			g.Board.Rows[y] = g.Board.Rows[y].With(x, map[rune]engine.Kind{'#': engine.O, 'G': engine.Garbage}[c])
		}
	}
	for i, letter := range pieces {
		g.Next[i] = engine.Kind(strings.IndexRune(" IJLOSTZ", letter))
	}
	g.Piece, g.Control.Lowest = rules.Spawn(g.Next[0]), rules.Height
	copy(g.Next[:], g.Next[1:])
	return turn{g, engine.Lock{Piece: pieceOn(t, g.Piece.Kind, cells)}}
}
