package proto

import (
	"cmp"
	"math"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// Side is the same for entrants who win together, and differs otherwise.
func (e Entrant) Side() int {
	if e.Team != 0 {
		return -e.Team
	}
	return e.Seat
}

// lasted orders standings by when they went out.
func (s *Standing) lasted() int {
	if s.End == engine.Playing {
		return math.MaxInt
	}
	return s.OutAt
}

// Judge sets Winners, the order of Standings, and each one's Place and
// Knockouts, from how and when the games ended. A room judges its rounds with
// it, and a replay is checked by it.
func (r *Result) Judge(solo bool) {
	slices.SortFunc(r.Standings, func(a, b Standing) int { return a.Seat - b.Seat })
	r.Winners = []int{}
	if !r.Void {
		r.Winners = winners(r.Standings, solo)
	}
	merit := func(s Standing) int {
		if slices.Contains(r.Winners, s.Seat) {
			return math.MaxInt
		}
		return s.lasted()
	}
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return cmp.Compare(merit(b), merit(a)) })

	knockouts := map[int]int{}
	for _, s := range r.Standings {
		if s.KnockedOutBy != nil {
			knockouts[*s.KnockedOutBy]++
		}
	}
	for i := range r.Standings {
		s := &r.Standings[i]
		s.Place, s.Knockouts = i+1, knockouts[s.Seat]
		if i > 0 && merit(*s) == merit(r.Standings[i-1]) {
			s.Place = r.Standings[i-1].Place
		}
	}
}

// winners returns the seats of the side that lasted longest, or none for a
// draw. Nobody who left wins. A solo game is won by reaching its goal.
func winners(standings []Standing, solo bool) []int {
	seats := []int{}
	last := slices.MaxFunc(standings, func(a, b Standing) int { return cmp.Compare(a.lasted(), b.lasted()) })
	for _, s := range standings {
		switch {
		case s.Side() != last.Side():
			if s.lasted() == last.lasted() {
				return []int{}
			}
		case solo && s.End != engine.Finished, s.End == engine.Forfeited:
		default:
			seats = append(seats, s.Seat)
		}
	}
	return seats
}

// StandingOf returns a game's standing, still to be judged. outAt is the tick
// that its end counts at, if it has ended.
func StandingOf(e Entrant, g *engine.Game, outAt int) Standing {
	s := Standing{
		Entrant: e, End: g.End, OutAt: outAt, Ticks: g.Tick, Pieces: g.Pieces, Lines: g.Lines, Score: g.Score,
		Attack: g.Attack, Sent: g.Sent, Received: g.Received,
		GarbageCleared: new(g.GarbageCleared), LargestSpike: new(g.LargestSpike),
	}
	if g.End != engine.Playing && g.End != engine.Forfeited && g.HitBy >= 0 {
		s.KnockedOutBy = new(g.HitBy)
	}
	return s
}
