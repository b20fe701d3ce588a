package bracket_test

import (
	"math/bits"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// The checks here hold a story's matches to the rules, without the package's own helpers.

func isUnplayed(m bracket.Match) bool {
	return m.Result.How == proto.DecisionBye || m.Result.How == proto.DecisionWalkover
}

func winnerOf(m bracket.Match) int { return goesOn(m, 0) }

// goesOn returns who goes on from a match as its winner (0), or its loser (1).
func goesOn(m bracket.Match, as int) int {
	switch {
	case m.Result == nil:
		return bracket.Unknown
	case m.Result.Winner == bracket.Nobody:
		return bracket.Nobody
	}
	return m.Sides[m.Result.Winner^as].Entrant
}

func (s *story) hasLeft(entrant int) bool {
	_, left := s.Withdrawn[entrant]
	return left
}

func (s *story) eliminates() bool {
	return s.Format == proto.SingleElimination || s.Format == proto.DoubleElimination
}

// checkByes is for a new draw.
func (s *story) checkByes() {
	var byes []int
	for _, m := range s.Matches {
		if m.Stage == 0 && !isContested(m) {
			byes = append(byes, winnerOf(m))
		}
	}
	slices.Sort(byes)
	due := 0
	if s.eliminates() {
		due = 1<<bits.Len(uint(s.Entrants-1)) - s.Entrants
	} else if s.Format == proto.Swiss {
		due = s.Entrants % 2
	}
	if len(byes) != due || due > 0 && (byes[0] != 0 || byes[due-1] != due-1) {
		s.failf("entrants %v have byes, want the first %d", byes, due)
	}
}

func (s *story) checkMatches() {
	number := 0
	for i, m := range s.Matches {
		if m.Number != 0 {
			number++
		}
		if m.Number != number && (m.Number != 0 || isContested(m)) {
			s.failf("match %d has the number %d", i, m.Number)
		}
		if isContested(m) && m.Sides[0].Entrant == m.Sides[1].Entrant {
			s.failf("match %d has one entrant twice", i)
		}
		if s.eliminates() {
			s.checkSeats(i, m)
		}
		if m.Result != nil && isUnplayed(m) {
			s.checkUnplayed(i, m)
		}
	}
}

func (s *story) checkSeats(i int, m bracket.Match) {
	want := entrantsOf(m)
	for seat, side := range m.Sides {
		if side.From != nil && side.From.Loser {
			want[seat] = goesOn(s.Matches[side.From.Match], 1)
		} else if side.From != nil {
			want[seat] = winnerOf(s.Matches[side.From.Match])
		}
	}
	if s.Stages[m.Stage].Name == "Grand final reset" {
		final := s.Matches[i-1]
		if final.Result != nil && (!isContested(final) || winnerOf(final) != final.Sides[1].Entrant) {
			want = [2]int{bracket.Nobody, bracket.Nobody}
		}
	}
	if entrantsOf(m) != want || m.Result != nil && slices.Contains(want[:], bracket.Unknown) {
		s.failf("match %d has %v and the result %+v, and is for %v", i, entrantsOf(m), m.Result, want)
	}
}

// checkUnplayed holds that only those who have left lose without playing.
func (s *story) checkUnplayed(i int, m bracket.Match) {
	if (m.Result.How == proto.DecisionWalkover) != isContested(m) {
		s.failf("match %d is called a %s", i, m.Result.How)
	}
	for _, entrant := range entrantsOf(m) {
		if entrant >= 0 && entrant != winnerOf(m) && !s.hasLeft(entrant) {
			s.failf("entrant %d has not left, and lost match %d unplayed", entrant, i)
		}
	}
}

func (s *story) checkPlayable() {
	playable := s.Playable()
	if (len(playable) == 0) != s.Over() {
		s.failf("%v are playable, and it is over: %t", playable, s.Over())
	}
	called := map[int]bool{}
	for _, i := range playable {
		for _, entrant := range entrantsOf(s.Matches[i]) {
			if entrant < 0 || called[entrant] || s.hasLeft(entrant) || s.Matches[i].Result != nil {
				s.failf("entrant %d is called to match %d, of %v", entrant, i, playable)
			}
			called[entrant] = true
		}
	}
}

// checkKept holds that a result stands for as long as its match has the same entrants, and no longer.
func (s *story) checkKept(before []bracket.Match) {
	for i, was := range before {
		m := s.Matches[i]
		switch {
		case entrantsOf(m) == entrantsOf(was):
			if was.Result != nil && !s.touched[i] && (m.Result == nil || *m.Result != *was.Result) {
				s.failf("match %d has lost its result", i)
			}
		case !s.eliminates():
			s.failf("match %d has been paired anew", i)
		case m.Result != nil && !isUnplayed(m):
			s.failf("match %d keeps the result of other entrants", i)
		}
	}
}

// checkSwissPairing checks the round that begins with a match, if it has been paired.
func (s *story) checkSwissPairing(first int) {
	if s.Format != proto.Swiss {
		return
	}
	past := historyOf(s.Matches[:first])
	var field, paired []int
	for entrant := range s.Entrants {
		if !s.hasLeft(entrant) {
			field = append(field, entrant)
		}
	}
	if first == len(s.Matches) {
		roundsLeft := s.Matches[first-1].Stage+1 < len(s.Stages)
		if s.Over() && !s.ended && roundsLeft && len(field) > 1 && past.canPair(field, len(field)) {
			s.failf("it has ended, though another round can be paired")
		}
		s.ended = s.ended || s.Over()
		return
	}
	if s.ended {
		s.failf("it had ended, and has another round")
	}
	rematches := 0
	for _, m := range s.Matches[first:] {
		pair := entrantsOf(m)
		rematches += past[pair]
		if pair[1] == bracket.Nobody && past[pair] > 0 {
			s.failf("entrant %d has a second bye", pair[0])
		}
		paired = append(paired, pair[:]...)
	}
	paired = slices.DeleteFunc(paired, func(entrant int) bool { return entrant == bracket.Nobody })
	if slices.Sort(paired); !slices.Equal(paired, field) || len(s.Matches)-first != (len(field)+1)/2 {
		s.failf("the round has entrants %v, want %v", paired, field)
	}
	if rematches > 0 && past.canPair(field, rematches-1) {
		s.failf("the round has %d rematches, and could have fewer", rematches)
	}
}

// A history has 1 for each pair that has met, either way round. A bye is a meeting with Nobody.
type history map[[2]int]int

func historyOf(matches []bracket.Match) history {
	h := history{}
	for _, m := range matches {
		pair := entrantsOf(m)
		h[pair], h[[2]int{pair[1], pair[0]}] = 1, 1
	}
	return h
}

// canPair tries every way to pair a field with so many rematches at most, and no second bye.
func (h history) canPair(field []int, rematches int) bool {
	if rematches < 0 || len(field) == 0 {
		return rematches >= 0
	}
	if len(field)%2 == 1 {
		field = append([]int{bracket.Nobody}, field...)
	}
	for i, opponent := range field[1:] {
		met := h[[2]int{field[0], opponent}]
		if met > 0 && field[0] == bracket.Nobody {
			continue
		}
		if h.canPair(slices.Concat(field[1:1+i], field[2+i:]), rematches-met) {
			return true
		}
	}
	return false
}
