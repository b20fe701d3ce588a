package engine

// cancel spends an attack on the waiting garbage, and returns what is left of it.
func (g *Game) cancel(attack int) (left int) {
	spared, doubled := g.opening()
	left = attack - g.Garbage.remove(0, attack)
	if doubled {
		g.Garbage.remove(max(spared-attack, 0), attack)
	}
	return left
}

// opening reports whether an attack cancels twice its size, and how many of the
// oldest rows the extra must spare.
//
// A player who predicts may not have heard of a batch that is not ready. If it
// takes such a batch to match what they have sent, the extra spares the rows
// ahead of it, so that those rise as the player foresaw.
func (g *Game) opening() (spared int, doubled bool) {
	if g.Pieces >= g.Rules.Opening {
		return 0, false
	}
	ahead := 0
	for _, b := range g.Garbage[:g.Garbage.Len()] {
		switch {
		case ahead+int(b.Rows) < g.Sent:
			ahead += int(b.Rows)
		case int(b.Ready) <= g.Tick:
			return 0, true
		default:
			return ahead, true
		}
	}
	return 0, false
}
