package bracket_test

import (
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

func TestSwissPairsTheHalvesOfEachScoreGroup(t *testing.T) {
	c := draw(t, proto.Swiss, 8)
	c.want("Round 1: 1:5 2:6 3:7 4:8", "Round 2:", "Round 3:")
	c.playWave()
	c.wantPlaces("1:1* 1:2* 1:3* 1:4* 5:5* 5:6* 5:7* 5:8*")
	c.playOut()
	c.want("Round 1: 1>5 2>6 3>7 4>8", "Round 2: 1>3 2>4 5>7 6>8", "Round 3: 1>2 3>5 4>6 7>8")
	// Seed 2's opponents won 6 matches, seed 3's won 5, and seed 4's won 3.
	c.wantPlaces("1:1 2:2 3:3 4:4 5:5 6:6 7:7 8:8")
}

func TestASwissByeIsAWinForTheTopSeedOfTheLowestGroup(t *testing.T) {
	c := draw(t, proto.Swiss, 5)
	c.playOut()
	// In round 2, seed 1 against seed 2 would leave 3 and 5 to meet again.
	c.want("Round 1: 2>4 3>5 1>-", "Round 2: 1>3 2>5 4>-", "Round 3: 1>2 3>4 5>-")
	c.wantPlaces("1:1 2:2 2:3 4:4 4:5")
}

// Two halves of 11 have met all across, so one pair must meet again. No larger field can be forced
// to, and none takes longer to search.
func TestSwissAllowsOneRematchWhereItMust(t *testing.T) {
	const half = proto.MaxSwissRounds - 1
	c := drawPlan(t, bracket.Plan{Format: proto.Swiss, Entrants: 2 * half, Rounds: half + 1})
	c.Matches = nil
	for stage := range half {
		for i := range half {
			sides := [2]bracket.Side{{Entrant: i}, {Entrant: half + (i+stage)%half}}
			c.Matches = append(c.Matches, bracket.Match{Stage: stage, Sides: sides, Result: new(wonBy(i % 2))})
		}
	}
	past := historyOf(c.Matches)
	wantFewSteps(t, func() {
		c.Matches = c.Matches[:half*half]
		c.decide(0, wonBy(0))
	})
	round, rematches := c.Matches[half*half:], 0
	for _, m := range round {
		rematches += past[entrantsOf(m)]
	}
	if len(round) != half || rematches != 1 {
		t.Errorf("the last round has %d matches and %d rematches:\n%s", len(round), rematches, c)
	}
}

func TestTheLargestSwissIsPairedInFewSteps(t *testing.T) {
	wantFewSteps(t, func() {
		drawPlan(t, bracket.Plan{Format: proto.Swiss, Entrants: proto.MaxEntrants - 1, Rounds: proto.MaxSwissRounds}).playOut()
		drawPlan(t, bracket.Plan{Format: proto.Swiss, Entrants: proto.MaxEntrants, Rounds: proto.MaxSwissRounds}).playOut()
	})
}

// wantFewSteps counts allocations, as each step of the search makes one, and a time would depend on the machine.
func wantFewSteps(t *testing.T, pair func()) {
	t.Helper()
	const most = 500_000
	if steps := testing.AllocsPerRun(1, pair); steps > most {
		t.Errorf("pairing made %.0f allocations, want %d at most", steps, most)
	}
}

func TestSwissHasNoMoreRoundsThanOpponentsOrItsLimit(t *testing.T) {
	for _, test := range []struct{ entrants, asked, want int }{
		{2, 0, 1}, {3, 0, 2}, {8, 0, 3}, {9, 0, 4}, {256, 0, 8}, {9, 2, 2}, {4, 7, 3}, {64, 13, proto.MaxSwissRounds},
	} {
		b := bracket.Draw(bracket.Plan{Format: proto.Swiss, Entrants: test.entrants, Rounds: test.asked})
		if len(b.Stages) != test.want {
			t.Errorf("%+v: there are %d rounds", test, len(b.Stages))
		}
	}
}

func TestSwissPairingsStandThroughACorrection(t *testing.T) {
	c := drawPlan(t, bracket.Plan{Format: proto.Swiss, Entrants: 4, Rounds: 3})
	c.playWave()
	c.reopen(0)
	if got := c.Playable(); len(got) != 1 || got[0] != 0 {
		t.Errorf("matches %v are playable, want the reopened one alone", got)
	}
	c.beat(3, 1, 0)
	c.want("Round 1: 1<3 2>4", "Round 2: 1:2 3:4", "Round 3:")
}

func TestSwissEndsEarlyWhenItCannotBePaired(t *testing.T) {
	c := drawPlan(t, bracket.Plan{Format: proto.Swiss, Entrants: 7, Rounds: 6})
	for range 3 {
		c.playWave()
	}
	hadBye := map[int]bool{}
	for _, m := range c.Matches {
		if !isContested(m) && m.Stage < 3 {
			hadBye[m.Sides[0].Entrant] = true
		}
	}
	for entrant := range 7 {
		if !hadBye[entrant] {
			c.Withdraw(entrant, false)
		}
	}
	if !c.Over() {
		c.playWave()
	}
	if last := c.Matches[len(c.Matches)-1]; !c.Over() || last.Stage != 3 {
		t.Errorf("three who have each had a bye play on:\n%s", c)
	}
	c.Withdraw(c.Matches[3].Sides[0].Entrant, true)
	c.decide(0, wonBy(1))
	if !c.Over() {
		t.Errorf("a disqualification after the end starts it again:\n%s", c)
	}

	c = draw(t, proto.Swiss, 3)
	c.Withdraw(0, false)
	c.Withdraw(1, false)
	c.want("Round 1: 2<3w 1>-", "Round 2:")
	c.wantPlaces("1:1 1:3 3:2")
	c.Readmit(0)
	c.want("Round 1: 2<3w 1>-", "Round 2: 1:3")
}
