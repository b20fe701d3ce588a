package store_test

import (
	"flag"
	"os"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // the tests mostly wait for a database
	os.Exit(m.Run())
}

type db struct{ st.DB }

func onBoth(t *testing.T, test func(*testing.T, db)) {
	st.OnBoth(t, func(t *testing.T, d st.DB) { test(t, db{d}) })
}

// opened is for the ways of opening that storetest lacks.
func opened(t *testing.T) func(*store.Store, error) db {
	return func(s *store.Store, err error) db {
		t.Helper()
		st.Must(t, err)
		t.Cleanup(func() { s.Close() })
		return db{st.DB{Store: s, T: t, SQL: s.Writer()}}
	}
}

// whole returns the save of a new room.
func whole(code, snapshot string) store.Save {
	return store.Save{Code: code, Epoch: 1, New: true, Head: &store.Head{Watch: "watch-" + code, Locks: "locks-" + code}, Data: []byte(snapshot)}
}

func savedRoom(code string, epoch int64, snapshot string) []store.SavedRoom {
	return []store.SavedRoom{{Code: code, Epoch: epoch, Locks: "locks-" + code, Snapshot: []byte(snapshot)}}
}

func (d db) save(node string, saves ...store.Save) (lost []int) {
	d.T.Helper()
	lost, err := d.Save(d.T.Context(), node, saves)
	st.Must(d.T, err)
	return lost
}

// reward stores matches, and stands in for their readers: each contender's rating
// rises by one, and each solo run is entered on the board of its mode.
func (d db) reward(records []room.Record, outcomes ...store.Outcome) {
	d.T.Helper()
	d.KeepMatches(records, st.Each(outcomes, func(o store.Outcome) store.Outcome { return st.For(o, "reward") })...)
	d.Feed("reward", func(r *store.Reading) {
		for _, c := range r.Match.Score {
			if r.Match.Rated {
				r.MarkRated()
				n := r.Rating(c.ID).Matches + 1
				r.SetRating(store.Rating{Player: c.ID, Value: float64(1500 + n), Matches: n, Change: 1, RatedAt: r.Match.PlayedAt})
			} else if c.ID != "" && len(r.Match.Score) == 1 {
				r.SetBest(store.Best{Board: r.Match.Settings.Mode, Player: c.ID, Round: r.Match.Rounds[0], PlayedAt: r.Match.PlayedAt})
				r.OfferPersonalBest(c.ID, store.PersonalBest{Course: r.Match.Settings.Mode, Round: r.Match.Rounds[0]})
			}
		}
	})
}

func (d db) rank(run room.Record) {
	d.T.Helper()
	d.reward([]room.Record{run}, st.Outcome(run))
}

func (d db) adopt(node string, expired bool) []store.SavedRoom {
	d.T.Helper()
	rooms, err := d.Adopt(d.T.Context(), node, expired, 1000)
	st.Must(d.T, err)
	return rooms
}

func (d db) round(r room.Record) *proto.Round {
	d.T.Helper()
	round, err := d.Round(d.T.Context(), r.Result.Round, "")
	st.Must(d.T, err)
	return round
}

func (d db) match(o store.Outcome) *proto.StoredMatch {
	d.T.Helper()
	m, err := d.Match(d.T.Context(), o.ID, "")
	st.Must(d.T, err)
	return m
}

func (d db) profile(name string, own bool) *proto.Profile {
	d.T.Helper()
	p, err := d.Profile(d.T.Context(), store.ProfileQuery{ID: st.ID(name), Own: own})
	st.Must(d.T, err)
	return p
}

func (d db) rating(name string) store.Rating {
	d.T.Helper()
	r, err := d.Rating(d.T.Context(), st.ID(name))
	st.Must(d.T, err)
	return r
}

func (d db) leaders(board string) []string {
	d.T.Helper()
	bests, err := d.Top(d.T.Context(), board, 100)
	st.Must(d.T, err)
	return st.Each(bests, func(b store.Best) string { return b.Name })
}
