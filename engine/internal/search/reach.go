package search

import (
	"math/bits"

	"github.com/rowfall/rowfall/engine"
)

// A piece's box may stick out of the field by Margin, left and below, so it has SpanX columns to be in.
const (
	Margin = 2
	SpanX  = engine.MaxWidth + Margin
)

// A Landing is a place where a piece can lock.
type Landing struct {
	Piece engine.Piece
	Spin  engine.Spin
	Held  bool // it is reached after a hold
	Bias  int  // is added to the value of every line that starts with it
}

// A layer holds positions of a piece: by rotation and column, a bit for each
// row. Both are offset by the margin.
type layer [4][SpanX]uint64

// distinctRotations is how many rotations cover different cells.
var distinctRotations = [...]int{engine.I: 2, engine.J: 4, engine.L: 4, engine.O: 1, engine.S: 2, engine.T: 4, engine.Z: 2}

// Reach appends the landings of a coming piece. Unlike a bot's router it ignores
// time, so it can move the piece in all rows at once.
func (f *Field) Reach(out []Landing, rules *engine.Rules, k engine.Kind) []Landing {
	var free, open layer // where the piece fits; where it can fall straight in
	var sheltered uint64
	for rot := range distinctRotations[k] {
		f.fit(&free, &open, k, rot)
		for x, rows := range open[rot] {
			if rows != 0 {
				out = append(out, Landing{Piece: pieceAt(k, rot, x, rows)})
				sheltered |= free[rot][x] &^ rows
			}
		}
	}
	if sheltered == 0 {
		return out
	}

	for rot := distinctRotations[k]; rot < 4; rot++ {
		f.fit(&free, &open, k, rot)
	}
	reached, turned := flood(&free, open, rules, k)
	for rot := range 4 {
		for x, rows := range reached[rot] {
			resting := rows &^ open[rot][x] &^ (free[rot][x] << 1)
			var wedged uint64
			if rules.AllSpins {
				wedged = resting &^ (free[rot][x] >> 1) &^ free.at(rot, x-1) &^ free.at(rot, x+1)
			}
			if rot >= distinctRotations[k] {
				resting = wedged // its twin reaches the rest, but kicks differently
			}
			for ; resting != 0; resting &= resting - 1 {
				l := Landing{Piece: pieceAt(k, rot, x, resting)}
				row := resting & -resting
				if k == engine.T && turned[rot][x]&row != 0 {
					l.Spin = f.spin(rules, l.Piece)
				}
				if wedged&row != 0 {
					l.Spin = max(l.Spin, engine.MiniSpin)
				}
				out = append(out, l)
			}
		}
	}
	return out
}

// pieceAt returns the piece at the lowest of a layer's rows.
func pieceAt(k engine.Kind, rot, x int, rows uint64) engine.Piece {
	return engine.Piece{Kind: k, Rot: rot, X: x - Margin, Y: bits.TrailingZeros64(rows) - Margin}
}

// fit fills in one rotation of the layers.
func (f *Field) fit(free, open *layer, k engine.Kind, rot int) {
	cells := engine.Piece{Kind: k, Rot: rot, X: -Margin}.Cells()
columns:
	for x := range SpanX {
		var hit uint64
		for _, c := range cells {
			if uint(x+c.X) >= uint(f.width) {
				continue columns
			}
			hit |= (f.columns[x+c.X]<<Margin | below(Margin)) >> uint(c.Y)
		}
		free[rot][x] = below(engine.FieldRows+2*Margin) &^ hit
		open[rot][x] = free[rot][x] &^ below(bits.Len64(hit))
	}
}

// flood spreads the reached positions by shifts, falls and quarter turns until
// nothing is added. It also returns those that a turn can end on.
func flood(free *layer, reached layer, rules *engine.Rules, k engine.Kind) (_, turned layer) {
	var done layer
	for done != reached {
		for rot := range 4 {
			for x := range SpanX {
				rows := reached[rot][x] &^ done[rot][x]
				if rows == 0 {
					continue
				}
				done[rot][x] |= rows
				reached.enter(free, rot, x, rows>>1)
				reached.enter(free, rot, x-1, rows)
				reached.enter(free, rot, x+1, rows)
				for _, to := range [...]int{(rot + 1) % 4, (rot + 3) % 4} {
					left := rows // those for which no kick has fitted yet
					for _, kick := range rules.Offsets(k, rot, to) {
						moved := reached.enter(free, to, x+kick.X, bits.RotateLeft64(left, kick.Y))
						turned.enter(free, to, x+kick.X, moved)
						if left &^= bits.RotateLeft64(moved, -kick.Y); left == 0 {
							break
						}
					}
				}
			}
		}
	}
	return reached, turned
}

// enter adds those of the rows where the piece fits, and returns them.
func (l *layer) enter(free *layer, rot, x int, rows uint64) uint64 {
	if uint(x) >= SpanX {
		return 0
	}
	rows &= free[rot][x]
	l[rot][x] |= rows
	return rows
}

func (l *layer) at(rot, x int) uint64 {
	if uint(x) >= SpanX {
		return 0
	}
	return l[rot][x]
}

// spin has the engine grade the corners of a T that was turned into place.
func (f *Field) spin(rules *engine.Rules, p engine.Piece) engine.Spin {
	b := engine.Board{Width: f.width}
	for y := max(p.Y, 0); y < min(p.Y+3, engine.FieldRows); y++ {
		for x := max(p.X, 0); x < min(p.X+3, f.width); x++ {
			if f.blocked(x, y) {
				b.Rows[y] = b.Rows[y].With(x, engine.Garbage)
			}
		}
	}
	return rules.Spin(&b, p, engine.Twisted)
}
