package proto

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"

	"github.com/rowfall/rowfall/engine"
)

// In binary, rows change in two steps. A shift record moves runs of rows, which
// is what a clear or a rise does to most of the stack: each run is three bytes,
// to, from and count, and reads the rows as they were before the record. A cells
// record then repaints what still differs: for each row, 16 bits of y 6 and a
// column mask 10, then the kind of each masked cell, two to a byte.

type stack = [engine.FieldRows]engine.Row

// minShift is the least number of rows for which a run is worth its bytes.
const minShift = 2

func appendRows(dst []byte, from, to *stack) []byte {
	if *from == *to {
		return dst
	}
	rows := *from
	dst, head, payload := openRecord(dst, tagShift)
	for y := 0; y < len(to); y++ {
		if from[y] == to[y] {
			continue
		}
		if source, n := longestRun(from, to, y); n >= minShift {
			dst = append(dst, byte(y), byte(source), byte(n))
			y += copy(rows[y:], from[source:source+n]) - 1
		}
	}
	dst = closeUnlessEmpty(dst, head, payload)

	dst, head, payload = openRecord(dst, tagCells)
	for y := range to {
		if rows[y] != to[y] {
			dst = appendCells(dst, y, rows[y], to[y])
		}
	}
	return closeUnlessEmpty(dst, head, payload)
}

func closeUnlessEmpty(dst []byte, head, payload int) []byte {
	if len(dst) == payload {
		return dst[:head]
	}
	return closeRecord(dst, head, payload)
}

// longestRun finds the most rows of from that match to, starting at y.
func longestRun(from, to *stack, y int) (source, count int) {
	for s := range from {
		n := 0
		for max(s, y)+n < len(to) && from[s+n] == to[y+n] {
			n++
		}
		if n > count {
			source, count = s, n
		}
	}
	return source, count
}

func appendCells(dst []byte, y int, from, to engine.Row) []byte {
	var mask uint16
	var kinds engine.Row
	for x := range engine.MaxWidth {
		if from.At(x) != to.At(x) {
			kinds = kinds.With(bits.OnesCount16(mask), to.At(x))
			mask |= 1 << x
		}
	}
	dst = binary.LittleEndian.AppendUint16(dst, uint16(y)|mask<<6)
	for i := range (bits.OnesCount16(mask) + 1) / 2 {
		dst = append(dst, byte(kinds>>(8*i)))
	}
	return dst
}

func (r *reader) shift(rows *stack) {
	before := *rows
	for r.more() {
		to, from := r.below(r.byte(), len(rows)), r.below(r.byte(), len(rows))
		n := r.below(r.byte(), len(rows)-max(to, from)+1)
		copy(rows[to:], before[from:from+n])
	}
}

func (r *reader) cells(rows *stack) {
	for r.more() {
		head := r.uint16()
		row := &rows[r.below(head&63, len(rows))]
		pair := 0
		for i, mask := 0, uint(head>>6); mask != 0; i, mask = i+1, mask&(mask-1) {
			if pair >>= 4; i%2 == 0 {
				pair = r.byte()
			}
			*row = row.With(bits.TrailingZeros(mask), engine.Kind(r.below(pair&15, int(engine.Garbage)+1)))
		}
	}
}

// cellLetters is indexed by kind.
const cellLetters = ".IJLOSTZG"

type rowJSON struct {
	Y     int    `json:"y"`
	Cells string `json:"cells"`
}

func changedRows(from, to *engine.Board) []rowJSON {
	changed := []rowJSON{}
	for y, row := range to.Rows {
		if row == from.Rows[y] {
			continue
		}
		cells := make([]byte, to.Width)
		for x := range cells {
			cells[x] = cellLetters[row.At(x)]
		}
		changed = append(changed, rowJSON{y, string(cells)})
	}
	return changed
}

func (j rowJSON) applyTo(b *engine.Board) error {
	if j.Y < 0 || j.Y >= len(b.Rows) || len(j.Cells) != b.Width {
		return fmt.Errorf("row %d does not fit the board", j.Y)
	}
	for x := range len(j.Cells) {
		kind := strings.IndexByte(cellLetters, j.Cells[x])
		if kind < 0 {
			return fmt.Errorf("row %d has an unknown cell", j.Y)
		}
		b.Rows[j.Y] = b.Rows[j.Y].With(x, engine.Kind(kind))
	}
	return nil
}
