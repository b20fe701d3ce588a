// Package search ranks the places for a piece with a beam search over the previews,
// on a model of the board that is cheaper than the engine's. The bot plays by it,
// and the coach judges by it.
package search

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// A Style is how far a search looks, and what it values.
type Style struct {
	Previews int // how many it reads
	Beam     int // how many lines of play it keeps at each of them
	Holds    bool
	Wells    bool // it keeps one column open
	Attacks  bool // it saves rows for quads, rather than clear what it can
	Spins    bool // it builds slots for T-spins
	Triples  bool // it knows the deep slot of a T-spin triple too
}

// A line is one way to play the pieces so far, and the position it leads to.
type line struct {
	field      Field
	spare      engine.Kind // what may be played instead of the next piece
	combo      int
	backToBack int
	pending    int // garbage rows that have not been cancelled
	risen      int // garbage rows that have risen, whose holes cannot be known

	first  int // the index of the landing that it starts with
	earned int // the value of its locks
	value  int // that, and the value of its position
}

// A search keeps the best few lines from one piece to the next.
type search struct {
	judge
	beam []line // best first
}

// Best returns the index of the landing that starts the best line through the
// previews, and that line's value. It reads no more of g than a player sees.
// Without any landing the index is -1.
func Best(g *engine.Game, s Style, landings []Landing) (first, value int) {
	if len(landings) == 0 {
		return -1, 0
	}
	root := line{field: FieldOf(&g.Board), combo: g.Combo, backToBack: g.BackToBack, pending: g.Garbage.Rows()}
	queue := g.Next[:min(g.Next.Len(), g.Rules.Previews, s.Previews)]
	if s.Holds && g.Rules.Hold {
		// An empty hold offers the same choices as one that has the next piece.
		if root.spare = g.Hold; g.Hold == engine.Empty && len(queue) > 0 {
			root.spare, queue = queue[0], queue[1:]
		}
	}

	b := search{judge: newJudge(g.Rules, s), beam: make([]line, 0, s.Beam+1)}
	for i, l := range landings {
		start := root
		start.first, start.earned = i, l.Bias
		if l.Held {
			start.spare = g.Piece.Kind
		}
		b.extend(&start, l)
	}

	if g.Rules.Previews == 0 && s.Previews > 0 {
		best := b.safest()
		return best.first, best.value / int(engine.Z)
	}

	parents := make([]line, 0, s.Beam+1)
	places := make([]Landing, 0, 64)
	for _, next := range queue {
		parents, b.beam = b.beam, parents[:0]
		for _, parent := range parents {
			places = parent.field.Reach(places[:0], g.Rules, next)
			b.extend(&parent, places...)
			if spare := parent.spare; spare != engine.Empty && spare != next {
				parent.spare = next
				places = parent.field.Reach(places[:0], g.Rules, spare)
				b.extend(&parent, places...)
			}
		}
		if len(b.beam) == 0 {
			return parents[0].first, parents[0].value - Death
		}
	}
	return b.beam[0].first, b.beam[0].value
}

// safest returns the line of the beam that does best over all the pieces that
// could come next.
func (s *search) safest() line {
	lines := slices.Clone(s.beam)
	var places []Landing
	for i := range lines {
		l := &lines[i]
		l.value = 0
		for k := engine.I; k <= engine.Z; k++ {
			places, s.beam = l.field.Reach(places[:0], s.rules, k), s.beam[:0]
			if s.extend(l, places...); len(s.beam) > 0 {
				l.value += s.beam[0].value
			} else {
				l.value -= Death
			}
		}
	}
	return slices.MaxFunc(lines, func(a, b line) int { return a.value - b.value })
}

// extend offers the beam each line that is parent and one of the landings.
func (s *search) extend(parent *line, landings ...Landing) {
	for _, at := range landings {
		l := *parent
		s.lock(&l, at)
		l.value = l.earned + s.position(&l)
		if len(s.beam) < s.style.Beam || l.value > s.beam[len(s.beam)-1].value {
			s.keep(&l)
		}
	}
}

// keep puts l in its place in the beam. Of lines that meet, only the best stays.
func (s *search) keep(l *line) {
	at := 0
	for i := range s.beam {
		other := &s.beam[i]
		same := other.spare == l.spare && other.field == l.field
		if other.value >= l.value {
			if same {
				return
			}
			at++
		} else if same {
			s.beam = slices.Delete(s.beam, i, i+1)
			break
		}
	}
	s.beam = slices.Insert(s.beam, at, *l)
	s.beam = s.beam[:min(len(s.beam), s.style.Beam)]
}
