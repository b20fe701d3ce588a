package event

import (
	"strconv"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// The bracket counts, and the API has ids.

func stageIDOf(s bracket.Stage) string { return string(s.Part) + "-" + strconv.Itoa(s.Round) }

func matchIDOf(index int) string { return "m" + strconv.Itoa(index+1) }

// match returns the index of the match with an id.
func (e *Event) match(id string) (int, error) {
	n, _ := strconv.Atoi(strings.TrimPrefix(id, "m")) // the id is compared below
	if e.Bracket == nil || n < 1 || n > len(e.Bracket.Matches) || matchIDOf(n-1) != id {
		return -1, proto.Refuse(proto.CodeNotFound, "no_tournament_match", `This tournament has no match "{id}".`, "id", id)
	}
	return n - 1, nil
}
