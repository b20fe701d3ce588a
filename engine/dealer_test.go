package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// dealt returns the letters of the first n pieces of a seed.
func dealt(r *Rules, seed Seed, n int) string {
	var letters strings.Builder
	d := NewDealer(seed)
	for range n {
		letters.WriteString(d.draw(r).String())
	}
	return letters.String()
}

// Recorded games hold a seed and no pieces, so these may never change.
func TestASeedDealsWhatItAlwaysHas(t *testing.T) {
	seed := Seed([]byte("0123456789abcdef0123456789abcdef"))
	equal(t, "bag", dealt(preset("versus"), seed, 21), "ZTILSJOLJOZTISSIJTZOL")
	equal(t, "uniform", dealt(preset("classic"), seed, 21), "ZOLJLLLLZZTLSOTLTTZJJ")

	g, d := New(preset("versus", func(r *Rules) { r.Messiness = 50 })), NewDealer(seed)
	for range 4 {
		d.Attack(&g, 3, 0, 0)
	}
	equal(t, "holes", fmt.Sprintf("%d", holesOf(&g.Garbage)), "[2 2 6 3 3 3 9 1 1 5 1 0]")
}

func TestAGameKnowsItsPreviewsAndSevenMore(t *testing.T) {
	for _, name := range presetNames {
		g, d := New(preset(name)), NewDealer(Seed{})
		d.Deal(&g)
		want := dealt(g.Rules, Seed{}, 1+g.Rules.Previews+7)
		equal(t, "falling", g.Piece.Kind.String(), want[:1])
		equal(t, "queue", g.Next, queueOf(want[1:]))
		equal(t, "previews", g.Next.First(g.Rules.Previews), queueOf(want[1:1+g.Rules.Previews]))
	}
}

func TestBagsHoldAllSevenAndKeepAKindWithinTwelve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := dealt(preset("versus"), anySeed.Draw(t, "seed"), 350)
		for bag := range slices.Chunk([]byte(letters), 7) {
			if slices.Sort(bag); string(bag) != "IJLOSTZ" {
				t.Fatalf("a bag of %s", bag)
			}
		}
		for _, kind := range allPieces {
			for between := range strings.SplitSeq(letters, kind.String()) {
				if len(between) > 12 {
					t.Fatalf("%s came between two of %v", between, kind)
				}
			}
		}
	})
}

// wantEven checks that counts could be of equally likely outcomes: that their
// chi-squared is within five standard deviations of its mean.
func wantEven(t *testing.T, counts map[string]int, outcomes int) {
	t.Helper()
	total := 0
	for _, n := range counts {
		total += n
	}
	mean, freedom := float64(total)/float64(outcomes), float64(outcomes-1)
	chi := float64(outcomes-len(counts)) * mean // for the outcomes that never came
	for _, n := range counts {
		chi += (float64(n) - mean) * (float64(n) - mean) / mean
	}
	if (chi-freedom)*(chi-freedom) > 25*2*freedom {
		t.Errorf("chi-squared is %.0f with %.0f degrees of freedom", chi, freedom)
	}
}

func runsOf(letters string, length int) map[string]int {
	counts := map[string]int{}
	for i := 0; i < len(letters); i += length {
		counts[letters[i:i+length]]++
	}
	return counts
}

func TestEveryOrderOfABagIsEquallyLikely(t *testing.T) {
	const orders = 7 * 6 * 5 * 4 * 3 * 2
	wantEven(t, runsOf(dealt(preset("versus"), Seed{5}, 7*orders*6), 7), orders)
}

func TestUniformPiecesAreIndependent(t *testing.T) {
	wantEven(t, runsOf(dealt(preset("classic"), Seed{6}, 2*49*400), 2), 49)
}
