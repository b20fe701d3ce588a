package engine

// Twist says whether a piece's last movement was a turn.
type Twist uint8

// The twists.
const (
	Untwisted Twist = iota
	Twisted
	// TwistedFar is a quarter turn out of rotation 0 or 2 that took the last
	// kick, which makes any T-spin a full one.
	TwistedFar
)

// Turn returns p after the action CW, CCW or Flip, with the first kick that
// fits. If the turn is refused it returns p and [Untwisted].
func (r *Rules) Turn(b *Board, p Piece, a Action) (Piece, Twist) {
	turned := p
	turned.Rot = (p.Rot + quarterTurns[a]) % 4
	kicks := r.Offsets(p.Kind, p.Rot, turned.Rot)
	for i, kick := range kicks {
		to := turned.Moved(kick.X, kick.Y)
		if !b.Fits(to) {
			continue
		}
		if i > 0 && i == len(kicks)-1 && a != Flip && p.Rot%2 == 0 {
			return to, TwistedFar
		}
		return to, Twisted
	}
	return p, Untwisted
}

// Offsets returns the kicks that a turn from one rotation to another tries, in
// order. The caller must not change them.
func (r *Rules) Offsets(k Kind, from, to int) []Point { return r.kicks(k)[from][to] }

var quarterTurns = [...]int{CW: 1, Flip: 2, CCW: 3}

// A kickTable lists the offsets to try, by the rotation before and after.
// A turn with no offsets is refused.
type kickTable [4][4][]Point

// kicks returns the table for a kind. O needs none of its own: it covers the
// same cells in every rotation, so the first offset always fits.
func (r *Rules) kicks(k Kind) *kickTable {
	switch {
	case r.Kicks == "none":
		return &noKicks
	case r.Kicks == "simple":
		return &simpleKicks
	case r.Kicks == "srs" && k == I:
		return &srsKicksI
	case r.Kicks == "srs":
		return &srsKicks
	case k == I:
		return &srsPlusKicksI
	default:
		return &srsPlusKicks
	}
}

func tries(kicks ...Point) []Point { return append([]Point{{0, 0}}, kicks...) }

func everyQuarterTurn(kicks []Point) (t kickTable) {
	for from := range t {
		t[from][(from+1)%4], t[from][(from+3)%4] = kicks, kicks
	}
	return t
}

// with returns t with the turns that changes lists replaced.
func (t kickTable) with(changes kickTable) kickTable {
	for from := range changes {
		for to, kicks := range changes[from] {
			if kicks != nil {
				t[from][to] = kicks
			}
		}
	}
	return t
}

type pt = Point

var (
	noKicks     = everyQuarterTurn(tries())
	simpleKicks = everyQuarterTurn(tries(pt{-1, 0}, pt{1, 0}, pt{0, 1}, pt{-2, 0}, pt{2, 0}))

	intoRight = tries(pt{-1, 0}, pt{-1, 1}, pt{0, -2}, pt{-1, -2})
	fromRight = tries(pt{1, 0}, pt{1, -1}, pt{0, 2}, pt{1, 2})
	intoLeft  = tries(pt{1, 0}, pt{1, 1}, pt{0, -2}, pt{1, -2})
	fromLeft  = tries(pt{-1, 0}, pt{-1, -1}, pt{0, 2}, pt{-1, 2})

	srsKicks = kickTable{
		0: {1: intoRight, 3: intoLeft},
		1: {0: fromRight, 2: fromRight},
		2: {1: intoRight, 3: intoLeft},
		3: {0: fromLeft, 2: fromLeft},
	}
	srsKicksI = kickTable{
		0: {1: tries(pt{-2, 0}, pt{1, 0}, pt{-2, -1}, pt{1, 2}), 3: tries(pt{-1, 0}, pt{2, 0}, pt{-1, 2}, pt{2, -1})},
		1: {0: tries(pt{2, 0}, pt{-1, 0}, pt{2, 1}, pt{-1, -2}), 2: tries(pt{-1, 0}, pt{2, 0}, pt{-1, 2}, pt{2, -1})},
		2: {1: tries(pt{1, 0}, pt{-2, 0}, pt{1, -2}, pt{-2, 1}), 3: tries(pt{2, 0}, pt{-1, 0}, pt{2, 1}, pt{-1, -2})},
		3: {0: tries(pt{1, 0}, pt{-2, 0}, pt{1, -2}, pt{-2, 1}), 2: tries(pt{-2, 0}, pt{1, 0}, pt{-2, -1}, pt{1, 2})},
	}

	srsPlusKicks = srsKicks.with(kickTable{
		0: {2: tries(pt{0, 1}, pt{1, 1}, pt{-1, 1}, pt{1, 0}, pt{-1, 0})},
		1: {3: tries(pt{1, 0}, pt{1, 2}, pt{1, 1}, pt{0, 2}, pt{0, 1})},
		2: {0: tries(pt{0, -1}, pt{-1, -1}, pt{1, -1}, pt{-1, 0}, pt{1, 0})},
		3: {1: tries(pt{-1, 0}, pt{-1, 2}, pt{-1, 1}, pt{0, 2}, pt{0, 1})},
	})
	srsPlusKicksI = srsKicksI.with(kickTable{
		0: {
			1: tries(pt{1, 0}, pt{-2, 0}, pt{-2, -1}, pt{1, 2}),
			2: tries(pt{0, 1}),
			3: tries(pt{-1, 0}, pt{2, 0}, pt{2, -1}, pt{-1, 2}),
		},
		1: {0: tries(pt{-1, 0}, pt{2, 0}, pt{-1, -2}, pt{2, 1}), 3: tries(pt{1, 0})},
		2: {0: tries(pt{0, -1}), 1: tries(pt{-2, 0}, pt{1, 0}, pt{-2, 1}, pt{1, -2})},
		3: {1: tries(pt{-1, 0}), 2: tries(pt{1, 0}, pt{-2, 0}, pt{1, 2}, pt{-2, -1})},
	})
)
