package round

import (
	"math"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// Played reports whether the round has got past its first countdown.
func (rd *Round) Played() bool { return rd.tick > rd.began }

// Interrupted reports whether it was ever held, or began part of the way in.
func (rd *Round) Interrupted() bool { return rd.interrupted }

// Settled reports whether the round has an outcome. While play runs, the last
// side must also have outlived the last death by its own ticks: a game that
// trails could yet die earlier.
func (rd *Round) Settled(running bool) bool {
	var survivor *Game
	lastDeath, slowest := -1, math.MaxInt
	for _, g := range rd.games {
		switch {
		case !g.Alive():
			lastDeath = max(lastDeath, g.diedAt)
		case survivor != nil && g.entrant.Side() != survivor.entrant.Side(), rd.terms.Alone:
			return false
		default:
			survivor, slowest = g, min(slowest, g.state.Tick)
		}
	}
	return !running || !rd.Played() || slowest > lastDeath
}

// Result judges the round as it stands.
func (rd *Round) Result(void bool) *proto.Result {
	res := &proto.Result{Round: rd.id, Void: void, Ticks: rd.tick}
	for _, g := range rd.games {
		res.Standings = append(res.Standings, proto.StandingOf(g.entrant, &g.state, g.diedAt))
	}
	res.Judge(rd.terms.Alone)
	return res
}

// Replay returns the round with the given result, and without its time.
func (rd *Round) Replay(res *proto.Result) replay.Replay {
	r := replay.Replay{Settings: rd.terms.Settings, Seed: rd.seed, Result: *res, LaterRules: rd.terms.RulesVersion - 1}
	for _, s := range res.Standings {
		r.Tracks = append(r.Tracks, rd.bySeat[s.Seat].recorder.Track)
	}
	return r
}
