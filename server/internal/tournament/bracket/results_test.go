package bracket_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

func TestARefusalChangesNothing(t *testing.T) {
	c := draw(t, proto.SingleElimination, 3)
	before := c.json()
	wantRefusal := func(err error, message string) {
		t.Helper()
		refusal, ok := errors.AsType[*proto.Error](err)
		if !ok || refusal.Code != proto.CodeNotNow || refusal.Message != message {
			t.Errorf("got %v, want the refusal %q", err, message)
		}
		if !bytes.Equal(c.json(), before) {
			t.Fatalf("the bracket has become\n%s", c)
		}
	}
	for match, message := range map[int]string{
		-1: "there is no such match",
		0:  "that match is a bye",
		2:  "that match's entrants are not both known yet",
		3:  "there is no such match",
	} {
		wantRefusal(c.Decide(match, wonBy(0)), message)
		wantRefusal(c.Reopen(match), message)
	}
	for _, winner := range []int{bracket.Unknown, 2} {
		wantRefusal(c.Decide(1, bracket.Result{Winner: winner}), "the winner must be one of that match's entrants")
	}
}

func TestACorrectionClearsOnlyWhatItChanges(t *testing.T) {
	c := draw(t, proto.SingleElimination, 8)
	c.playOut()
	c.decide(1, bracket.Result{Winner: 0, Score: [2]int{2, 1}, How: proto.DecisionAwarded})
	c.want("Quarterfinals: 1>8 4>5 2>7 3>6", "Semifinals: 1>4 2>3", "Final: 1>2")
	c.decide(1, wonBy(1))
	c.want("Quarterfinals: 1>8 4<5 2>7 3>6", "Semifinals: 1:5 2>3", "Final: ?:2")
	c.reopen(2)
	c.want("Quarterfinals: 1>8 4<5 2:7 3>6", "Semifinals: 1:5 ?:3", "Final: ?:?")
}

func TestACorrectionMayFavourOneWhoHasWithdrawn(t *testing.T) {
	c := draw(t, proto.SingleElimination, 4)
	c.playWave()
	c.Withdraw(3, false)
	c.want("Semifinals: 1>4 2>3", "Final: 1:2")
	c.decide(0, wonBy(1))
	c.want("Semifinals: 1<4 2>3", "Final: 4<2w")
}

func TestTheWithdrawnLoseAsSoonAsTheirOpponentIsKnown(t *testing.T) {
	c := draw(t, proto.SingleElimination, 3)
	c.Withdraw(0, false)
	c.want("Semifinals: 1>- 2:3", "Final: 1:?")
	c.wantPlaces("1:2* 1:3* 2:1")
	c.beat(3, 2, 0)
	c.want("Semifinals: 1>- 2<3", "Final: 1<3w")
}

func TestTwoWhoHaveWithdrawnLeaveAByeFurtherOn(t *testing.T) {
	c := draw(t, proto.SingleElimination, 8)
	c.beat(1, 8, 0)
	c.Withdraw(0, false)
	c.Withdraw(3, false)
	c.Withdraw(4, true)
	c.want("Quarterfinals: 1>8 4<5w 2:7 3:6", "Semifinals: 1<5w ?:?", "Final: 5:?")
	c.reopen(1)
	c.want("Quarterfinals: 1>8 4x5w 2:7 3:6", "Semifinals: 1x- ?:?", "Final: -:?")
	c.playOut()
	c.want("Quarterfinals: 1>8 4x5w 2>7 3>6", "Semifinals: 1x- 2>3", "Final: -<2")

	c.Readmit(0)
	c.want("Quarterfinals: 1>8 4x5w 2>7 3>6", "Semifinals: 1>- 2>3", "Final: 1:2")
}

func TestReadmissionReopensWalkoversAlone(t *testing.T) {
	c := draw(t, proto.RoundRobin, 4)
	c.playWave()
	c.Withdraw(2, true)
	c.want("Round 1: 1>4 3<2", "Round 2: 2:4 1>3w", "Round 3: 3<4w 2:1")
	c.playOut()
	c.Readmit(2)
	c.want("Round 1: 1>4 3<2", "Round 2: 2>4 1:3", "Round 3: 3:4 2<1")
}

func TestReadmittingOneWhoNeverLeftChangesNothing(t *testing.T) {
	c := draw(t, proto.SingleElimination, 2)
	c.decide(0, bracket.Result{How: proto.DecisionWalkover})
	c.Readmit(1)
	c.want("Final: 1>2w")
}

// Stored tournaments hold this form, so it must always be read to the same effect.
const firstFormat = `{"format":"double_elimination","entrants":2,"stages":[` +
	`{"part":"main","round":1,"name":"Winners' final","weight":1},` +
	`{"part":"final","round":1,"name":"Grand final","weight":2},` +
	`{"part":"final","round":2,"name":"Grand final reset","weight":2}],"matches":[` +
	`{"n":1,"v":[{},{"e":1}],"r":{"w":1,"s":[0,2],"h":"played","id":"07000000-0000-0000-0000-000000000000"}},` +
	`{"s":1,"n":2,"v":[{"e":1,"f":{}},{"f":{"l":true}}],"r":{"h":"walkover"}},` +
	`{"s":2,"n":3,"v":[{"e":-2,"f":{"m":1,"l":true}},{"e":-2,"f":{"m":1}}],"r":{"w":-2,"h":"bye"}}],` +
	`"withdrawn":{"0":true}}`

func TestTheStoredFormStays(t *testing.T) {
	c := draw(t, proto.DoubleElimination, 2)
	result := wonBy(1)
	result.Stored = uuid.UUID{7}
	c.decide(0, result)
	c.Withdraw(0, true)
	if got := string(c.json()); got != firstFormat {
		t.Errorf("it is stored as\n%s, want\n%s", got, firstFormat)
	}
	c = restore(t, []byte(firstFormat))
	c.Readmit(0)
	c.want("Winners' final: 1<2", "Grand final: 2:1", "Grand final reset: ?:?")
}
