package bracket_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/bits"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// The tests here hold the pairings to those of the npm package brackets-manager, seat for seat.

type oracleTournament struct {
	Type     proto.TournamentFormat `json:"type"`
	Entrants int                    `json:"entrants"`
	Settings map[string]any         `json:"settings"`
}

type oracleMatch struct {
	Group, Round, Winner int
	Sides                [2]int
}

func askOracle(t *testing.T, tournaments []oracleTournament) [][]oracleMatch {
	t.Helper()
	const modules = "../../../../web/node_modules"
	_, err := exec.LookPath("node")
	harness.Need(t, "Node", err)
	_, err = os.Stat(modules + "/brackets-manager")
	harness.Need(t, "the client's npm packages", err)
	question, err := json.Marshal(tournaments)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", "testdata/oracle.cjs")
	node.Env = append(os.Environ(), "NODE_PATH="+modules)
	node.Stdin, node.Stderr = bytes.NewReader(question), t.Output()
	answer, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var played [][]oracleMatch
	if err := json.Unmarshal(answer, &played); err != nil || len(played) != len(tournaments) {
		t.Fatalf("the oracle played %d of %d tournaments: %v", len(played), len(tournaments), err)
	}
	return played
}

// oracleSizes returns a tournament of each size from least to most, with room in it for the byes.
func oracleSizes(format proto.TournamentFormat, least, most int, settings map[string]any) []oracleTournament {
	var tournaments []oracleTournament
	for entrants := least; entrants <= most; entrants++ {
		sized := map[string]any{}
		maps.Copy(sized, settings)
		if format != proto.RoundRobin {
			sized["size"] = 1 << bits.Len(uint(entrants-1))
		}
		tournaments = append(tournaments, oracleTournament{format, entrants, sized})
	}
	return tournaments
}

// follow plays the oracle's results in a bracket of ours, and says where the two first differ.
func follow(t *testing.T, tournament oracleTournament, theirs []oracleMatch) (difference string) {
	t.Helper()
	c := drawPlan(t, bracket.Plan{
		Format: tournament.Type, Entrants: tournament.Entrants, ThirdPlace: tournament.Settings["consolationFinal"] == true,
	})
	groups := map[proto.BracketPart]int{proto.PartMain: 0, proto.PartThird: 1, proto.PartLosers: 1, proto.PartFinal: 2}
	groupOf := func(match int) int { return groups[c.Stages[c.Matches[match].Stage].Part] }
	order := make([]int, len(c.Matches))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(groupOf(x), groupOf(y)) })

	for n, i := range order {
		ours, stage := c.Matches[i], c.Stages[c.Matches[i].Stage]
		switch {
		case n == len(theirs):
			return "they lack " + stage.Name
		case theirs[n].Group != groupOf(i) || theirs[n].Round != stage.Round:
			return "the shape of " + stage.Name
		case stage.Name == "Grand final reset" && theirs[n-1].Winner == 0:
			// It keeps both finalists in a reset that is not needed.
			if entrantsOf(ours) != [2]int{bracket.Nobody, bracket.Nobody} || theirs[n].Sides != theirs[n-1].Sides {
				return "the needless reset"
			}
		case theirs[n].Sides != entrantsOf(ours):
			return "the pairings of " + stage.Name
		case isContested(ours):
			c.decide(i, wonBy(theirs[n].Winner))
		}
	}
	if extra := theirs[len(order):]; len(extra) > 0 {
		return fmt.Sprintf("they also have %d, of which the first is a bye: %t", len(extra), slices.Contains(extra[0].Sides[:], bracket.Nobody))
	}
	return ""
}

func TestPairingsAgainstBracketsManager(t *testing.T) {
	t.Parallel()
	oneGroup := map[string]any{"groupCount": 1}
	third := map[string]any{"consolationFinal": true}
	reset := map[string]any{"grandFinal": "double"}
	drops := func(orders ...string) map[string]any {
		return map[string]any{"grandFinal": "double", "seedOrdering": append([]string{"inner_outer", "natural"}, orders...)}
	}
	const single, double = proto.SingleElimination, proto.DoubleElimination
	for name, test := range map[string]struct {
		tournaments []oracleTournament
		difference  string
	}{
		"round robin": {oracleSizes(proto.RoundRobin, 2, 64, oneGroup), ""},

		"single":                        {oracleSizes(single, 2, 64, nil), ""},
		"single, of 255 and 256":        {oracleSizes(single, 255, 256, third), ""},
		"single with third place":       {oracleSizes(single, 4, 64, third), ""},
		"single with third place, of 3": {oracleSizes(single, 3, 3, third), "they also have 1, of which the first is a bye: true"},

		"double, of 2":        {oracleSizes(double, 2, 2, reset), "they lack Grand final"},
		"double, of 3 to 8":   {oracleSizes(double, 3, 8, reset), ""},
		"double, of 9 to 16":  {oracleSizes(double, 9, 16, reset), "the pairings of Losers' round 2"},
		"double, of 17 to 64": {oracleSizes(double, 17, 64, reset), ""},
		"double, of 128":      {oracleSizes(double, 128, 128, reset), "the pairings of Losers' round 6"},
		"double, of 256":      {oracleSizes(double, 256, 256, reset), "the pairings of Losers' round 2"},

		// Where the order of the drops differs, nothing else does.
		"double with our drops, of 9 to 16": {oracleSizes(double, 9, 16, drops("reverse", "half_shift")), ""},
		"double with our drops, of 100": {
			oracleSizes(double, 100, 100, drops("reverse", "half_shift", "reverse", "reverse", "natural")), "",
		},
		"double with our drops, of 256": {
			oracleSizes(double, 256, 256, drops("reverse", "half_shift", "reverse", "reverse", "reverse", "natural")), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i, theirs := range askOracle(t, test.tournaments) {
				if got := follow(t, test.tournaments[i], theirs); got != test.difference {
					t.Errorf("with %d entrants the difference is %q, want %q", test.tournaments[i].Entrants, got, test.difference)
				}
			}
		})
	}
}
