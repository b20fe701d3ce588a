package engine

import "math"

// A Batch is a run of queued garbage rows that share a hole.
type Batch struct {
	Rows  uint16 `json:"rows"`
	Hole  uint8  `json:"hole"`
	From  uint8  `json:"from"`  // the sender's seat
	Ready int32  `json:"ready"` // the first tick on which it may rise
}

// A GarbageQueue lists the garbage that waits to rise, oldest first, padded
// with empty batches. When it is full, more rows join the last batch.
type GarbageQueue [32]Batch

// Len returns the number of batches in q.
func (q *GarbageQueue) Len() int {
	n := 0
	for n < len(q) && q[n].Rows > 0 {
		n++
	}
	return n
}

// Rows returns the number of rows in q.
func (q *GarbageQueue) Rows() (rows int) {
	for _, b := range q[:q.Len()] {
		rows += int(b.Rows)
	}
	return rows
}

// push queues one row of the given batch.
func (q *GarbageQueue) push(b Batch) {
	n := q.Len()
	if n > 0 {
		last := &q[n-1]
		if b.Rows = last.Rows; b == *last || n == len(q) {
			last.Rows = uint16(min(int(last.Rows)+1, math.MaxUint16))
			return
		}
	}
	b.Rows = 1
	q[n] = b
}

// remove takes out up to limit rows, oldest first, and returns how many that
// was. It passes over the batches that hold the first skip rows.
func (q *GarbageQueue) remove(skip, limit int) (removed int) {
	rest := q[:]
	for skip > 0 && len(rest) > 0 {
		skip -= int(rest[0].Rows)
		rest = rest[1:]
	}
	for ; removed < limit && len(rest) > 0 && rest[0].Rows > 0; removed++ {
		rest[0].Rows--
		if rest[0].Rows == 0 {
			copy(rest, rest[1:])
			rest[len(rest)-1] = Batch{}
		}
	}
	return removed
}

// rise raises the ready rows, up to the cap. It returns false on a top-out.
func (g *Game) rise() bool {
	for range g.Rules.GarbageCap {
		b := g.Garbage[0]
		if b.Rows == 0 || int(b.Ready) > g.Tick {
			break
		}
		g.HitBy = int(b.From)
		if !g.Board.raise(int(b.Hole)) {
			return false
		}
		g.Garbage.remove(0, 1)
		g.Received++
	}
	return true
}
