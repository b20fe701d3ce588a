package round

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

// placeWell places the falling piece as a bot would, all at once.
func (b *bench) placeWell(g *Game) {
	var actions []engine.Action
	for _, move := range bot.Plan(g.state, 2) {
		actions = append(actions, move.Action)
	}
	b.act(g, actions...)
}

func TestARestoredRoundHasTheSameGamesAndDealers(t *testing.T) {
	for _, rules := range []string{`"preset":"versus"`, `"preset":"league","surge_at":1,"late_after":1,"late_growth":100`} {
		t.Run(rules, func(t *testing.T) { restoreAtEveryTurn(t, rules) })
	}
}

func restoreAtEveryTurn(t *testing.T, rules string) {
	b, p := start(t, `{"seats":3,"targeting":"random","width":4,"messiness":30,`+rules+`}`)
	b.predicts[2] = true
	var progress [][]byte
	for turn := range 30 {
		b.placeWell(p[turn%3])
		b.placeWell(p[1])
		b.wait(10)
		progress = append(progress, b.AppendProgress(nil, turn == 0))

		restored, err := Restore(b.Head(), progress, b.terms, 0)
		must(t, err)
		for i, g := range restored.games {
			g.state.Rules = p[i].state.Rules
			if g.state != p[i].state || g.dealer != p[i].dealer {
				t.Fatalf("seat %d was restored as\n%+v, not\n%+v", i, g.state, p[i].state)
			}
		}
	}
	equal(t, "garbage rose", p[0].state.Received+p[2].state.Received > 0, true)
}

func TestARestoredDigHasTheSameRowsToCome(t *testing.T) {
	b, p := start(t, `{"mode":"dig","goal_garbage":100,"width":6}`)
	for range 12 {
		b.placeWell(p[0])
		b.wait(10)
	}
	equal(t, "more rows rose", p[0].state.Received > 10, true)
	restored, err := Restore(b.Head(), [][]byte{b.AppendProgress(nil, true)}, b.terms, 0)
	must(t, err)
	equal(t, "the game", restored.games[0].state, p[0].state)
}

func TestARoundKeepsTheRulesVersionThatItBeganUnder(t *testing.T) {
	// These are the terms of a later release.
	later := termsOf(t, `{}`)
	later.RulesVersion = proto.LatestRulesVersion + 1
	versions := func(rd *Round) []int {
		played := rd.Replay(rd.Result(true))
		return []int{rd.Head().RulesVersion, played.RulesVersion()}
	}

	begunLater := Begin(uuid.Nil, Origin{}, later, fullTable(later))
	equal(t, "a round begun there", versions(begunLater), []int{later.RulesVersion, later.RulesVersion})
	_, err := Restore(begunLater.Head(), nil, termsOf(t, `{}`), 0)
	if err == nil || !strings.Contains(err.Error(), "played by rules version") {
		t.Errorf("restoring it here gave %v, want its version named", err)
	}

	b, _ := start(t, `{}`)
	for saved, want := range map[int]int{2: 2, 1: 1, 0: 1} {
		head := b.Head()
		head.RulesVersion = saved
		restored, err := Restore(head, nil, later, 0)
		must(t, err)
		equal(t, "a round restored there", versions(restored), []int{want, want})
	}
}
