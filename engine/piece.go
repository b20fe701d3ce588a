package engine

// Kind is a piece's shape, or what fills a cell.
type Kind uint8

// The kinds. Only I to Z are pieces.
const (
	Empty Kind = iota
	I
	J
	L
	O
	S
	T
	Z
	Garbage
)

const pieceKinds = int(Z)

var kindNames = names[Kind]{"kind", []string{"", "I", "J", "L", "O", "S", "T", "Z", "G"}}

func (k Kind) String() string { return kindNames.of(k) }

// MarshalText returns the letter, which is empty for [Empty].
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a letter that MarshalText wrote.
func (k *Kind) UnmarshalText(text []byte) error { return kindNames.parse(k, text) }

// A Point is a cell or an offset. X runs right and Y runs up.
type Point struct{ X, Y int }

// A Piece is a shape at a place. X and Y are the bottom left of its box, and
// Rot counts clockwise turns from the spawn, 0 to 3.
type Piece struct {
	Kind Kind `json:"kind"`
	Rot  int  `json:"rot"`
	X    int  `json:"x"`
	Y    int  `json:"y"`
}

// Cells returns the four cells that p covers.
func (p Piece) Cells() [4]Point {
	cells := shapes[p.Kind][p.Rot]
	for i := range cells {
		cells[i].X += p.X
		cells[i].Y += p.Y
	}
	return cells
}

// Moved returns p shifted by the given columns and rows.
func (p Piece) Moved(dx, dy int) Piece {
	p.X += dx
	p.Y += dy
	return p
}

func (p Piece) bottom() int {
	c := &shapes[p.Kind][p.Rot]
	return p.Y + min(c[0].Y, c[1].Y, c[2].Y, c[3].Y)
}

var boxSize = [...]int{I: 4, J: 3, L: 3, O: 2, S: 3, T: 3, Z: 3}

var shapes = func() (all [Z + 1][4][4]Point) {
	spawn := [...][4]Point{
		I: {{0, 2}, {1, 2}, {2, 2}, {3, 2}},
		J: {{0, 1}, {1, 1}, {2, 1}, {0, 2}},
		L: {{0, 1}, {1, 1}, {2, 1}, {2, 2}},
		O: {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
		S: {{0, 1}, {1, 1}, {1, 2}, {2, 2}},
		T: {{0, 1}, {1, 1}, {2, 1}, {1, 2}},
		Z: {{0, 2}, {1, 2}, {1, 1}, {2, 1}},
	}
	for k := I; k <= Z; k++ {
		all[k][0] = spawn[k]
		for rot := 1; rot < 4; rot++ {
			for i, c := range all[k][rot-1] {
				all[k][rot][i] = Point{c.Y, boxSize[k] - 1 - c.X}
			}
		}
	}
	return all
}()
