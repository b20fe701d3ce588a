package rating

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.update(
		outcome{Rating{Value: 1400, Deviation: 30}, 1},
		outcome{Rating{Value: 1550, Deviation: 100}, 0},
		outcome{Rating{Value: 1700, Deviation: 300}, 0},
	)
	if math.Abs(got.Value-1464.05) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.05 ± 151.52 with volatility 0.05999", got)
	}
}

var regular = Rating{Value: 1500, Deviation: 70, Volatility: 0.06, Matches: 50}

func TestAWinOverARegularIsPlainGlicko(t *testing.T) {
	won, lost := Match(New(), regular)
	if want := New().update(outcome{regular, 1}); math.Abs(won.Value-want.Value) > 1e-9 || lost != regular.update(outcome{New(), 0}) {
		t.Errorf("got %+v and %+v", won, lost)
	}
}

func TestWinsOverNewIdentitiesGainNextToNothing(t *testing.T) {
	groomed := New()
	for range establishedMatches {
		groomed, _ = Match(groomed, New())
	}
	for _, c := range []struct {
		name          string
		winner, loser Rating
		most          float64 // for twenty wins
	}{
		{"a newcomer over newcomers", New(), New(), 20},
		{"a regular over newcomers", regular, New(), 2},
		{"a regular over identities that have beaten only newcomers", regular, groomed, 5},
	} {
		r := c.winner
		for range 20 {
			r, _ = Match(r, c.loser)
		}
		if gain := r.Value - c.winner.Value; gain <= 0 || gain > c.most || r.Settled() != c.winner.Settled() {
			t.Errorf("%s ends at %+v", c.name, r)
		}
	}
}

func TestANewServersPlayersSettleInOrderOfSkill(t *testing.T) {
	const players, skillStep = 10, 100
	random := rand.New(rand.NewPCG(1, 2))
	var ratings [players]Rating
	for i := range ratings {
		ratings[i] = New()
	}
	for range 60 * players / 2 {
		pair := random.Perm(players)
		a, b := pair[0], pair[1]
		if random.Float64() > 1/(1+math.Pow(10, float64(b-a)*skillStep/400)) {
			a, b = b, a
		}
		if ratings[a], ratings[b] = Match(ratings[a], ratings[b]); ratings[a].Settled() && ratings[a].Matches < settledMatches {
			t.Fatalf("%+v is settled", ratings[a])
		}
	}
	for i, r := range ratings {
		if !r.Settled() || i >= 3 && r.Value <= ratings[i-3].Value {
			t.Fatalf("player %d is unsettled or out of order: %+v", i, ratings)
		}
	}
}

func TestDoubtGrowsWithoutPlayUpToANewcomers(t *testing.T) {
	const day = 24 * time.Hour
	if got := regular.Idle(day - 1); got != regular || regular.Idle(-9*day) != regular {
		t.Errorf("within a day it became %+v", got)
	}
	if got := regular.Idle(100 * day); got.Settled() || got.Value != regular.Value {
		t.Errorf("after 100 days it is %+v", got)
	}
	if got := regular.Idle(9000 * day).Deviation; got != startDeviation {
		t.Errorf("in the end the deviation is %v", got)
	}
}

func TestTheWildestUpsetStaysFinite(t *testing.T) {
	low, high := regular, regular
	low.Value, high.Value = -1000, 5000
	won, lost := Match(low, high)
	if !(won.Value > low.Value && won.Value < 0 && lost.Value < high.Value && lost.Value > 4000) {
		t.Errorf("got %+v and %+v", won, lost)
	}
}
