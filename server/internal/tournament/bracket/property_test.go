package bracket_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// everyPlan runs a test for every format and its sizes, on seeded chances.
func everyPlan(t *testing.T, test func(*story)) {
	t.Parallel()
	for name, plan := range map[string]bracket.Plan{
		"single":           {Format: proto.SingleElimination},
		"single and third": {Format: proto.SingleElimination, ThirdPlace: true},
		"double":           {Format: proto.DoubleElimination},
		"round robin":      {Format: proto.RoundRobin},
		"swiss":            {Format: proto.Swiss},
		"longest swiss":    {Format: proto.Swiss, Rounds: proto.MaxSwissRounds},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, plan.Entrants = range sizesOf(plan.Format) {
				// Small ones cost little, and have the most corners.
				seeds := testsize.Pick(1, 10) * max(1, 24/plan.Entrants)
				for seed := range seeds {
					chance := rand.New(rand.NewPCG(uint64(plan.Entrants), uint64(seed)))
					s := &story{cup: drawPlan(t, plan), plan: plan, seed: seed, chance: chance}
					s.checkSwissPairing(0)
					test(s)
				}
			}
		})
	}
}

// sizesOf returns every size from 2 to 64, and some up to the format's largest.
func sizesOf(format proto.TournamentFormat) (sizes []int) {
	for entrants := 2; entrants <= 64; entrants++ {
		sizes = append(sizes, entrants)
	}
	if format == proto.RoundRobin {
		return sizes
	}
	larger := []int{proto.MaxEntrants - 1, proto.MaxEntrants, 65, 129}
	return append(sizes, larger[:testsize.Pick(1, len(larger))]...)
}

func TestEveryBracketIsPlayedToItsEnd(t *testing.T) {
	everyPlan(t, func(s *story) {
		s.checkByes()
		for !s.Over() {
			s.step(s.playSome)
		}
		s.checkUndisturbedEnd()
	})
}

func TestEveryBracketSurvivesWithdrawalsAndCorrections(t *testing.T) {
	everyPlan(t, func(s *story) {
		upsets := []func(){s.withdraw, s.withdraw, s.withdraw, s.readmit, s.correct, s.correct, s.replay, s.voidResult}
		// They are spread over about the bracket's length, and any that are left come after its end.
		wait := len(s.Stages)/s.wavesPerStep()/8 + 1
		for left := 12; left > 0 || !s.Over(); {
			if left > 0 && (s.Over() || s.chance.IntN(wait+1) == 0) {
				s.step(upsets[s.chance.IntN(len(upsets))])
				left--
			} else {
				s.step(s.playSome)
			}
		}
		if restored := restore(s.t, s.json()); !reflect.DeepEqual(restored.Standings(), s.Standings()) || restored.String() != s.String() {
			s.failf("it is restored as\n%s", restored)
		}
	})
}

// A story is one seeded tournament, which is checked after each thing that happens to it.
type story struct {
	cup
	plan   bracket.Plan
	seed   int
	chance *rand.Rand
	ended  bool // a Swiss tournament has, and nobody has been readmitted since

	// Of the current step:
	touched   map[int]bool // the matches whose results it was meant to change
	rewritten bool         // it went back on something
}

func (s *story) failf(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("%+v, seed %d: %s\n%s\nwithdrawn: %v", s.plan, s.seed, fmt.Sprintf(format, args...), s.cup, s.Withdrawn)
}

func (s *story) step(happen func()) {
	matches, standings := slices.Clone(s.Matches), s.Standings()
	s.touched, s.rewritten = map[int]bool{}, false
	happen()
	s.checkMatches()
	s.checkPlayable()
	s.checkKept(matches)
	s.checkSwissPairing(len(matches))
	s.checkStandings(standings)
}

// playSome leaves some matches open, so that the parts of a bracket get ahead of each other.
func (s *story) playSome() {
	for range s.wavesPerStep() {
		for n, match := range s.Playable() {
			if n == 0 || s.chance.IntN(8) > 0 {
				s.give(match, s.anyResult())
			}
		}
	}
}

// wavesPerStep spares a large round robin from having thousands of matches checked a hundred times.
func (s *story) wavesPerStep() int {
	if s.Format != proto.RoundRobin {
		return 1
	}
	return testsize.Pick(1+s.Entrants/6, 1)
}

func (s *story) anyResult() bracket.Result {
	r := wonBy(s.chance.IntN(2))
	r.Score[1-r.Winner] = s.chance.IntN(2)
	return r
}

func (s *story) give(match int, r bracket.Result) {
	s.touched[match] = true
	s.decide(match, r)
	if got := s.Matches[match].Result; got == nil || *got != r {
		s.failf("match %d was given %+v, and has %+v", match, r, got)
	}
}

func (s *story) withdraw() { s.Withdraw(s.chance.IntN(s.Entrants), s.chance.IntN(2) == 0) }

func (s *story) readmit() {
	if len(s.Withdrawn) == 0 {
		return
	}
	entrant := slices.Sorted(maps.Keys(s.Withdrawn))[s.chance.IntN(len(s.Withdrawn))]
	for i, m := range s.Matches {
		if sides := entrantsOf(m); slices.Contains(sides[:], entrant) && m.Result != nil {
			s.touched[i] = isUnplayed(m) && winnerOf(m) != entrant
		}
	}
	s.rewritten, s.ended = true, false
	s.Readmit(entrant)
}

func (s *story) correct() { s.rule(func(match int) { s.give(match, s.anyResult()) }) }

func (s *story) voidResult() {
	s.rule(func(match int) { s.give(match, bracket.Result{Winner: bracket.Nobody, How: proto.DecisionAwarded}) })
}

func (s *story) replay() {
	s.rule(func(match int) {
		s.touched[match] = true
		s.reopen(match)
		if m := s.Matches[match]; m.Result != nil && !isUnplayed(m) {
			s.failf("match %d keeps its result", match)
		}
	})
}

// rule makes a ruling on any one match that has two entrants.
func (s *story) rule(ruling func(match int)) {
	var contested []int
	for i, m := range s.Matches {
		if isContested(m) {
			contested = append(contested, i)
		}
	}
	s.rewritten = true
	ruling(contested[s.chance.IntN(len(contested))])
}
