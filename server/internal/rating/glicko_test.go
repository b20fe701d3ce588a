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

func TestAMatchAgainstARegularIsPlainGlicko(t *testing.T) {
	for _, r := range []Rating{New(), regular} {
		won, _ := Match(r, regular)
		_, lost := Match(regular, r)
		for got, want := range map[Rating]Rating{won: r.update(outcome{regular, 1}), lost: r.update(outcome{regular, 0})} {
			if math.Abs(got.Value-want.Value)+math.Abs(got.Deviation-want.Deviation) > 1e-9 {
				t.Errorf("%+v became %+v, want %+v", r, got, want)
			}
		}
	}
}

func TestANewIdentityNeitherGivesARegularPointsNorTakesThem(t *testing.T) {
	won, _ := Match(regular, New())
	_, lost := Match(New(), regular)
	want := regular
	want.Matches++
	if won != want || lost != want {
		t.Errorf("a win gives %+v and a loss %+v", won, lost)
	}
}

func TestOnlyANewcomersFirstWinOverANewIdentityPays(t *testing.T) {
	first, _ := Match(New(), New())
	farmer := &person{Rating: first}
	farmer.farm(1000)
	if first.Value != startRating+leeway || farmer.Value != first.Value || farmer.Deviation != first.Deviation || farmer.Settled() {
		t.Errorf("one win gives %+v, and a thousand more %+v", first, farmer.Rating)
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
