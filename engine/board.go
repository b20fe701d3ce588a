package engine

import "math/bits"

// The size of the field. The rows above a game's visible height are hidden.
const (
	FieldRows = 40
	MaxWidth  = 10
)

// A Row holds the kind of each cell in four bits, column 0 lowest.
type Row uint64

const (
	cellBits     = 4
	cellMask Row = 1<<cellBits - 1
	lowBits  Row = 0x1111111111 // the lowest bit of each cell
)

// At returns what fills column x.
func (r Row) At(x int) Kind { return Kind(r >> (uint(x) * cellBits) & cellMask) }

// With returns r with column x set to k.
func (r Row) With(x int, k Kind) Row {
	shift := uint(x) * cellBits
	return r&^(cellMask<<shift) | Row(k)<<shift
}

func (r Row) count() int {
	return bits.OnesCount64(uint64((r | r>>1 | r>>2 | r>>3) & lowBits))
}

// Garbage is the only kind with the highest bit of its cell set.
func (r Row) hasGarbage() bool { return r&(lowBits*Row(Garbage)) != 0 }

// A Board is the stack of locked cells, from the bottom row up.
type Board struct {
	Width int
	Rows  [FieldRows]Row
}

// Height returns the number of rows up to the highest filled cell.
func (b *Board) Height() int {
	h := FieldRows
	for h > 0 && b.Rows[h-1] == 0 {
		h--
	}
	return h
}

// Fits reports whether p lies within the field on empty cells.
func (b *Board) Fits(p Piece) bool {
	for _, c := range &shapes[p.Kind][p.Rot] {
		if b.blocked(p.X+c.X, p.Y+c.Y) {
			return false
		}
	}
	return true
}

// Slide returns p moved in steps of dx, dy as far as it fits. Sliding by
// 0, -1 gives the ghost.
func (b *Board) Slide(p Piece, dx, dy int) Piece {
	for b.Fits(p.Moved(dx, dy)) {
		p = p.Moved(dx, dy)
	}
	return p
}

func (b *Board) blocked(x, y int) bool {
	return uint(x) >= uint(b.Width) || uint(y) >= FieldRows || b.Rows[y].At(x) != Empty
}

// place locks p and removes the rows that it fills. It returns them as a mask
// whose bit 0 is the bottom row of p's box, and how many of them were garbage.
func (b *Board) place(p Piece) (cleared uint8, dug int) {
	for _, c := range p.Cells() {
		b.Rows[c.Y] = b.Rows[c.Y].With(c.X, p.Kind)
	}
	for y := min(p.Y+boxSize[p.Kind], FieldRows) - 1; y >= p.bottom(); y-- {
		if b.Rows[y].count() == b.Width {
			cleared |= 1 << (y - p.Y)
			if b.Rows[y].hasGarbage() {
				dug++
			}
			copy(b.Rows[y:], b.Rows[y+1:])
			b.Rows[FieldRows-1] = 0
		}
	}
	return cleared, dug
}

// raise pushes a garbage row in from below, unless that would push a cell out
// of the field.
func (b *Board) raise(hole int) bool {
	if b.Rows[FieldRows-1] != 0 {
		return false
	}
	copy(b.Rows[1:], b.Rows[:])
	full := lowBits * Row(Garbage) >> ((MaxWidth - b.Width) * cellBits)
	b.Rows[0] = full.With(hole, Empty)
	return true
}
