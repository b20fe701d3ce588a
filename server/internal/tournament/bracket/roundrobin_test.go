package bracket_test

import (
	"slices"
	"testing"

	"github.com/rowfall/rowfall/proto"
)

func TestARoundRobinGoesOnWhereverBothAreFree(t *testing.T) {
	c := draw(t, proto.RoundRobin, 5)
	c.want("Round 1: 5:2 4:3", "Round 2: 1:3 5:4", "Round 3: 2:4 1:5", "Round 4: 3:5 2:1", "Round 5: 4:1 3:2")
	c.beat(4, 3, 0)
	if got := c.Playable(); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("matches %v are playable, want 5:2 and 1:3", got)
	}
}

func TestARoundRobinsTiesAreBroken(t *testing.T) {
	for name, test := range map[string]struct {
		results [][3]int // the winner, the loser, and the loser's rounds
		want    string
	}{
		"by the match between them, before rounds": {
			[][3]int{{2, 1, 1}, {1, 3, 0}, {1, 4, 0}, {2, 3, 1}, {4, 2, 0}, {3, 4, 1}}, "1:2 2:1 3:3 4:4",
		},
		"by rounds, when they beat each other in a ring": {
			[][3]int{{1, 2, 1}, {2, 3, 1}, {3, 1, 0}, {1, 4, 0}, {2, 4, 0}, {3, 4, 0}}, "1:3 2:2 3:1 4:4",
		},
		"not at all, between equals": {
			[][3]int{{1, 2, 0}, {2, 3, 0}, {3, 1, 0}, {4, 1, 0}, {4, 2, 0}, {4, 3, 0}}, "1:4 2:1 2:2 2:3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := draw(t, proto.RoundRobin, 4)
			for _, r := range test.results {
				c.beat(r[0], r[1], r[2])
			}
			c.wantPlaces(test.want)
		})
	}
}

func TestOnlyTheDisqualifiedRankLast(t *testing.T) {
	for _, format := range []proto.TournamentFormat{proto.RoundRobin, proto.Swiss} {
		c := draw(t, format, 2)
		c.playOut()
		c.Withdraw(0, false)
		c.wantPlaces("1:1 2:2")
		c.Withdraw(0, true)
		c.wantPlaces("1:2 2:1")
	}
}
