package bracket

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

func (b *Bracket) drawSwiss(rounds int) {
	if rounds <= 0 {
		rounds = bits.Len(uint(b.Entrants - 1))
	}
	for round := range min(rounds, b.Entrants-1, proto.MaxSwissRounds) {
		b.Stages = append(b.Stages, plainRound(round+1))
	}
}

// roundsPaired is for a Swiss tournament.
func (b *Bracket) roundsPaired() int {
	if len(b.Matches) == 0 {
		return 0
	}
	return b.Matches[len(b.Matches)-1].Stage + 1
}

// pairNextRound adds the next round's matches, if there is one and it can be paired.
func (b *Bracket) pairNextRound() {
	stage := b.roundsPaired()
	if stage == len(b.Stages) || b.EndedEarly {
		return
	}
	first, pairs := len(b.Matches), b.newPairer().round()
	b.EndedEarly = len(pairs) == 0
	for _, pair := range pairs {
		m := Match{Stage: stage, Sides: [2]Side{{Entrant: pair[0]}, {Entrant: pair[1]}}}
		m.Result = b.unplayed(m)
		b.Matches = append(b.Matches, m)
	}
	b.number(first)
}

// A pairer pairs one Swiss round. Its methods take a field: entrants by wins, and then by seed.
type pairer struct {
	field  []int // all who are still in
	wins   []int
	hadBye []bool
	met    []entrantSet
	fewest map[entrantSet]int // what fewestRematches has found
}

func (b *Bracket) newPairer() *pairer {
	p := &pairer{
		wins:   make([]int, b.Entrants),
		hadBye: make([]bool, b.Entrants),
		met:    make([]entrantSet, b.Entrants),
		fewest: map[entrantSet]int{},
	}
	for _, m := range b.Matches {
		first, second := m.Sides[0].Entrant, m.Sides[1].Entrant
		if second == Nobody {
			p.hadBye[first] = true
			continue
		}
		p.met[first].add(second)
		p.met[second].add(first)
	}
	for entrant, placing := range b.tally() {
		p.wins[entrant] = placing.Wins
		if !b.hasWithdrawn(entrant) {
			p.field = append(p.field, entrant)
		}
	}
	slices.SortStableFunc(p.field, func(x, y int) int { return cmp.Compare(p.wins[y], p.wins[x]) })
	return p
}

// round returns the round's pairs, with any bye last, or none if it cannot be paired.
func (p *pairer) round() [][2]int {
	if len(p.field) < 2 {
		return nil
	}
	if len(p.field)%2 == 0 {
		return p.pairs(p.field)
	}
	bye := p.bye()
	if bye == Nobody {
		return nil
	}
	return append(p.pairs(without(p.field, bye)), [2]int{bye, Nobody})
}

// bye chooses among those who have had none: one who leaves the others
// the fewest rematches, and then by the fewest wins, and then by seed.
func (p *pairer) bye() int {
	candidates := slices.DeleteFunc(slices.Clone(p.field), func(e int) bool { return p.hadBye[e] })
	if len(candidates) == 0 {
		return Nobody
	}
	return slices.MinFunc(candidates, func(x, y int) int {
		return cmp.Or(
			cmp.Compare(p.fewestRematches(without(p.field, x)), p.fewestRematches(without(p.field, y))),
			cmp.Compare(p.wins[x], p.wins[y]),
			cmp.Compare(x, y),
		)
	})
}

// pairs pairs an even field from the top. Each gets the most fitting
// opponent with whom the round still has the fewest rematches.
func (p *pairer) pairs(field []int) [][2]int {
	var pairs [][2]int
	for len(field) > 0 {
		fewest := p.fewestRematches(field)
		opponents := p.opponents(field)
		best := slices.IndexFunc(opponents, func(e int) bool { return p.rematchesWith(field, e) == fewest })
		pairs = append(pairs, [2]int{field[0], opponents[best]})
		field = without(field[1:], opponents[best])
	}
	return pairs
}

// opponents returns whom the field's first could meet, the most fitting first: the bottom
// half of those with as many wins, then their top half from below, and then the rest.
func (p *pairer) opponents(field []int) []int {
	group := 1
	for group < len(field) && p.wins[field[group]] == p.wins[field[0]] {
		group++
	}
	half := max(group/2, 1)
	top := slices.Clone(field[1:half])
	slices.Reverse(top)
	return slices.Concat(field[half:group], top, field[group:])
}

// alwaysPairable is the size from which an even field needs no rematch. Each in it has yet to
// meet half of it or more, so by Dirac's theorem they can stand in a ring between two such.
const alwaysPairable = 2 * proto.MaxSwissRounds

// fewestRematches returns how many rematches an even field cannot avoid. It searches
// small fields alone, and always pairs the first, so it meets some 30,000 at most.
func (p *pairer) fewestRematches(field []int) int {
	if len(field) == 0 || len(field) >= alwaysPairable {
		return 0
	}
	var key entrantSet
	for _, entrant := range field {
		key.add(entrant)
	}
	if fewest, found := p.fewest[key]; found {
		return fewest
	}
	fewest := len(field)
	for _, opponent := range field[1:] {
		fewest = min(fewest, p.rematchesWith(field, opponent))
		if fewest == 0 {
			break
		}
	}
	p.fewest[key] = fewest
	return fewest
}

// rematchesWith returns the field's fewest rematches if its first meets the opponent.
func (p *pairer) rematchesWith(field []int, opponent int) int {
	rematches := p.fewestRematches(without(field[1:], opponent))
	if p.met[field[0]].has(opponent) {
		rematches++
	}
	return rematches
}

func without(field []int, entrant int) []int {
	i := slices.Index(field, entrant)
	return slices.Concat(field[:i], field[i+1:])
}

// An entrantSet can be a map's key.
type entrantSet [proto.MaxEntrants / 64]uint64

func (s *entrantSet) add(entrant int)      { s[entrant/64] |= 1 << (entrant % 64) }
func (s *entrantSet) has(entrant int) bool { return s[entrant/64]&(1<<(entrant%64)) != 0 }
