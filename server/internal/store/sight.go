package store

import (
	"math"
	"time"
)

// A sight says which rounds and matches somebody may see: their own, and those
// whose spectator delay had passed by a time.
type sight struct {
	player string
	by     int64
}

var allSeeing = sight{by: math.MaxInt64}

func sightOf(viewer string) sight { return sight{viewer, time.Now().UnixMilli()} }

// Each of these takes a sight's time and then its player.
const (
	roundInSight = "(r.visible_at <= ? OR EXISTS (SELECT 1 FROM entries v WHERE v.round = r.id AND v.player = ?))"
	matchInSight = "(m.visible_at <= ? OR EXISTS (SELECT 1 FROM contenders v WHERE v.match_id = m.id AND v.player = ?))"
	// A round that named its match early would tell that the match is over.
	matchOfRound = "(SELECT m.id FROM matches m WHERE m.id = r.match_id AND " + matchInSight + ")"
)

func visibleAt(playedAt time.Time, delaySeconds int) int64 {
	return playedAt.Add(time.Duration(delaySeconds) * time.Second).UnixMilli()
}
