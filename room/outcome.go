package room

import (
	"math"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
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
		case survivor != nil && g.entrant.Side() != survivor.entrant.Side(), rd.settings.Solo():
			return false
		default:
			survivor, slowest = g, min(slowest, g.Tick)
		}
	}
	return !playing || slowest > lastDeath
}

func (rd *round) result(void bool) *proto.Result {
	res := &proto.Result{Round: rd.id, Void: void, Ticks: rd.tick}
	for _, g := range rd.games {
		res.Standings = append(res.Standings, proto.StandingOf(g.entrant, &g.Game, g.diedAt))
	}
	res.Judge(rd.settings.Solo())
	return res
}

func (r *Room) finishRound(out *Output) {
	res := r.round.result(false)
	res.MatchWinners, res.MatchOver = r.score(res.Round, res.Winners)
	r.closeRound(out, res)
	if res.MatchOver {
		r.endMatch(out, res.MatchWinners)
	}
}

// closeRound sends the last frame and the result, and starts the break.
func (r *Room) closeRound(out *Output, res *proto.Result) {
	rd := r.round
	record := r.record(res)
	record.Seed, record.Paused = rd.seed, rd.paused
	for i := range res.Standings {
		st := &res.Standings[i]
		if r.entrant(st.Seat).Name != "" {
			st.Wins = r.seats[st.Seat].wins
		}
		record.Tracks = append(record.Tracks, rd.bySeat[st.Seat].recorder.Track)
	}
	r.publishBoards(out, true)
	r.publishResult(out, record)
	r.round, r.match.startsAt = nil, r.clock+roundBreak
	r.changedNow()
}

func (r *Room) record(res *proto.Result) Record {
	return Record{Replay: replay.Replay{Settings: r.settings, Result: *res}, Public: r.door.public || r.rated, Rated: r.rated}
}
