package engine

import (
	"crypto/sha256"
	"math"
	"math/rand/v2"
)

// A Seed decides every piece and garbage hole of a round.
type Seed [32]byte

// A Dealer feeds one game from a seed. Dealers on the same seed deal the same
// pieces, however their games are played. Like a Game, it is a copyable value.
type Dealer struct {
	pieces, holes stream
	bag           [pieceKinds]Kind
	left          int // pieces not yet dealt from bag
}

// NewDealer returns a dealer at the start of its streams.
func NewDealer(seed Seed) Dealer {
	return Dealer{pieces: newStream(seed, "pieces"), holes: newStream(seed, "holes")}
}

// Deal tops up g's queue, and gives a new game its rows to dig. Call it on a new
// game, and after each Apply and Step.
func (d *Dealer) Deal(g *Game) {
	if g.Rules.GoalGarbage > 0 && g.Holes == "" {
		d.bury(g)
	}
	for g.hungry() {
		g.feed(d.draw(g.Rules))
	}
}

// Attack queues rows of garbage against g, sent by seat from at the given tick.
// They are ready once g's own tick has reached that plus the garbage delay.
func (d *Dealer) Attack(g *Game, rows, from, tick int) {
	width := g.Rules.Width
	b := Batch{Hole: uint8(d.holes.below(width)), From: uint8(from), Ready: int32(tick + g.Rules.GarbageDelay)}
	for i := range rows {
		if i > 0 && g.Rules.Messiness > 0 && d.holes.below(100) < g.Rules.Messiness {
			b.Hole = uint8(d.otherHole(int(b.Hole), width))
		}
		g.Garbage.push(b)
	}
}

// otherHole draws any column but the given one.
func (d *Dealer) otherHole(hole, width int) int { return (hole + 1 + d.holes.below(width-1)) % width }

func (d *Dealer) draw(r *Rules) Kind {
	if r.Randomizer == "uniform" {
		return I + Kind(d.pieces.below(pieceKinds))
	}
	if d.left == 0 {
		d.bag, d.left = [...]Kind{I, J, L, O, S, T, Z}, pieceKinds
		for i := pieceKinds - 1; i > 0; i-- {
			j := d.pieces.below(i + 1)
			d.bag[i], d.bag[j] = d.bag[j], d.bag[i]
		}
	}
	d.left--
	return d.bag[d.left]
}

// A stream is ChaCha8, whose output does not give away its seed. Only the raw
// output is used: that is fixed by a specification, while math/rand's ranges
// and shuffles could change with Go, and old games with them.
type stream struct{ source rand.ChaCha8 }

func newStream(seed Seed, purpose string) (s stream) {
	s.source.Seed(sha256.Sum256(append(seed[:], purpose...)))
	return s
}

// below returns a number from 0 to n-1, without bias.
func (s *stream) below(n int) int {
	limit := math.MaxUint64 - math.MaxUint64%uint64(n)
	for {
		if v := s.source.Uint64(); v < limit {
			return int(v % uint64(n))
		}
	}
}
