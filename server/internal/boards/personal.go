package boards

import (
	"context"
	"fmt"

	"github.com/rowfall/rowfall/proto"
)

// personalModes have personal bests.
var personalModes = []string{"sprint", "ultra", "marathon", "dig", "classic"}

// course names what a solo run can be compared with. It is empty under rules
// that no mode and preset give.
func course(s *proto.Settings) string {
	board, standard := boardOf(s)
	name, goal := board+" "+s.Preset, ""
	if s.Mode == "marathon" && s.GoalLines == 0 {
		name, goal = name+" endless", `,"goal_lines":0`
	}
	if !playsBy(s, fmt.Sprintf(`{%s,"preset":%q%s}`, standard, s.Preset, goal)) {
		return ""
	}
	return name
}

// Personal returns a player's best run on each course, paused and unranked ones too.
func (b Boards) Personal(ctx context.Context, player string) (bests []proto.PersonalBest, err error) {
	stored, err := b.Store.PersonalBests(ctx, player)
	for _, best := range stored {
		bests = append(bests, proto.PersonalBest{Course: best.Course, Value: valueOf(best.Merit), Round: best.Round})
	}
	return bests, err
}
