package bracket

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// A Placing is one line of the standings.
type Placing struct {
	Entrant               int
	Place                 int // from 1, and shared by equals
	Wins, Losses          int // a bye is a win in a Swiss tournament alone
	RoundsWon, RoundsLost int
	Buchholz              int  // in a Swiss tournament: the wins of all their opponents
	Out                   bool // they play no more, though others may
}

// Standings returns every entrant, best first, and equals by seed. Before the end it says how
// things stand. In the elimination formats one who is out then has their final place already,
// and one who is not has the best that they can reach.
func (b *Bracket) Standings() []Placing {
	placings := b.tally()
	b.markOut(placings)
	switch b.Format {
	case proto.RoundRobin:
		b.placeRoundRobin(placings)
	case proto.Swiss:
		b.placeSwiss(placings)
	default:
		b.placeElimination(placings)
	}
	slices.SortStableFunc(placings, func(x, y Placing) int { return cmp.Compare(x.Place, y.Place) })
	return placings
}

// tally returns the matches and rounds that were won and lost, by entrant.
func (b *Bracket) tally() []Placing {
	placings := make([]Placing, b.Entrants)
	for entrant := range placings {
		placings[entrant].Entrant = entrant
	}
	for _, m := range b.Matches {
		if m.Result == nil || m.has(Nobody) && b.Format != proto.Swiss {
			continue
		}
		for i, side := range m.Sides {
			if side.Entrant == Nobody {
				continue
			}
			p := &placings[side.Entrant]
			p.RoundsWon += m.Result.Score[i]
			p.RoundsLost += m.Result.Score[1-i]
			if m.Result.Winner == i {
				p.Wins++
			} else {
				p.Losses++
			}
		}
	}
	return placings
}

func (b *Bracket) markOut(placings []Placing) {
	moreRounds := b.Format == proto.Swiss && b.roundsPaired() < len(b.Stages) && !b.EndedEarly
	due := make([]bool, b.Entrants)
	for _, m := range b.Matches {
		for _, side := range m.Sides {
			if m.Result == nil && side.Entrant >= 0 {
				due[side.Entrant] = true
			}
		}
	}
	for entrant := range placings {
		placings[entrant].Out = b.hasWithdrawn(entrant) || !due[entrant] && !moreRounds
	}
}

func (b *Bracket) placeRoundRobin(placings []Placing) {
	amongTied := make([]int, b.Entrants)
	for _, m := range b.Matches {
		winner, loser := m.winner(), m.loser()
		if winner >= 0 && b.compareWins(placings[winner], placings[loser]) == 0 {
			amongTied[winner]++
		}
	}
	place(placings, func(x, y Placing) int {
		return cmp.Or(
			b.compareWins(x, y),
			cmp.Compare(amongTied[y.Entrant], amongTied[x.Entrant]),
			cmp.Compare(y.RoundsWon-y.RoundsLost, x.RoundsWon-x.RoundsLost),
		)
	})
}

func (b *Bracket) placeSwiss(placings []Placing) {
	for _, m := range b.Matches {
		if m.Result != nil && m.contested() {
			first, second := &placings[m.Sides[0].Entrant], &placings[m.Sides[1].Entrant]
			first.Buchholz += second.Wins
			second.Buchholz += first.Wins
		}
	}
	place(placings, func(x, y Placing) int {
		return cmp.Or(b.compareWins(x, y), cmp.Compare(y.Buchholz, x.Buchholz))
	})
}

// compareWins puts the most wins first, but the disqualified last.
func (b *Bracket) compareWins(x, y Placing) int {
	switch disqualified := b.Withdrawn[x.Entrant]; {
	case disqualified == b.Withdrawn[y.Entrant]:
		return cmp.Compare(y.Wins, x.Wins)
	case disqualified:
		return 1
	}
	return -1
}

// place sorts the placings, and gives equals the same place.
func place(placings []Placing, compare func(x, y Placing) int) {
	slices.SortStableFunc(placings, compare)
	for i := range placings {
		placings[i].Place = i + 1
		if i > 0 && compare(placings[i-1], placings[i]) == 0 {
			placings[i].Place = placings[i-1].Place
		}
	}
}

// placeElimination places each entrant by the last match that they have come to.
func (b *Bracket) placeElimination(placings []Placing) {
	ifLost := b.placesIfLost()
	for i, m := range b.Matches {
		for _, side := range m.Sides {
			if side.Entrant < 0 {
				continue
			}
			p := &placings[side.Entrant]
			switch {
			case p.Out && m.winner() != side.Entrant:
				p.Place = ifLost[i]
			case b.Stages[m.Stage].Part == proto.PartThird:
				p.Place = 3
			default:
				p.Place = 1
			}
		}
	}
}

// placesIfLost returns, by match, the place of one who loses it and wins no more.
func (b *Bracket) placesIfLost() []int {
	places := make([]int, len(b.Matches))
	// Going backwards, each match that puts somebody out places one more entrant above those before it.
	above, aboveStage, stage := 1, 1, len(b.Stages)
	for i, m := range slices.Backward(b.Matches) {
		// Byes can leave the first stages with no place to give. One who
		// withdraws there shares the last place that there is.
		if m.Stage != stage && above < b.Entrants {
			aboveStage = above
		}
		stage = m.Stage
		switch {
		case b.Stages[stage].Part == proto.PartThird:
			places[i] = 4
			above += 2
		case places[i] == 0:
			places[i] = aboveStage + 1
			above++
		}
		for _, side := range m.Sides {
			if side.From != nil && side.From.Loser {
				places[side.From.Match] = places[i]
			}
		}
	}
	return places
}
