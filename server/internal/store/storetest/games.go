package storetest

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
)

// Day is 24 hours.
const Day = 24 * time.Hour

// Ago returns a past time, as exactly as the store keeps it.
func Ago(d time.Duration) time.Time { return time.Now().Add(-d).Truncate(time.Millisecond).UTC() }

// ID returns the id of the player with a name.
func ID(name string) string { return uuid.NewSHA1(uuid.Nil, []byte(name)).String() }

// Played returns a public round of an hour ago, which the first name won. The
// store does not play tracks, so they only have to be told apart.
func Played(settings string, names ...string) room.Record {
	r := room.Record{Public: true}
	r.Settings, _ = proto.ParseSettings(proto.DefaultSettings(), []byte(settings))
	r.PlayedAt, r.Seed = Ago(time.Hour), engine.Seed{7}
	r.Result = proto.Result{Round: uuid.New(), Winners: []int{0}, Ticks: 600, MatchOver: true}
	for seat, name := range names {
		r.Tracks = append(r.Tracks, replay.Track{byte(seat), 1})
		r.Result.Standings = append(r.Result.Standings, proto.Standing{
			Entrant: proto.Entrant{Seat: seat, ID: ID(name), Name: name},
			Place:   seat + 1, Ticks: 600, Pieces: 20, Lines: 4, Score: 900, Attack: 3,
		})
	}
	return r
}

// Duel returns a round of two.
func Duel(winner, loser string) room.Record { return Played(`{}`, winner, loser) }

// Run returns a solo game that reached its goal, with value as its time and its score.
// It has a piece a second.
func Run(mode, name string, value int) room.Record {
	r := Played(`{"mode":"`+mode+`"}`, name)
	s := &r.Result.Standings[0]
	s.End, s.Ticks, s.Score = engine.Finished, value, value
	s.Pieces = value / 60
	return r
}

// TakenBack returns the record with which a host voids a round that had ended.
func TakenBack(r room.Record) room.Record {
	r.Tracks, r.Result.Void, r.Result.Winners = nil, true, []int{}
	return r
}

// Outcome returns the first revision of a match of these rounds, which the last
// one's winners won. It has no readers.
func Outcome(rounds ...room.Record) store.Outcome {
	last := rounds[len(rounds)-1]
	o := room.Outcome{Public: last.Public, StoredMatch: proto.StoredMatch{
		ID: uuid.New(), Revision: 1, Ending: proto.EndingWon, Winners: last.Result.Winners,
		Rated: last.Rated, PlayedAt: last.PlayedAt, Settings: last.Settings,
	}}
	for _, s := range last.Result.Standings {
		o.Score = append(o.Score, proto.Contender{Entrant: s.Entrant, Won: slices.Contains(o.Winners, s.Seat)})
	}
	for _, r := range rounds {
		o.Rounds = append(o.Rounds, r.Result.Round)
		for _, seat := range r.Result.Winners {
			o.Score[seat].Wins++
		}
	}
	return store.Outcome{Outcome: o}
}

// Reopened returns the next revision of a match, without its last round.
func Reopened(o store.Outcome) store.Outcome {
	o.Revision++
	o.Score, o.Rounds = slices.Clone(o.Score), o.Rounds[:len(o.Rounds)-1]
	for _, seat := range o.Winners {
		o.Score[seat].Wins--
		o.Score[seat].Won = false
	}
	o.Ending, o.Winners = proto.EndingReopened, []int{}
	return o
}

// Rated returns the outcome of a rated duel that has just ended, whose round is not stored.
func Rated(winner, loser string) store.Outcome {
	r := Duel(winner, loser)
	r.Rated, r.PlayedAt = true, Ago(0)
	return Outcome(r)
}

// For returns the outcome with its readers.
func For(o store.Outcome, readers ...string) store.Outcome {
	o.Readers = readers
	return o
}
