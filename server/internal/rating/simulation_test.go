package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type person struct {
	Rating
	skill float64
}

// A club is a server's players. Their skills spread by 300 around 1500.
type club struct {
	people []*person
	random *rand.Rand
}

func (c *club) admit(n int) {
	for range n {
		c.people = append(c.people, &person{New(), startRating + 300*c.random.NormFloat64()})
	}
}

// evening has everybody play once. Ten of them search at a time, and are
// paired by rating as in the queue.
func (c *club) evening() {
	line := slices.Clone(c.people)
	c.random.Shuffle(len(line), func(i, j int) { line[i], line[j] = line[j], line[i] })
	for searching := range slices.Chunk(line, 10) {
		slices.SortStableFunc(searching, func(a, b *person) int { return cmp.Compare(a.Value, b.Value) })
		for pair := range slices.Chunk(searching, 2) {
			a, b := pair[0], pair[1]
			if c.random.Float64() > 1/(1+math.Pow(10, (b.skill-a.skill)/400)) {
				a, b = b, a
			}
			a.Rating, b.Rating = Match(a.Rating, b.Rating)
		}
	}
}

func (c *club) mean() (sum float64) {
	for _, p := range c.people {
		sum += p.Value
	}
	return sum / float64(len(c.people))
}

func (c *club) place(p *person, by func(*person) float64) (above int) {
	for _, other := range c.people {
		if by(other) > by(p) {
			above++
		}
	}
	return above + 1
}

// boardPlace is one past the last for somebody who is not on the board.
func (c *club) boardPlace(p *person) int {
	if !p.Settled() {
		return len(c.people) + 1
	}
	return c.place(p, func(other *person) float64 {
		if !other.Settled() {
			return math.Inf(-1)
		}
		return other.Value
	})
}

func byRating(p *person) float64 { return p.Value }
func bySkill(p *person) float64  { return p.skill }

// correlation is Spearman's, of rating and skill.
func (c *club) correlation() float64 {
	n, squares := float64(len(c.people)), 0.0
	for _, p := range c.people {
		squares += math.Pow(float64(c.place(p, byRating)-c.place(p, bySkill)), 2)
	}
	return 1 - 6*squares/(n*(n*n-1))
}

func (p *person) farm(identities int) {
	for range identities {
		p.Rating, _ = Match(p.Rating, New())
	}
}

func TestANewServerWithNewcomersAndAFarmer(t *testing.T) {
	const seeds = 20
	drift, worst := 0.0, 1.0
	for seed := range uint64(seeds) {
		c := &club{random: rand.New(rand.NewPCG(seed, 1))}
		c.admit(200)
		farmer := c.people[0]
		for evening := 1; evening <= 90; evening++ {
			if evening > 30 && evening <= 60 {
				c.admit(10)
			}
			place := c.boardPlace(farmer)
			farmer.farm(100)
			if after := c.boardPlace(farmer); after < place || evening == 1 && farmer.Value > startRating+leeway {
				t.Fatalf("on evening %d, farming went from place %d to %d, with %+v", evening, place, after, farmer.Rating)
			}
			c.evening()
			drift = max(drift, math.Abs(c.mean()-startRating))
			if evening == 30 || evening == 90 {
				worst = min(worst, c.correlation())
			}
		}
		before := *farmer
		farmer.farm(1000)
		if farmer.Value != before.Value || farmer.Deviation != before.Deviation || !before.Settled() {
			t.Errorf("farming took a regular from %+v to %+v", before.Rating, farmer.Rating)
		}
	}
	t.Logf("the mean strays by at most %.0f, and the worst correlation is %.3f", drift, worst)
	if drift > 50 || worst < 0.9 {
		t.Error("the ratings drift, or are out of order")
	}
}

func TestTwoNewcomersWhoSplitTheirMatchesStayInTheMiddle(t *testing.T) {
	ann, bob := Match(New(), New())
	for i := 1; i < 10; i++ {
		if i%2 == 1 {
			bob, ann = Match(bob, ann)
		} else {
			ann, bob = Match(ann, bob)
		}
	}
	if math.Abs((ann.Value+bob.Value)/2-startRating) > 1 || math.Abs(ann.Value-bob.Value) > 100 {
		t.Errorf("they end at %+v and %+v", ann, bob)
	}
}
