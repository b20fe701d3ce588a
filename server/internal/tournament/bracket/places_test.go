package bracket_test

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// The checks here work out a story's standings again, from its matches.

// The first places of the groups who go out together, in a full bracket of 256.
var (
	singlePlaces = []int{1, 2, 3, 5, 9, 17, 33, 65, 129}
	thirdPlaces  = []int{1, 2, 3, 4, 5, 9, 17, 33, 65, 129}
	doublePlaces = []int{1, 2, 3, 4, 5, 7, 9, 13, 17, 25, 33, 49, 65, 97, 129, 193}
)

func (s *story) groups() []int {
	switch {
	case s.Format == proto.DoubleElimination:
		return doublePlaces
	case s.plan.ThirdPlace:
		return thirdPlaces
	}
	return singlePlaces
}

func (s *story) checkStandings(before []bracket.Placing) {
	standings, records := s.Standings(), s.records()
	if len(standings) != s.Entrants {
		s.failf("the standings are %+v", standings)
	}
	now := make([]bracket.Placing, s.Entrants)
	for i, p := range standings {
		now[p.Entrant] = p
		want := records[p.Entrant]
		want.Place, want.Out = p.Place, p.Out
		if p != want || p.Place < 1 || p.Place > s.Entrants || !p.Out && (s.Over() || s.hasLeft(p.Entrant)) {
			s.failf("the standings have %+v, and the matches give %+v", p, want)
		}
		if i > 0 && slices.Compare([]int{standings[i-1].Place, standings[i-1].Entrant}, []int{p.Place, p.Entrant}) >= 0 {
			s.failf("the standings are out of order: %+v", standings)
		}
	}
	for _, was := range before {
		p := now[was.Entrant]
		if was.Out && !s.rewritten && (!p.Out || s.eliminates() && p.Place != was.Place) {
			s.failf("one who was out as %+v is now %+v", was, p)
		}
	}
	if !s.eliminates() {
		s.checkTieBreaks(now)
		return
	}
	for i, p := range standings {
		if !slices.Contains(s.groups(), p.Place) || s.Over() && i > 0 && p.Place == 1 {
			s.failf("the standings have %+v", p)
		}
	}
}

// records returns each entrant's line without its place.
func (s *story) records() []bracket.Placing {
	records := make([]bracket.Placing, s.Entrants)
	for entrant := range records {
		records[entrant].Entrant = entrant
	}
	for _, m := range s.Matches {
		switch {
		case m.Result == nil:
		case isContested(m):
			for seat, entrant := range entrantsOf(m) {
				r := &records[entrant]
				r.RoundsWon, r.RoundsLost = r.RoundsWon+m.Result.Score[seat], r.RoundsLost+m.Result.Score[1-seat]
				if seat == m.Result.Winner {
					r.Wins++
				} else {
					r.Losses++
				}
			}
		case s.Format == proto.Swiss:
			records[m.Sides[0].Entrant].Wins++
		}
	}
	for _, m := range s.Matches {
		if pair := entrantsOf(m); s.Format == proto.Swiss && m.Result != nil && isContested(m) {
			records[pair[0]].Buchholz += records[pair[1]].Wins
			records[pair[1]].Buchholz += records[pair[0]].Wins
		}
	}
	return records
}

// checkTieBreaks takes the lines by entrant. Each is placed just after all who are better.
func (s *story) checkTieBreaks(lines []bracket.Placing) {
	merits := make([][4]int, s.Entrants)
	for entrant, p := range lines {
		merits[entrant] = [4]int{0, p.Wins, p.Buchholz, 0}
		if s.Withdrawn[entrant] {
			merits[entrant][0] = -1
		}
	}
	if s.Format == proto.RoundRobin {
		for _, m := range s.Matches {
			if winner := winnerOf(m); winner >= 0 && [2]int(merits[winner][:2]) == [2]int(merits[goesOn(m, 1)][:2]) {
				merits[winner][2]++
			}
		}
		for entrant, p := range lines {
			merits[entrant][3] = p.RoundsWon - p.RoundsLost
		}
	}
	best := slices.SortedFunc(slices.Values(merits), func(x, y [4]int) int { return slices.Compare(y[:], x[:]) })
	for entrant, p := range lines {
		if want := slices.Index(best, merits[entrant]) + 1; p.Place != want {
			s.failf("%+v should be in place %d", p, want)
		}
	}
}

// checkUndisturbedEnd is for a tournament in which every match was played, once.
func (s *story) checkUndisturbedEnd() {
	standings := s.Standings()
	for i, p := range standings {
		switch played := p.Wins + p.Losses; {
		case s.Format == proto.RoundRobin && played != s.Entrants-1, s.Format == proto.Swiss && played != len(s.Stages):
			s.failf("%+v has played %d matches", p, played)
		case s.eliminates():
			s.checkEliminated(i+1, p)
		}
	}
	if pairs := s.Entrants * (s.Entrants - 1); s.Format == proto.RoundRobin && len(historyOf(s.Matches)) != pairs {
		s.failf("not everybody has met")
	}
}

func (s *story) checkEliminated(rank int, p bracket.Placing) {
	group, exact := slices.BinarySearch(s.groups(), rank)
	if !exact {
		group--
	}
	least, most := 1, 1 // losses
	switch {
	case s.Format == proto.DoubleElimination && rank == 1:
		least = 0
	case rank == 1:
		least, most = 0, 0
	case s.Format == proto.DoubleElimination, s.plan.ThirdPlace && rank == 4:
		least, most = 2, 2
	}
	if want := s.groups()[group]; p.Place != want || p.Losses < least || p.Losses > most {
		s.failf("line %d is %+v, want place %d and %d to %d losses", rank, p, want, least, most)
	}
}
