package engine

// bury draws the holes of all the rows that g has to dig through, and raises the first.
func (d *Dealer) bury(g *Game) {
	width := g.Rules.Width
	holes := make([]byte, g.Rules.GoalGarbage)
	hole := d.holes.below(width)
	for i := range holes {
		holes[i] = '0' + byte(hole)
		hole = d.otherHole(hole, width)
	}
	g.Holes = string(holes)
	g.refill()
}

// refill raises rows to dig until they fill half of the visible field, or none is left.
func (g *Game) refill() {
	for g.Received < len(g.Holes) && g.Received-g.GarbageCleared < g.Rules.Height/2 {
		if !g.Board.raise(int(g.Holes[g.Received] - '0')) {
			return
		}
		g.Received++
	}
}
