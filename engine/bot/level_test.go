package bot

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/testsize"
)

// calm returns the versus rules at the gravity of level 1, for good.
func calm(tb testing.TB) *engine.Rules {
	rules := preset(tb, "versus")
	rules.Gravity, rules.GravityRate = "fixed", 16_667
	return rules
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	games := testsize.Pick(1, 100)
	for level := MinLevel + 1; level <= MaxLevel; level++ {
		rules, wins, ticks := preset(t, "versus"), 0, 0
		rules.Height = testsize.Pick(12, rules.Height) // a low field makes a short game
		for seed := range games {
			a := newSeat(rules, level, seed)
			if duel(a, newSeat(rules, level-1, seed)) {
				wins++
			}
			ticks += a.Tick
		}
		t.Logf("level %d won %d of %d, in %d s a game", level, wins, games, ticks/games/engine.TickRate)
		if wins*100 < games*70 {
			t.Errorf("level %d won under 70%% against level %d", level, level-1)
		}
	}
}

func TestLevelsKeepTheirPace(t *testing.T) {
	t.Parallel()
	for i, want := range []float64{0.6, 1, 1.5, 2.2, 3} {
		var pieces, ticks, sent, deaths int
		games := testsize.Pick(1, 10)
		for seed := range games {
			s := newSeat(calm(t), MinLevel+i, seed)
			s.playTo(testsize.Pick(50, 500))
			pieces, ticks, sent = pieces+s.Pieces, ticks+s.Tick, sent+s.Sent
			if s.End != engine.Playing {
				deaths++
			}
		}
		pace := float64(pieces*engine.TickRate) / float64(ticks)
		t.Logf("level %d: %.2f pieces a second, %.2f rows a piece, %.1f rows a minute, topped out in %d of %d",
			MinLevel+i, pace, float64(sent)/float64(pieces), float64(sent*60*engine.TickRate)/float64(ticks), deaths, games)
		if pace < want*0.9 || pace > want*1.1 {
			t.Errorf("level %d plays %.2f pieces a second, want about %v", MinLevel+i, pace, want)
		}
	}
}

func TestTopLevelSurvivesAndAttacks(t *testing.T) {
	t.Parallel()
	s := newSeat(calm(t), MaxLevel, 1)
	s.playTo(testsize.Pick(150, 10_000))
	t.Logf("%d pieces, %d rows sent, %d quads, %d T-spins, %d back to back", s.Pieces, s.Sent, s.quads, s.spins, s.chained)
	if s.End != engine.Playing {
		t.Errorf("the game ended by %v", s.End)
	}
	if s.Sent*2 < s.Pieces {
		t.Error("it sent under 0.5 rows a piece")
	}
	if s.quads == 0 || s.spins == 0 || s.chained*2 < s.quads+s.spins {
		t.Error("want quads and T-spins, half of them back to back")
	}
}

func TestTopLevelDigs(t *testing.T) {
	t.Parallel()
	rules := calm(t)
	rules.Messiness = 100
	s := newSeat(rules, MaxLevel, 2)
	rounds := testsize.Pick(2, 50)
	for range rounds {
		s.dealer.Attack(&s.Game, 6, 1, -rules.GarbageDelay)
		s.playTo(s.Pieces + 40)
	}
	left := 0
	for _, row := range s.Board.Rows {
		if row.At(0) == engine.Garbage || row.At(1) == engine.Garbage {
			left++
		}
	}
	if s.End != engine.Playing || s.Received < 4*rounds || left > 4 {
		t.Errorf("of %d rows of garbage %d are left, and the end is %q", s.Received, left, s.End)
	}
}

func BenchmarkPlan(b *testing.B) {
	for level := MinLevel; level <= MaxLevel; level++ {
		b.Run(fmt.Sprint("level=", level), func(b *testing.B) {
			var games []engine.Game
			s := newSeat(calm(b), level, 1)
			for s.Pieces < 200 && s.End == engine.Playing {
				if s.Pieces%20 == 10 {
					s.dealer.Attack(&s.Game, 3, 1, s.Tick)
				}
				games = append(games, s.Game)
				s.playTo(s.Pieces + 1)
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				Plan(games[i%len(games)], level)
			}
		})
	}
}
