package bot

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// A line is one way to play the pieces so far, and the position it leads to.
type line struct {
	field      field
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

// choose returns the landing that starts the best line through the previews.
func choose(g *engine.Game, s skill, landings []landing) landing {
	root := line{field: fieldOf(&g.Board), combo: g.Combo, backToBack: g.BackToBack, pending: g.Garbage.Rows()}
	queue := g.Next[:min(g.Next.Len(), s.previews)]
	if s.holds && g.Rules.Hold {
		// An empty hold offers the same choices as one that has the next piece.
		if root.spare = g.Hold; g.Hold == engine.Empty && len(queue) > 0 {
			root.spare, queue = queue[0], queue[1:]
		}
	}

	b := search{judge: newJudge(g.Rules, s), beam: make([]line, 0, s.beam+1)}
	for i, l := range landings {
		start := root
		start.first = i
		if l.held {
			start.spare = g.Piece.Kind
		}
		if s.blur > 0 {
			start.earned = whim(g, i+1, s.blur)
		}
		b.extend(&start, l)
	}

	if g.Rules.Previews == 0 && s.previews > 0 {
		return landings[b.safest().first]
	}

	parents := make([]line, 0, s.beam+1)
	places := make([]landing, 0, 64)
	for _, next := range queue {
		parents, b.beam = b.beam, parents[:0]
		for _, parent := range parents {
			places = parent.field.reach(places[:0], g.Rules, next)
			b.extend(&parent, places...)
			if spare := parent.spare; spare != engine.Empty && spare != next {
				parent.spare = next
				places = parent.field.reach(places[:0], g.Rules, spare)
				b.extend(&parent, places...)
			}
		}
		if len(b.beam) == 0 {
			return landings[parents[0].first]
		}
	}
	return landings[b.beam[0].first]
}

// safest returns the line of the beam that does best over all the pieces that
// could come next.
func (s *search) safest() line {
	lines := slices.Clone(s.beam)
	var places []landing
	for i := range lines {
		l := &lines[i]
		l.value = 0
		for k := engine.I; k <= engine.Z; k++ {
			places, s.beam = l.field.reach(places[:0], s.rules, k), s.beam[:0]
			if s.extend(l, places...); len(s.beam) > 0 {
				l.value += s.beam[0].value
			} else {
				l.value -= death
			}
		}
	}
	return slices.MaxFunc(lines, func(a, b line) int { return a.value - b.value })
}

// extend offers the beam each line that is parent and one of the landings.
func (s *search) extend(parent *line, landings ...landing) {
	for _, at := range landings {
		l := *parent
		s.lock(&l, at)
		l.value = l.earned + s.position(&l)
		if len(s.beam) < s.skill.beam || l.value > s.beam[len(s.beam)-1].value {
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
	s.beam = s.beam[:min(len(s.beam), s.skill.beam)]
}
