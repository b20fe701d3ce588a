package rating

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// rate stores outcomes, and has the book read those that it wants.
func rate(d st.DB, outcomes ...store.Outcome) {
	d.T.Helper()
	for i, o := range outcomes {
		if (Book{}).Wants(&o.Outcome) {
			outcomes[i] = st.For(o, "ratings")
		}
	}
	d.KeepMatches(nil, outcomes...)
	d.Feed("ratings", Book{}.Read)
}

func of(d st.DB, name string) proto.Rating {
	d.T.Helper()
	r, err := Book{d.Store}.Of(d.T.Context(), st.ID(name))
	st.Must(d.T, err)
	return r
}

var newcomer = proto.Rating{Rating: New().Value, Deviation: New().Deviation}

func TestAMatchIsRatedOnce(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		st.Same(t, "a newcomer", of(d, "Ann"), newcomer)
		o := st.Rated("Ann", "Bob")
		rate(d, o, o)
		rate(d, o)
		o.Revision++
		rate(d, o)
		ann, bob := Match(New(), New())
		st.Same(t, "ratings", []proto.Rating{of(d, "Ann"), of(d, "Bob")}, []proto.Rating{
			{Rating: ann.Value, Deviation: ann.Deviation, Matches: 1, Change: ann.Value - 1500},
			{Rating: bob.Value, Deviation: bob.Deviation, Matches: 1, Change: bob.Value - 1500},
		})
	})
}

func TestOnlyARatedMatchWithAWinnerCounts(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		friendly, undecided, second := st.Rated("Ann", "Bob"), st.Reopened(st.Rated("Ann", "Bob")), st.Rated("Cat", "Dan")
		friendly.Rated = false
		second.Winners, second.Score[0].Won, second.Score[1].Won = []int{1}, false, true
		rate(d, friendly, undecided, second)
		st.Same(t, "Ann's rating", of(d, "Ann"), newcomer)
		if dan := of(d, "Dan"); dan.Change <= 0 {
			t.Errorf("the winner in the second seat has %+v", dan)
		}
	})
}

func TestADeletedPlayersRivalIsStillRated(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		rate(d, st.Rated("Ann", "Bob"))
		st.Same(t, "matches", []int{of(d, "Ann").Matches, of(d, "Bob").Matches}, []int{0, 1})
	})
}

func TestMatchesThatEndTogetherAllCount(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		const matches = 12
		var nodes sync.WaitGroup
		for i := range matches {
			nodes.Go(func() {
				o := st.For(st.Rated("Ann", fmt.Sprint(i)), "ratings")
				_, err := d.Save(t.Context(), fmt.Sprint(i), []store.Save{st.Fleeting(nil, o)})
				if err == nil {
					err = d.Read(t.Context(), store.Unread{Reader: "ratings", Match: o.ID, Revision: 1}, Book{}.Read)
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		nodes.Wait()
		st.Same(t, "Ann's matches", of(d, "Ann").Matches, matches)
	})
}

func TestTheBoardHoldsSettledRatingsOnly(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		leaders := func() []string {
			ranks, err := Book{d.Store}.Top(t.Context(), 10)
			st.Must(t, err)
			return st.Each(ranks, func(r proto.Ranked) string { return r.Name })
		}
		outcomes := []store.Outcome{st.Rated("Cat", "Dan")}
		for range 20 {
			outcomes = append(outcomes, st.Rated("Bob", "Ann"), st.Rated("Ann", "Bob"))
		}
		for i := range outcomes {
			outcomes[i].PlayedAt = st.Ago(time.Duration(len(outcomes)-i) * time.Minute)
		}
		rate(d, outcomes...)
		st.Same(t, "leaders", leaders(), []string{"Ann", "Bob"})

		d.Exec(fmt.Sprintf("UPDATE players SET deviation = 105, rated_at = %d WHERE name = 'Ann'", st.Ago(20*st.Day).UnixMilli()))
		st.Same(t, "Ann is settled after a long break", of(d, "Ann").Settled, false)
		st.Same(t, "leaders then", leaders(), []string{"Bob"})

		st.Must(t, d.DeleteRating(t.Context(), st.ID("Bob")))
		st.Same(t, "Bob's rating", of(d, "Bob"), newcomer)
	})
}
