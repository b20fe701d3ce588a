package engine

func (g *Game) resting() bool { return !g.Board.Fits(g.Piece.Moved(0, -1)) }

// steer carries out a move or turn that fits, and spends a reset on it once the
// piece has touched down.
func (g *Game) steer(to Piece, twist Twist) {
	c := &g.Control
	g.Piece, c.Twist = to, twist
	if c.Touched && c.Resets < g.Rules.LockResets {
		c.Resets++
		c.Timer = 0
	}
	g.settle()
}

// settle updates the lock delay for the piece's new place.
func (g *Game) settle() {
	c := &g.Control
	if bottom := g.Piece.bottom(); bottom < c.Lowest {
		c.Lowest, c.Timer, c.Resets, c.Touched = bottom, 0, 0, false
	}
	c.Touched = c.Touched || g.resting()
}

// runTimer counts a tick of lock delay. With no resets left it counts in the
// air too, which is what bounds the life of a piece.
func (g *Game) runTimer() {
	c := &g.Control
	spent := c.Touched && c.Resets == g.Rules.LockResets
	if g.Rules.LockDelay == 0 || !spent && !g.resting() {
		return
	}
	if c.Timer++; c.Timer >= g.Rules.LockDelay {
		g.descend(FieldRows)
		g.lock()
	}
}
