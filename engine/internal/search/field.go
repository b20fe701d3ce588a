package search

import (
	"math/bits"

	"github.com/rowfall/rowfall/engine"
)

// A Field is the search's model of a board: a bit for each filled cell, by
// column, with the bottom row lowest. Heights and holes are then a few
// instructions each.
type Field struct {
	width   int
	columns [engine.MaxWidth]uint64
}

// FieldOf returns a board's.
func FieldOf(b *engine.Board) Field {
	f := Field{width: b.Width}
	for y, row := range b.Rows[:b.Height()] {
		for x := range b.Width {
			if row.At(x) != engine.Empty {
				f.columns[x] |= 1 << y
			}
		}
	}
	return f
}

// Place locks p, removes the rows that it fills, and returns how many they were.
func (f *Field) Place(p engine.Piece) (lines int) {
	for _, c := range p.Cells() {
		f.columns[c.X] |= 1 << uint(c.Y)
	}
	full := ^uint64(0)
	for _, column := range f.columns[:f.width] {
		full &= column
	}
	for ; full != 0; lines++ {
		under := below(bits.Len64(full) - 1)
		for x, column := range f.columns[:f.width] {
			f.columns[x] = column&under | column>>1&^under
		}
		full &= under
	}
	return lines
}

// blocked counts the walls and the floor as filled.
func (f *Field) blocked(x, y int) bool {
	return uint(x) >= uint(f.width) || y < 0 || f.columns[x]>>uint(y)&1 != 0
}

// Height is that of a column.
func (f *Field) Height(x int) int { return bits.Len64(f.columns[x]) }

// Empty reports whether no cell is filled.
func (f *Field) Empty() bool { return f.columns == [engine.MaxWidth]uint64{} }

// below returns a mask of the rows under row y.
func below(y int) uint64 { return 1<<(uint(y)&63) - 1 }
