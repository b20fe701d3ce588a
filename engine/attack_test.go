package engine

import (
	"slices"
	"testing"
)

// A clearing is what a lock did, apart from the chains.
type clearing struct {
	Lines   int
	Spin    Spin
	Perfect bool
}

var (
	miss, single, double = clearing{}, clearing{Lines: 1}, clearing{Lines: 2}
	triple, quad         = clearing{Lines: 3}, clearing{Lines: 4}
)

func mini(lines int) clearing { return clearing{Lines: lines, Spin: MiniSpin} }
func full(lines int) clearing { return clearing{Lines: lines, Spin: FullSpin} }

func perfect(c clearing) clearing {
	c.Perfect = true
	return c
}

func times(n int, c clearing) []clearing { return slices.Repeat([]clearing{c}, n) }

// chained runs clearings through a fresh game's chains, and rates each lock.
func chained(r *Rules, clearings []clearing, rate func(Lock) int) (rates []int) {
	g := New(r)
	for _, c := range clearings {
		l := Lock{Cleared: 1<<c.Lines - 1, Spin: c.Spin, Perfect: c.Perfect}
		g.chain(&l)
		rates = append(rates, rate(l))
	}
	return rates
}

func attacks(table string, clearings []clearing) []int {
	r := preset("versus", func(r *Rules) { r.Attack = table })
	return chained(r, clearings, r.AttackOf)
}

func TestBaseAttack(t *testing.T) {
	for c, want := range map[clearing]int{
		miss: 0, single: 0, double: 1, triple: 2, quad: 4,
		mini(0): 0, mini(1): 0, mini(2): 1, mini(3): 2, mini(4): 4,
		full(0): 0, full(1): 2, full(2): 4, full(3): 6,
	} {
		for _, table := range []string{"plain", "guideline", "multiplier"} {
			if got := attacks(table, times(1, c))[0]; got != want {
				t.Errorf("%s: %+v sent %d, want %d", table, c, got, want)
			}
		}
	}
}

func TestAttackTables(t *testing.T) {
	for _, c := range []struct {
		name                         string
		locks                        []clearing
		plain, guideline, multiplier []int
	}{
		{
			"back-to-back outlasts locks without lines", []clearing{quad, miss, full(0), full(2), miss, mini(1)},
			[]int{4, 0, 0, 4, 0, 0}, []int{4, 0, 0, 5, 0, 1}, []int{4, 0, 0, 5, 0, 1},
		},
		{
			"an easy clear breaks back-to-back", []clearing{quad, miss, triple, miss, quad},
			[]int{4, 0, 2, 0, 4}, []int{4, 0, 2, 0, 4}, []int{4, 0, 2, 0, 4},
		},
		{
			"a spin without lines starts no chain", []clearing{full(0), quad},
			[]int{0, 4}, []int{0, 4}, []int{0, 4},
		},
		{
			"a lock without lines ends a combo", []clearing{double, double, double, miss, double},
			[]int{1, 1, 1, 0, 1}, []int{1, 1, 2, 0, 1}, []int{1, 1, 1, 0, 1},
		},
		{
			"a combo of singles", times(18, single), make([]int, 18),
			[]int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5},
			[]int{0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3},
		},
		{
			"a combo of quads", times(5, quad),
			[]int{4, 4, 4, 4, 4}, []int{4, 5, 6, 6, 7}, []int{4, 6, 7, 8, 10},
		},
		{
			"perfect clears", []clearing{perfect(single), miss, perfect(quad), perfect(quad)},
			[]int{0, 0, 4, 4}, []int{10, 0, 10, 10}, []int{10, 0, 14, 16},
		},
	} {
		for table, want := range map[string][]int{"plain": c.plain, "guideline": c.guideline, "multiplier": c.multiplier} {
			if got := attacks(table, c.locks); !slices.Equal(got, want) {
				t.Errorf("%s, %s: sent %v, want %v", c.name, table, got, want)
			}
		}
	}
}

func TestChainsInPlay(t *testing.T) {
	g := story(t, preset("versus"), "cw hard 1", spinDouble)
	arrange(t, g, `
		I####
		I####
		I####
		I####`)
	play(t, g, "hard")
	equal(t, "lock", g.Last, Lock{
		Piece: g.Last.Piece, Cleared: 0b1111, BackToBack: true, Perfect: true, Combo: 1, Attack: 16, Sent: 16,
	})
	equal(t, "attack in all", g.Attack, 4+16)
	equal(t, "score in all", g.Score, 1200+800*3/2+50+3200)
}
