package store_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// twoToOne returns the rounds of a first-to-2 that Ann won.
func twoToOne() []room.Record {
	rounds := []room.Record{st.Duel("Ann", "Bob"), st.Duel("Ann", "Bob"), st.Duel("Ann", "Bob")}
	rounds[1].Result.Winners = []int{1}
	rounds[1].Result.Standings[1].Attack = 10
	return rounds
}

func TestAMatchHasItsGarbageAndSpikeOnlyIfEveryRoundHas(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for _, counted := range []int{2, 3} {
			rounds := twoToOne()
			for i := range counted {
				for seat := range rounds[i].Result.Standings {
					s := &rounds[i].Result.Standings[seat]
					s.GarbageCleared, s.LargestSpike = new(2+seat), new([]int{4, 9, 6}[i]-seat)
				}
			}
			o := st.Outcome(rounds...)
			d.KeepMatches(rounds, o)

			want := [][2]*int{{}, {}}
			if counted == len(rounds) {
				want = [][2]*int{{new(6), new(9)}, {new(9), new(8)}}
			}
			for seat, c := range d.match(o).Score {
				st.Same(t, "garbage cleared and largest spike", [2]*int{c.Figures.GarbageCleared, c.Figures.LargestSpike}, want[seat])
			}
		}
	})
}

func TestAMatchComesBackWithItsRoundsAddedUp(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		rounds := twoToOne()
		o := st.Outcome(rounds...)
		d.Keep(rounds[:2]...)
		st.Same(t, "the match of a round, before it has ended", d.round(rounds[0]).Match, uuid.Nil)
		d.KeepMatches(rounds[2:], o)

		want := o.StoredMatch
		want.Score[0].Figures = proto.Figures{Ticks: 1800, Pieces: 60, Lines: 12, Score: 2700, Attack: 9}
		want.Score[1].Figures = proto.Figures{Ticks: 1800, Pieces: 60, Lines: 12, Score: 2700, Attack: 16}
		st.Same(t, "the match", d.match(o), &want)
		st.Same(t, "the match of a round", d.round(rounds[0]).Match, o.ID)
		st.Same(t, "the match in the history", d.profile("Bob", false).History[0].Match, o.ID)
		st.Same(t, "Bob's matches", d.profile("Bob", false).Matches, []proto.MatchEntry{{
			ID: o.ID, PlayedAt: o.PlayedAt, Outcome: proto.OutcomeLost, Ending: proto.EndingWon,
			Players: 2, Public: true, Wins: 1, RivalWins: 2, Rival: "Ann",
		}})
		_, err := d.Match(t.Context(), uuid.New(), "")
		st.WantError(t, err, "not found")
	})
}

func TestOnlyAHigherRevisionReplacesAMatch(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		rounds := twoToOne()
		won := st.For(st.Outcome(rounds...), "reader")
		reopened := st.Reopened(won)
		for range 2 { // as after a commit that was never heard of
			d.KeepMatches(append(rounds, st.TakenBack(rounds[2])), won, reopened)
		}
		d.KeepMatches(nil, won)

		m := d.match(won)
		if m.Revision != 2 || m.Ending != proto.EndingReopened || len(m.Winners) != 0 || len(m.Rounds) != 2 {
			t.Errorf("the match is %+v", m)
		}
		st.Same(t, "wins", st.Each(m.Score, func(c proto.Contender) int { return c.Wins }), []int{1, 1})
		st.Same(t, "Ann's pieces", m.Score[0].Figures.Pieces, 40)
		st.Same(t, "revisions to read", d.Count("unread"), 2)
	})
}

func TestNoRevisionMakesAPrivateMatchPublic(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		won := st.Outcome(twoToOne()...)
		reopened := st.Reopened(won)
		won.Public = false
		d.KeepMatches(nil, won, reopened)
		st.Same(t, "private second revisions", d.Count("matches WHERE revision = 2 AND NOT public"), 1)
	})
}

