package bracket

// drawRoundRobin uses the circle method. An odd number of entrants stand in a circle,
// and each round has the turn of one. Those at the same distance on either side of that
// one meet. That one meets the entrant who is outside the circle, or rests if none is.
func (b *Bracket) drawRoundRobin() {
	circle := b.Entrants - 1 + b.Entrants%2
	for turn := range circle {
		var seats []Side
		if circle < b.Entrants {
			seats = append(seats, Side{Entrant: turn}, Side{Entrant: circle})
		}
		for distance := 1; distance <= circle/2; distance++ {
			before := (turn - distance + circle) % circle
			after := (turn + distance) % circle
			seats = append(seats, Side{Entrant: before}, Side{Entrant: after})
		}
		b.addStage(plainRound(turn+1), seats)
	}
}
