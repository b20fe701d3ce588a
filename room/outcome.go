package room

import (
	"cmp"
	"math"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// settled reports whether the round has an outcome. While play runs, the last
// side must also have outlived the last death by its own ticks: a game that
// trails could yet die earlier.
func (rd *round) settled(playing bool) bool {
	var survivor *game
	lastDeath, slowest := -1, math.MaxInt
	for _, g := range rd.games {
		switch {
		case !g.alive():
			lastDeath = max(lastDeath, g.diedAt)
		case survivor != nil && g.side() != survivor.side(), rd.settings.Solo():
			return false
		default:
			survivor, slowest = g, min(slowest, g.Tick)
		}
	}
	return !playing || slowest > lastDeath
}

// lasted orders games by when they went out.
func (g *game) lasted() int {
	if g.alive() {
		return math.MaxInt
	}
	return g.diedAt
}

// winners returns the seats of the side that lasted longest, or none for a
// draw. Nobody who left wins. A solo game is won by reaching its goal.
func (rd *round) winners() []int {
	seats := []int{}
	last := slices.MaxFunc(rd.games, func(a, b *game) int { return cmp.Compare(a.lasted(), b.lasted()) })
	for _, g := range rd.games {
		switch {
		case g.side() != last.side():
			if g.lasted() == last.lasted() {
				return []int{}
			}
		case rd.settings.Solo() && g.End != engine.Finished, g.End == engine.Forfeited:
		default:
			seats = append(seats, g.entrant.Seat)
		}
	}
	return seats
}

func (rd *round) standings(winners []int) []proto.Standing {
	merit := func(g *game) int {
		if slices.Contains(winners, g.entrant.Seat) {
			return math.MaxInt
		}
		return g.lasted()
	}
	order := slices.SortedStableFunc(slices.Values(rd.games), func(a, b *game) int { return cmp.Compare(merit(b), merit(a)) })
	knockouts := make([]int, len(rd.bySeat))
	for _, g := range order {
		if by := g.knockedOutBy(); by != nil {
			knockouts[*by]++
		}
	}
	list := make([]proto.Standing, len(order))
	for i, g := range order {
		list[i] = proto.Standing{
			Entrant: g.entrant, Place: i + 1, End: g.End,
			KnockedOutBy: g.knockedOutBy(), Knockouts: knockouts[g.entrant.Seat],
			Ticks: g.Tick, Pieces: g.Pieces, Lines: g.Lines, Score: g.Score,
			Attack: g.Attack, Sent: g.Sent, Received: g.Received,
		}
		if i > 0 && merit(g) == merit(order[i-1]) {
			list[i].Place = list[i-1].Place
		}
	}
	return list
}

// knockedOutBy returns the seat that sent the last garbage that rose on g, if g
// then died.
func (g *game) knockedOutBy() *int {
	if g.alive() || g.End == engine.Forfeited || g.HitBy == noSeat {
		return nil
	}
	return new(g.HitBy)
}
