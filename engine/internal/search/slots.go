package search

import (
	"math/bits"

	"github.com/rowfall/rowfall/engine"
)

// slot finds a place where a T could fall in upright and turn to point down,
// under a roof on either side:
//
//	#..
//	...
//	#.#
func (f *Field) slot() (engine.Piece, bool) {
	for x := 1; x+1 < f.width; x++ {
		roof, open := f.columns[x-1], f.columns[x+1]
		if roof < open {
			roof, open = open, roof
		}
		if y := bits.Len64(open) - 1; y >= 0 && roof>>uint(y)&0b111 == 0b101 && f.Height(x) <= y {
			return engine.Piece{Kind: engine.T, Rot: 2, X: x - 1, Y: y}, true
		}
	}
	return engine.Piece{}, false
}

// deepSlot finds a place where a T could slide under a roof and be kicked down two
// rows, facing either way:
//
//	##..
//	#...
//	#.##
//	#..#
//	#.##
func (f *Field) deepSlot() (engine.Piece, bool) {
	for x, column := range f.columns[:f.width] {
		if column&(column+1) == 0 {
			continue // it has no roof
		}
		for rot, side := range [...]int{1: 1, 3: -1} {
			if side == 0 || uint(x+2*side) >= uint(f.width) {
				continue
			}
			y := f.Height(x+side) - 3
			if y >= 0 && f.columns[x+side]>>uint(y) == 0b101 && column>>uint(y)&0b11111 == 0b10000 &&
				f.Height(x+2*side) <= y+3 && f.blocked(x-side, y+3) && f.blocked(x, y-1) {
				return engine.Piece{Kind: engine.T, Rot: rot, X: x - 1, Y: y}, true
			}
		}
	}
	return engine.Piece{}, false
}
