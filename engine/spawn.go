package engine

// lookahead is how many pieces a game knows beyond its previews, so that its
// owner can predict past a few locks.
const lookahead = 7

// A Queue lists the coming pieces, soonest first, padded with [Empty].
type Queue [16]Kind

// Len returns the number of pieces in q.
func (q *Queue) Len() int {
	n := 0
	for n < len(q) && q[n] != Empty {
		n++
	}
	return n
}

// First returns the first n pieces of q.
func (q *Queue) First(n int) (head Queue) {
	copy(head[:n], q[:])
	return head
}

func (q *Queue) pop() Kind {
	k := q[0]
	copy(q[:], q[1:])
	q[len(q)-1] = Empty
	return k
}

// hungry reports whether the game has room for another piece.
func (g *Game) hungry() bool {
	return g.End == Playing && g.Next[g.Rules.Previews+lookahead-1] == Empty
}

// feed adds a piece to the queue, or spawns it if the game was waiting.
func (g *Game) feed(k Kind) {
	if g.Piece.Kind == Empty {
		g.spawn(k)
		return
	}
	g.Next[g.Next.Len()] = k
}

// Spawn returns where a piece enters: centred, rounded left, with its lowest
// cells in the first hidden row. A game then drops it one row if it fits.
func (r *Rules) Spawn(k Kind) Piece {
	p := Piece{Kind: k, X: (r.Width - boxSize[k]) / 2}
	p.Y = r.Height - p.bottom()
	return p
}

func (g *Game) spawn(k Kind) {
	c := &g.Control
	*c = Control{Held: c.Held, Actions: c.Actions, Dropped: c.Dropped}
	if k == Empty {
		g.Piece = Piece{}
		return
	}
	g.Piece = g.Rules.Spawn(k)
	if g.Rules.Clutch && g.Last.Cleared != 0 {
		for g.Piece.Y < FieldRows && !g.Board.Fits(g.Piece) {
			g.Piece.Y++
		}
	}
	if !g.Board.Fits(g.Piece) {
		g.end(BlockOut)
		return
	}
	c.Lowest = g.Piece.bottom()
	g.descend(1)
	g.settle()
}
