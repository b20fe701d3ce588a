package rating

// Identities are free, so a result against a new one proves little. A player is
// trusted in full once they have come this far from the start, on both counts:
// matches alone could be piled up against other new identities.
const (
	trustedMatches   = 5
	trustedDeviation = 200

	// A win between newcomers takes a rating this far from the start and no further,
	// which is about what the first one gives.
	leeway = 150
)

// trust rises from 0 for a new identity to 1.
func (r Rating) trust() float64 {
	played := float64(r.Matches) / trustedMatches
	known := (startDeviation - r.Deviation) / (startDeviation - trustedDeviation)
	return min(played, known, 1)
}

// Match returns both ratings after a match, which is a rating period of its own.
//
// Each moves by Glicko-2 as far as the other is trusted, for a win and a loss
// alike, so ratings neither sink nor swell. As far as neither is trusted, both
// move by the share of the winner's gain that the leeway allows. That is how
// trust begins on a new server.
func Match(winner, loser Rating) (Rating, Rating) {
	won, lost := winner.update(outcome{loser, 1}), loser.update(outcome{winner, 0})
	allowed := 0.0
	if room := startRating + leeway - winner.Value; room > 0 {
		allowed = min(room/(won.Value-winner.Value), 1)
	}
	both := allowed * (1 - winner.trust()) * (1 - loser.trust())
	return winner.toward(won, loser.trust()+both), loser.toward(lost, winner.trust()+both)
}

// toward returns r moved by a share of a match's full effect.
func (r Rating) toward(full Rating, share float64) Rating {
	return Rating{
		Value:      r.Value + share*(full.Value-r.Value),
		Deviation:  r.Deviation + share*(full.Deviation-r.Deviation),
		Volatility: r.Volatility + share*(full.Volatility-r.Volatility),
		Matches:    full.Matches,
	}
}
