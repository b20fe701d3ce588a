package engine

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A move is one thing that happens to a game: an attack against it, then an
// action, then some ticks.
type move struct {
	Garbage int
	Action  Action
	Ticks   int
}

var (
	anySeed = rapid.Map(rapid.Uint64(), func(n uint64) (seed Seed) {
		binary.LittleEndian.PutUint64(seed[:], n)
		return seed
	})

	anyRules = rapid.Custom(func(t *rapid.T) *Rules {
		r := preset(rapid.SampledFrom(presetNames).Draw(t, "preset"))
		r.Width = rapid.SampledFrom([]int{4, 4, 5, 7, 10}).Draw(t, "width") // narrow fields clear lines by chance
		r.Height = rapid.IntRange(10, 20).Draw(t, "height")
		r.Previews = rapid.IntRange(0, 6).Draw(t, "previews")
		r.GravityRate = rapid.SampledFrom([]int{1000, 20_000, 500_000, 20_000_000}).Draw(t, "gravity")
		r.Messiness = rapid.IntRange(0, 100).Draw(t, "messiness")
		r.GarbageCap = rapid.IntRange(1, 40).Draw(t, "cap")
		return r
	})

	// A game's moves grow from one number, since a draw for each would cost more than the game.
	anyMoves = rapid.Custom(func(t *rapid.T) []move {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "script"), 0))
		moves := make([]move, 150-rapid.IntRange(0, 149).Draw(t, "cut"))
		for i := range moves {
			moves[i] = move{Action: Action(random.IntN(int(Hold) + 1)), Ticks: []int{0, 0, 0, 1, 1, 3, 35}[random.IntN(7)]}
			if random.IntN(40) == 0 {
				moves[i].Garbage = 1 + random.IntN(7)
			}
		}
		return moves
	})
)

// A table is a game with its dealer.
type table struct {
	Game
	dealer Dealer
}

func newTable(r *Rules, seed Seed) table {
	tb := table{New(r), NewDealer(seed)}
	tb.dealer.Deal(&tb.Game)
	return tb
}

func (tb *table) run(moves ...move) {
	for _, m := range moves {
		if m.Garbage > 0 {
			tb.dealer.Attack(&tb.Game, m.Garbage, 1, tb.Tick)
		}
		tb.Apply(m.Action)
		tb.dealer.Deal(&tb.Game)
		for range m.Ticks {
			tb.Step()
			tb.dealer.Deal(&tb.Game)
		}
	}
}

func cellsOn(b *Board) (cells int) {
	for _, row := range b.Rows {
		for ; row != 0; row >>= cellBits {
			if row.At(0) != Empty {
				cells++
			}
		}
	}
	return cells
}

func TestTheSameSeedAndMovesGiveTheSameState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, seed := anyRules.Draw(t, "rules"), anySeed.Draw(t, "seed")
		a, b := newTable(r, seed), newTable(r, seed)
		for i, m := range anyMoves.Draw(t, "moves") {
			a.run(m)
			if b.run(m); a != b {
				t.Fatalf("the games part at move %d", i)
			}
		}
	})
}

func TestASavedGameReplaysToTheSameState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		live, moves := newTable(anyRules.Draw(t, "rules"), anySeed.Draw(t, "seed")), anyMoves.Draw(t, "moves")
		at := rapid.IntRange(0, len(moves)).Draw(t, "saved at")
		live.run(moves[:at]...)
		saved := live
		live.run(moves[at:]...)
		if saved.run(moves[at:]...); saved != live {
			t.Fatalf("restored:\n%+v\nlive:\n%+v", saved.Game, live.Game)
		}
	})
}

func TestEverybodyGetsTheSamePiecesHoweverTheyPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, seed := anyRules.Draw(t, "rules"), anySeed.Draw(t, "seed")
		moves := anyMoves.Draw(t, "moves")
		tb, sequence := newTable(r, seed), dealt(r, seed, 2*len(moves)+len(Queue{}))
		for _, m := range moves {
			if tb.run(m); tb.End != Playing {
				return
			}
			taken := tb.Pieces + 1
			if tb.Hold != Empty {
				taken++
			}
			if want := sequence[taken:][:r.Previews+7]; tb.Next != queueOf(want) {
				t.Fatalf("after %d pieces come %v, want %s", taken, tb.Next, want)
			}
		}
	})
}

func TestEverybodyGetsTheSameHolesHoweverManyPiecesTheyTook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, seed := anyRules.Draw(t, "rules"), anySeed.Draw(t, "seed")
		slow, fast := newTable(r, seed), newTable(r, seed)
		fast.run(slices.Repeat([]move{{Action: Hard, Ticks: 1}}, 8)...)
		for _, rows := range rapid.SliceOfN(rapid.IntRange(1, 4), 1, 8).Draw(t, "attacks") {
			slow.dealer.Attack(&slow.Game, rows, 0, 0)
			fast.dealer.Attack(&fast.Game, rows, 0, 0)
		}
		if slow.Garbage != fast.Garbage {
			t.Fatalf("holes %v and %v", holesOf(&slow.Garbage), holesOf(&fast.Garbage))
		}
	})
}

func TestCellsAndRowsAddUp(t *testing.T) {
	lines, risen := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		tb, queued := newTable(anyRules.Draw(t, "rules"), anySeed.Draw(t, "seed")), 0
		width := tb.Rules.Width
		for _, m := range anyMoves.Draw(t, "moves") {
			tb.run(m)
			queued += m.Garbage
			if got, want := cellsOn(&tb.Board), 4*tb.Pieces+(width-1)*tb.Received-width*tb.Lines; got != want {
				t.Fatalf("%d cells, want %d", got, want)
			}
			cancelled, spent := queued-tb.Received-tb.Garbage.Rows(), tb.Attack-tb.Sent
			doubled := tb.Rules.Opening > 0 && cancelled > spent && cancelled <= 2*spent
			if cancelled != spent && !doubled {
				t.Fatalf("%d rows were cancelled by %d", cancelled, spent)
			}
			if tb.End != Playing {
				break
			}
			if !tb.Board.Fits(tb.Piece) {
				t.Fatalf("%+v overlaps the stack", tb.Piece)
			}
		}
		lines, risen = lines+tb.Lines, risen+tb.Received
	})
	if lines == 0 || risen == 0 {
		t.Errorf("the games cleared %d lines and took %d rows, so they showed little", lines, risen)
	}
}

func TestPlayDoesNotAllocate(t *testing.T) {
	for _, name := range presetNames {
		r := preset(name, func(r *Rules) { r.Width, r.Messiness = 4, 50 })
		moves, start := anyMoves.Example(1), newTable(r, Seed{7})
		tb := new(table)
		allocations := testing.AllocsPerRun(5, func() {
			*tb = start
			tb.run(moves...)
		})
		if allocations != 0 || tb.Pieces == 0 {
			t.Errorf("%s: %v allocations in %d pieces", name, allocations, tb.Pieces)
		}
	}
}