func TestAProfileSaysHowEachMatchWentForItsPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		want := map[uuid.UUID]proto.Outcome{}
		for _, c := range []struct {
			ending  proto.Ending
			winners []int
			want    proto.Outcome
		}{
			{proto.EndingWon, []int{0}, proto.OutcomeWon},
			{proto.EndingForfeit, []int{1}, proto.OutcomeLost},
			{proto.EndingAwarded, []int{0}, proto.OutcomeWon},
			{proto.EndingDrawn, nil, proto.OutcomeDrawn},
			{proto.EndingEnded, nil, proto.OutcomeUndecided},
			{proto.EndingReopened, nil, proto.OutcomeUndecided},
		} {
			r := st.Duel("Ann", "Bob")
			r.Result.Winners = c.winners
			o := st.Outcome(r)
			o.Ending, want[o.ID] = c.ending, c.want
			d.KeepMatches(nil, o)
		}
		d.rank(st.Run("sprint", "Ann", 100)) // which only the history lists
		got := map[uuid.UUID]proto.Outcome{}
		for _, m := range d.profile("Ann", false).Matches {
			got[m.ID] = m.Outcome
		}
		st.Same(t, "outcomes", got, want)
	})
}

func TestAMatchIsAsVisibleAsItsRounds(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		const delayed = `{"spectator_delay":120}`
		first, last, private := st.Played(delayed, "Ann", "Bob"), st.Played(delayed, "Ann", "Bob"), st.Duel("Ann", "Cat")
		last.PlayedAt, private.Public = st.Ago(0), false
		fresh, unlisted := st.For(st.Outcome(first, last), "reader"), st.Outcome(private)
		d.KeepMatches([]room.Record{first, last, private}, fresh, unlisted)

		for viewer, visible := range map[string]bool{"": false, st.ID("Cat"): false, st.ID("Bob"): true} {
			_, err := d.Match(t.Context(), fresh.ID, viewer)
			st.Same(t, "seen by "+viewer, err == nil, visible)
			round, err := d.Round(t.Context(), first.Result.Round, viewer)
			st.Must(t, err)
			st.Same(t, "its first round tells "+viewer+" that it is over", round.Match == fresh.ID, visible)
		}
		d.Feed("reader", func(*store.Reading) { t.Error("a reader saw it before the spectators") })
		st.Same(t, "the private match, by its id", d.match(unlisted).Winners, []int{0})
		st.Same(t, "matches listed to others", len(d.profile("Ann", false).Matches), 0)
		st.Same(t, "matches listed to Ann", len(d.profile("Ann", true).Matches), 2)
	})
}

func TestPagesOfMatchesHoldEachOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var outcomes []store.Outcome
		for i := range store.HistoryPage + 5 {
			o := st.Rated("Ann", "Bob")
			o.PlayedAt = st.Ago(time.Duration(i) * time.Hour)
			outcomes = append(outcomes, o)
		}
		d.KeepMatches(nil, outcomes...)
		first := d.profile("Ann", false)
		before, err := strconv.ParseInt(first.MoreMatches, 10, 64)
		st.Must(t, err)
		second, err := d.Profile(t.Context(), store.ProfileQuery{ID: st.ID("Ann"), MatchesBefore: before})
		st.Must(t, err)
		st.Same(t, "matches", st.Each(append(first.Matches, second.Matches...), func(m proto.MatchEntry) uuid.UUID { return m.ID }),
			st.Each(outcomes, func(o store.Outcome) uuid.UUID { return o.ID }))
		st.Same(t, "more", second.MoreMatches, "")
	})
}

func TestAMatchShowsWhatItDidToEachRating(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		first, second := st.Rated("Ann", "Bob"), st.Rated("Cat", "Ann")
		first.PlayedAt = st.Ago(time.Hour)
		d.reward(nil, first, second)
		st.Same(t, "Ann's, in her first match", d.match(first).Score[0].Rating, &proto.RatingChange{After: 1501, Change: 1})
		st.Same(t, "Ann's, on her profile", st.Each(d.profile("Ann", false).Matches, func(m proto.MatchEntry) float64 { return m.Rating.After }),
			[]float64{1502, 1501})
	})
}
