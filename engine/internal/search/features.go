package search

import "math/bits"

// These describe a field in a player's words.

// Gaps counts a column's empty cells that have filled ones above them.
func (f *Field) Gaps(x int) int { return f.Height(x) - bits.OnesCount64(f.columns[x]) }

// Holes counts the gaps of all columns.
func (f *Field) Holes() (holes int) {
	for x := range f.width {
		holes += f.Gaps(x)
	}
	return holes
}

// Cover counts the filled cells that lie above a gap.
func (f *Field) Cover() (cells int) {
	for _, column := range f.columns[:f.width] {
		cells += bits.OnesCount64(column & (column + 1))
	}
	return cells
}

// Roughness adds up the steps between neighbouring columns, leaving out the lowest.
func (f *Field) Roughness() (rows int) {
	well, last := f.lowest(), -1
	for x := range f.width {
		if h := f.Height(x); x != well {
			if last >= 0 {
				rows += max(h-last, last-h)
			}
			last = h
		}
	}
	return rows
}

// Well returns the column that is open down to two or more rows that lack only its cell, or -1.
func (f *Field) Well() int {
	well, full := f.lowest(), ^uint64(0)
	for x, column := range f.columns[:f.width] {
		if x != well {
			full &= column
		}
	}
	if full>>uint(f.Height(well))&0b11 != 0b11 {
		return -1
	}
	return well
}

// HasSlot reports whether a T could spin in somewhere.
func (f *Field) HasSlot() bool {
	_, ok := f.slot()
	return ok
}

// lowest returns the last of the lowest columns.
func (f *Field) lowest() (column int) {
	for x := range f.width {
		if f.Height(x) <= f.Height(column) {
			column = x
		}
	}
	return column
}
