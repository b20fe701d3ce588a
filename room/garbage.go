package room

import "github.com/rowfall/rowfall/proto"

// aimEvery is how often, in ticks, the targets that players see are renewed.
// An attack itself always takes fresh aim.
const aimEvery = 30

type attack struct {
	from, to *game
	rows     int
}

// deliver queues the attacks of one step.
func (rd *round) deliver(out *Output) {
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
		if a.to = rd.aim(a.from, rd.settings.Targeting != "random"); a.to == nil {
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
			a.to.receive(rd, a.rows, a.from.entrant.Seat)
			out.Garbage += a.rows
		}
	}
}

func (rd *round) aimAll() {
	for _, g := range rd.games {
		if g.alive() {
			rd.aim(g, true)
		}
	}
}

// aim chooses g's target among its living opponents, or nil if there is none.
// Ties are drawn, except that a steady aim stays where it is if it may.
func (rd *round) aim(g *game, steady bool) (target *game) {
	best, ties, kept := 0, 0, false
	for _, other := range rd.games {
		if !other.alive() || other.entrant.Side() == g.entrant.Side() {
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
		if ties++; kept || ties == 1 || rd.below(ties) == 0 {
			target = other
		}
	}
	if target != nil && g.alive() && g.target != target.entrant.Seat {
		g.target = target.entrant.Seat
		g.touch(false)
	}
	return target
}

// rank orders g's opponents by the room's targeting: the lowest is attacked.
// Where a mode names nobody who is alive, it falls back to "even".
func (rd *round) rank(g, other *game) int {
	switch mode, seat := rd.settings.Targeting, other.entrant.Seat; {
	case mode == "random":
		return 0
	case mode == "weakest":
		return -other.Board.Height() - other.Garbage.Rows()
	case mode == "payback" && seat == g.attacker, mode == "manual" && seat == g.picked:
		return -1
	default:
		return other.incoming
	}
}

func (r *Room) pickTarget(m *member, seat *int) error {
	g := r.gameOf(m)
	switch {
	case r.settings.Targeting != "manual":
		return notNow("This room's targeting is %s, not manual.", r.settings.Targeting)
	case g == nil || !g.alive():
		return notNow("You are not playing.")
	case seat == nil:
		g.picked = noSeat
	case *seat < 0 || *seat >= len(r.seats) || r.round.bySeat[*seat] == nil || r.round.bySeat[*seat].entrant.Side() == g.entrant.Side():
		return proto.Errorf(proto.CodeNotFound, "No opponent sits in seat %d.", *seat)
	default:
		g.picked = *seat
	}
	r.round.aim(g, true)
	g.owner.owe(true)
	return nil
}
