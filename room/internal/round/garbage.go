package round

import "github.com/rowfall/rowfall/proto"

// aimEvery is how often, in ticks, the targets that players see are renewed.
// An attack itself always takes fresh aim.
const aimEvery = 30

type attack struct {
	from, to *Game
	rows     int
}

// deliver queues the attacks of one step, and returns how many rows that was.
func (rd *Round) deliver() (rows int) {
	attacks := rd.attacks
	rd.attacks = rd.attacks[:0]
	// Each attack changes where the next one goes, so their order is drawn.
	for i := len(attacks) - 1; i > 0; i-- {
		j := rd.below(i + 1)
		attacks[i], attacks[j] = attacks[j], attacks[i]
	}
	for i := range attacks {
		a := &attacks[i]
		hundredths := a.rows*a.from.handicap + a.from.carry
		a.rows, a.from.carry = hundredths/100, hundredths%100
		a.to = rd.aim(a.from, rd.terms.Settings.Targeting != "random")
		if a.to == nil {
			a.rows = 0
			continue
		}
		a.to.incoming += a.rows
		for j := range attacks[:i] {
			if b := &attacks[j]; b.from == a.to && b.to == a.from {
				both := min(a.rows, b.rows)
				a.rows, b.rows = a.rows-both, b.rows-both
			}
		}
	}
	for _, a := range attacks {
		if a.rows > 0 {
			a.to.receive(a.rows, a.from.entrant.Seat)
			rows += a.rows
		}
	}
	return rows
}

func (rd *Round) aimAll() {
	for _, g := range rd.games {
		if g.Alive() {
			rd.aim(g, true)
		}
	}
}

// aim chooses g's target among its living opponents, or nil if there is none.
// Ties are drawn, except that a steady aim stays where it is if it may.
func (rd *Round) aim(g *Game, steady bool) (target *Game) {
	best, ties, kept := 0, 0, false
	for _, other := range rd.games {
		if !other.Alive() || other.entrant.Side() == g.entrant.Side() {
			continue
		}
		rank := rd.rank(g, other)
		if target == nil || rank < best {
			best, ties, kept = rank, 0, false
		}
		if rank > best || kept {
			continue
		}
		kept = steady && other.entrant.Seat == g.target
		ties++
		if kept || ties == 1 || rd.below(ties) == 0 {
			target = other
		}
	}
	if target != nil && g.Alive() && g.target != target.entrant.Seat {
		g.target = target.entrant.Seat
		g.touch(false)
	}
	return target
}

// rank orders g's opponents by the room's targeting: the lowest is attacked.
// Where a mode names nobody who is alive, it falls back to "even".
func (rd *Round) rank(g, other *Game) int {
	switch mode, seat := rd.terms.Settings.Targeting, other.entrant.Seat; {
	case mode == "random":
		return 0
	case mode == "weakest":
		return -other.burden()
	case mode == "payback" && seat == g.attacker, mode == "manual" && seat == g.picked:
		return -1
	default:
		return other.incoming
	}
}

// burden is how high a game's stack is, with the garbage that waits for it.
func (g *Game) burden() int { return g.state.Board.Height() + g.state.Garbage.Rows() }

// Pick chooses whom a living game attacks, or with nil leaves that to the round.
// An error is a *proto.Error.
func (g *Game) Pick(seat *int) error {
	picked := noSeat
	if seat != nil {
		other := g.round.Game(*seat)
		if other == nil || other.entrant.Side() == g.entrant.Side() {
			return proto.Refuse(proto.CodeNotFound, "no_opponent", "No opponent sits in seat {seat}.", "seat", *seat)
		}
		picked = *seat
	}
	g.picked = picked
	g.round.aim(g, true)
	g.owe(true)
	return nil
}
