// Package rating rates players by Glicko-2, as Mark Glickman's "Example of the
// Glicko-2 system" describes it.
package rating

import (
	"math"
	"time"
)

const (
	startRating     = 1500
	startDeviation  = 350
	startVolatility = 0.06

	tau   = 0.5      // how fast volatility may change
	scale = 173.7178 // between the familiar scale and Glicko-2's own

	// idlePeriod without a match adds one rating period's doubt.
	idlePeriod = 24 * time.Hour
)

// A rating is settled, and fit for the leaderboard, within both of these.
const (
	settledDeviation = 110
	settledMatches   = 10
)

// A Rating is one player's.
type Rating struct {
	Value, Deviation, Volatility float64
	Matches                      int
}

// New returns the rating of somebody who has not played.
func New() Rating {
	return Rating{Value: startRating, Deviation: startDeviation, Volatility: startVolatility}
}

// Settled reports whether enough is known to rank the player.
func (r Rating) Settled() bool { return r.Deviation <= settledDeviation && r.Matches >= settledMatches }

// Idle returns r after a time without a match.
func (r Rating) Idle(d time.Duration) Rating {
	periods := float64(max(d/idlePeriod, 0))
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(periods)), startDeviation)
	return r
}

type outcome struct {
	opponent Rating
	score    float64
}

// update runs one rating period. The names are those of the paper.
func (r Rating) update(outcomes ...outcome) Rating {
	mu, phi := (r.Value-startRating)/scale, r.Deviation/scale
	var information, surprise float64
	for _, o := range outcomes {
		muJ, phiJ := (o.opponent.Value-startRating)/scale, o.opponent.Deviation/scale
		g := 1 / math.Sqrt(1+3*phiJ*phiJ/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-muJ)))
		information += g * g * expected * (1 - expected)
		surprise += g * (o.score - expected)
	}
	v := 1 / information
	sigma := volatility(r.Volatility, phi, v, v*surprise)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{
		Value: startRating + scale*(mu+phi*phi*surprise), Deviation: min(scale*phi, startDeviation),
		Volatility: sigma, Matches: r.Matches + len(outcomes),
	}
}

// volatility finds the new volatility by the Illinois method.
func volatility(sigma, phi, v, delta float64) float64 {
	const tolerance = 1e-6
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		spread := phi*phi + v + math.Exp(x)
		return math.Exp(x)*(delta*delta-spread)/(2*spread*spread) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess := delta*delta - phi*phi - v; excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
