package engine

// Spin grades a piece that was turned into place.
type Spin uint8

// The grades.
const (
	NoSpin Spin = iota
	MiniSpin
	FullSpin
)

var spinNames = names[Spin]{"spin", []string{"none", "mini", "full"}}

func (s Spin) String() string { return spinNames.of(s) }

// MarshalText returns the grade's name.
func (s Spin) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a grade's name.
func (s *Spin) UnmarshalText(text []byte) error { return spinNames.parse(s, text) }

// corners of a T's box, clockwise, so that corners Rot and Rot+1 flank its point.
var corners = [4]Point{{0, 2}, {2, 2}, {2, 0}, {0, 0}}

// Spin grades p as if it locked now, having last moved by twist.
func (r *Rules) Spin(b *Board, p Piece, twist Twist) Spin {
	if twist == Untwisted {
		return NoSpin
	}
	spin := NoSpin
	if r.Spins == "t" && p.Kind == T {
		spin = b.cornerSpin(p, twist)
	}
	if spin == NoSpin && r.AllSpins && b.wedged(p) {
		return MiniSpin
	}
	return spin
}

func (b *Board) wedged(p Piece) bool {
	return !b.Fits(p.Moved(0, 1)) && !b.Fits(p.Moved(0, -1)) && !b.Fits(p.Moved(-1, 0)) && !b.Fits(p.Moved(1, 0))
}

func (b *Board) cornerSpin(p Piece, twist Twist) Spin {
	var filled [4]bool
	count := 0
	for i, c := range corners {
		if filled[i] = b.blocked(p.X+c.X, p.Y+c.Y); filled[i] {
			count++
		}
	}
	switch {
	case count < 3:
		return NoSpin
	case twist == TwistedFar, filled[p.Rot] && filled[(p.Rot+1)%4]:
		return FullSpin
	default:
		return MiniSpin
	}
}
