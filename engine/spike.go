package engine

// spikeGap is the most ticks between two attacks of one spike.
const spikeGap = TickRate

// A Spike is a run of attacks with no gap of over a second.
type Spike struct {
	Rows int // earned, before cancelling
	Tick int // of its last attack
}

// noteAttack adds an attack to the latest spike, or starts another with it.
func (g *Game) noteAttack(rows int) {
	if rows == 0 {
		return
	}
	if g.Tick-g.Spike.Tick > spikeGap {
		g.Spike.Rows = 0
	}
	g.Spike = Spike{Rows: g.Spike.Rows + rows, Tick: g.Tick}
	g.LargestSpike = max(g.LargestSpike, g.Spike.Rows)
}
