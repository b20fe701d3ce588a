package bracket_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// A cup is a bracket under test. Its helpers speak of seeds from 1, as people do.
type cup struct {
	*bracket.Bracket
	t *testing.T
}

func draw(t *testing.T, format proto.TournamentFormat, entrants int) cup {
	return drawPlan(t, bracket.Plan{Format: format, Entrants: entrants})
}

func drawPlan(t *testing.T, plan bracket.Plan) cup {
	return cup{bracket.Draw(plan), t}
}

func entrantsOf(m bracket.Match) [2]int {
	return [2]int{m.Sides[0].Entrant, m.Sides[1].Entrant}
}

func isContested(m bracket.Match) bool {
	return m.Sides[0].Entrant >= 0 && m.Sides[1].Entrant >= 0
}

func wonBy(side int) bracket.Result {
	r := bracket.Result{Winner: side, How: proto.DecisionPlayed}
	r.Score[side] = 2
	return r
}

func (c cup) decide(match int, r bracket.Result) {
	c.t.Helper()
	if err := c.Decide(match, r); err != nil {
		c.t.Fatalf("deciding match %d: %v", match, err)
	}
}

func (c cup) reopen(match int) {
	c.t.Helper()
	if err := c.Reopen(match); err != nil {
		c.t.Fatalf("reopening match %d: %v", match, err)
	}
}

// beat decides the first open match between two seeds, two rounds to the loser's.
func (c cup) beat(winner, loser, losersRounds int) {
	c.t.Helper()
	for i, m := range c.Matches {
		for side := range 2 {
			if m.Result == nil && m.Sides[side].Entrant == winner-1 && m.Sides[1-side].Entrant == loser-1 {
				r := wonBy(side)
				r.Score[1-side] = losersRounds
				c.decide(i, r)
				return
			}
		}
	}
	c.t.Fatalf("seeds %d and %d are not to meet in\n%s", winner, loser, c)
}

// playWave has the better seed win each match that is playable.
func (c cup) playWave() {
	c.t.Helper()
	playable := c.Playable()
	if len(playable) == 0 {
		c.t.Fatalf("nothing is playable in\n%s", c)
	}
	for _, i := range playable {
		sides := entrantsOf(c.Matches[i])
		if sides[0] < sides[1] {
			c.decide(i, wonBy(0))
		} else {
			c.decide(i, wonBy(1))
		}
	}
}

func (c cup) playOut() {
	c.t.Helper()
	for !c.Over() {
		c.playWave()
	}
}

// String has a line for each stage. "1>8" was won by seed 1, "1x8" by neither, and "1:8" is open.
// A "?" is not yet known, a "-" is nobody, and a "w" marks a walkover.
func (c cup) String() string {
	lines := make([]string, len(c.Stages))
	for i, stage := range c.Stages {
		lines[i] = stage.Name + ":"
	}
	seed := func(side bracket.Side) string {
		if side.Entrant < 0 {
			return map[int]string{bracket.Unknown: "?", bracket.Nobody: "-"}[side.Entrant]
		}
		return strconv.Itoa(side.Entrant + 1)
	}
	for _, m := range c.Matches {
		sign, note := ":", ""
		if m.Result != nil {
			sign = map[int]string{0: ">", 1: "<", bracket.Nobody: "x"}[m.Result.Winner]
			note = map[proto.Decision]string{proto.DecisionWalkover: "w"}[m.Result.How]
		}
		lines[m.Stage] += " " + seed(m.Sides[0]) + sign + seed(m.Sides[1]) + note
	}
	return strings.Join(lines, "\n")
}

func (c cup) want(stages ...string) {
	c.t.Helper()
	if diff := cmp.Diff(stages, strings.Split(c.String(), "\n")); diff != "" {
		c.t.Errorf("the bracket (-want +got):\n%s", diff)
	}
}

// wantPlaces takes the standings as "place:seed", with a "*" for one who is not out.
func (c cup) wantPlaces(want string) {
	c.t.Helper()
	var got []string
	for _, p := range c.Standings() {
		line := fmt.Sprintf("%d:%d", p.Place, p.Entrant+1)
		if !p.Out {
			line += "*"
		}
		got = append(got, line)
	}
	if got := strings.Join(got, " "); got != want {
		c.t.Errorf("the places are %s, want %s, in\n%s", got, want, c)
	}
}

func (c cup) json() []byte {
	c.t.Helper()
	stored, err := json.Marshal(c.Bracket)
	if err != nil {
		c.t.Fatal(err)
	}
	return stored
}

func restore(t *testing.T, stored []byte) cup {
	t.Helper()
	c := cup{new(bracket.Bracket), t}
	if err := json.Unmarshal(stored, c.Bracket); err != nil {
		t.Fatal(err)
	}
	return c
}
