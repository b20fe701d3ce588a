package bracket_test

import (
	"slices"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

func TestSingleEliminationGivesItsByesToTheTopSeeds(t *testing.T) {
	c := draw(t, proto.SingleElimination, 6)
	c.want("Quarterfinals: 1>- 4:5 2>- 3:6", "Semifinals: 1:? 2:?", "Final: ?:?")
	c.beat(5, 4, 1)
	c.wantPlaces("1:1* 1:2* 1:3* 1:5* 1:6* 5:4")
	c.playOut()
	c.wantPlaces("1:1 2:2 3:3 3:5 5:4 5:6")
	want := bracket.Placing{Entrant: 4, Place: 3, Wins: 1, Losses: 1, RoundsWon: 2, RoundsLost: 3, Out: true}
	if got := c.Standings(); got[3] != want || got[0].Wins != 2 {
		t.Errorf("the standings are %+v", got)
	}
}

func TestThirdPlaceIsPlayedForByFourOrMore(t *testing.T) {
	c := drawPlan(t, bracket.Plan{Format: proto.SingleElimination, Entrants: 3, ThirdPlace: true})
	c.want("Semifinals: 1>- 2:3", "Final: 1:?")

	c = drawPlan(t, bracket.Plan{Format: proto.SingleElimination, Entrants: 5, ThirdPlace: true})
	c.playWave()
	c.playWave()
	c.want("Quarterfinals: 1>- 4>5 2>- 3>-", "Semifinals: 1>4 2>3", "Third place: 4:3", "Final: 1:2")
	c.wantPlaces("1:1* 1:2* 3:3* 3:4* 5:5")
	c.beat(4, 3, 0)
	c.beat(2, 1, 0)
	c.wantPlaces("1:2 2:1 3:4 4:3 5:5")
}

func TestDoubleEliminationPlacesThoseWhoGoOutTogether(t *testing.T) {
	c := draw(t, proto.DoubleElimination, 9)
	c.playOut()
	c.want(
		"Winners' round 1: 1>- 8>9 4>- 5>- 2>- 7>- 3>- 6>-",
		"Losers' round 1: -<9 -x- -x- -x-",
		"Winners' round 2: 1>8 4>5 2>7 3>6",
		"Losers' round 2: 6>9 7>- 5>- 8>-",
		"Losers' round 3: 6>7 5>8",
		"Winners' round 3: 1>4 2>3",
		"Losers' round 4: 3>6 4>5",
		"Losers' round 5: 3>4",
		"Winners' final: 1>2",
		"Losers' final: 2>3",
		"Grand final: 1>2",
		"Grand final reset: -x-",
	)
	c.wantPlaces("1:1 2:2 3:3 4:4 5:5 5:6 7:7 7:8 9:9")
}

func TestNobodyIsPlacedBeyondTheNumberOfEntrants(t *testing.T) {
	c := draw(t, proto.DoubleElimination, 5)
	c.Withdraw(4, false)
	c.wantPlaces("1:1* 1:2* 1:3* 1:4* 5:5")
}

func TestTheGrandFinalIsResetWhenTheUnbeatenLose(t *testing.T) {
	c := draw(t, proto.DoubleElimination, 2)
	c.beat(1, 2, 0)
	c.beat(2, 1, 0)
	c.want("Winners' final: 1>2", "Grand final: 1<2", "Grand final reset: 1:2")
	c.wantPlaces("1:1* 1:2*")
	c.beat(2, 1, 0)
	c.wantPlaces("1:2 2:1")

	c.decide(1, wonBy(0))
	c.want("Winners' final: 1>2", "Grand final: 1>2", "Grand final reset: -x-")
	c.wantPlaces("1:1 2:2")
	c.reopen(1)
	c.want("Winners' final: 1>2", "Grand final: 1:2", "Grand final reset: ?:?")
}

func TestAGrandFinalWonByAByeIsNotReset(t *testing.T) {
	c := draw(t, proto.DoubleElimination, 4)
	c.playWave()
	c.decide(3, bracket.Result{Winner: bracket.Nobody, How: proto.DecisionAwarded})
	c.playOut()
	c.want("Winners' round 1: 1>4 2>3", "Losers' round 1: 4<3", "Winners' final: 1x2",
		"Losers' final: -<3", "Grand final: -<3", "Grand final reset: -x-")
}

func TestStagesWeighMoreTowardsTheEnd(t *testing.T) {
	const o, s, f = bracket.Ordinary, bracket.Semifinal, bracket.Final
	for format, want := range map[proto.TournamentFormat][]bracket.Weight{
		proto.SingleElimination: {o, s, s, f},
		proto.DoubleElimination: {o, o, o, o, o, s, s, f, f},
		proto.RoundRobin:        {o, o, o, o, o},
		proto.Swiss:             {o, o, o},
	} {
		var got []bracket.Weight
		for _, stage := range bracket.Draw(bracket.Plan{Format: format, Entrants: 6, ThirdPlace: true}).Stages {
			got = append(got, stage.Weight)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the weights %v, want %v", format, got, want)
		}
	}
}
