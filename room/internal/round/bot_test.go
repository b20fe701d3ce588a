package round

import (
	"testing"

	"github.com/google/uuid"
)

func TestBotsTireInALongRound(t *testing.T) {
	const minute = 60 * second
	terms := termsOf(t, `{}`)
	entries := fullTable(terms)
	entries[0].Bot = 5
	for tick, want := range map[int]int{1: 5, 5*minute - 1: 5, 5 * minute: 4, 7 * minute: 2, 60 * minute: 1} {
		rd := Begin(uuid.Nil, Origin{}, terms, entries)
		rd.tick, rd.games[0].state.Tick = tick, tick
		var levels []int
		rd.games[0].askBot(func(turn Turn) { levels = append(levels, turn.Level) })
		equal(t, "levels asked for", levels, []int{want})
	}
}
