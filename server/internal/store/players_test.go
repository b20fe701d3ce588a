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

func TestPrivateRoundsAreListedOnlyToTheirPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		public, private := st.Duel("Bob", "Ann"), st.Duel("Ann", "Cat")
		private.Public, private.PlayedAt = false, st.Ago(time.Minute)
		d.Keep(public, private)
		st.Same(t, "the public history", d.profile("Ann", false).History, []proto.HistoryEntry{{
			Round: public.Result.Round, PlayedAt: public.PlayedAt, Mode: "match", Players: 2, Rival: "Bob", Public: true,
			HasReplay: true, Place: 2, Ticks: 600, Pieces: 20, Lines: 4, Score: 900, Attack: 3,
		}})
		st.Same(t, "her own rivals", st.Each(d.profile("Ann", true).History, func(h proto.HistoryEntry) string { return h.Rival }), []string{"Cat", "Bob"})
		st.Same(t, "the private round, by its id", d.round(private).Result, private.Result)
	})
}

func TestOnlyItsOwnerHasAProfileBeforePlaying(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		st.Same(t, "the profile", d.profile("Ann", true), &proto.Profile{ID: st.ID("Ann"), Own: true, History: []proto.HistoryEntry{}, Matches: []proto.MatchEntry{}})
		_, err := d.Profile(t.Context(), store.ProfileQuery{ID: st.ID("Ann")})
		st.WantError(t, err, "not found")
	})
}

func TestPagesOfHistoryHoldEachRoundOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var rounds []room.Record
		want, now := map[uuid.UUID]int{}, st.Ago(0)
		for i := range 2*store.HistoryPage + 10 {
			r := st.Duel("Ann", "Bob")
			r.PlayedAt = now.Add(-time.Duration(i/4) * time.Minute) // four rooms at once
			rounds, want[r.Result.Round] = append(rounds, r), 1
		}
		d.Keep(rounds...)
		got, pages, newest := map[uuid.UUID]int{}, 0, now
		for more := "0"; more != "" && pages < 10; pages++ {
			before, _ := strconv.ParseInt(more, 10, 64)
			p, err := d.Profile(t.Context(), store.ProfileQuery{ID: st.ID("Ann"), Own: true, RoundsBefore: before})
			st.Must(t, err)
			for _, h := range p.History {
				if got[h.Round]++; h.PlayedAt.After(newest) {
					t.Errorf("%v follows %v", h.PlayedAt, newest)
				}
				newest = h.PlayedAt
			}
			more = p.More
		}
		st.Same(t, "rounds", got, want)
		st.Same(t, "pages", pages, 3)
	})
}

func TestDeletionLeavesNoTraceAndOthersKeepTheirRounds(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		before, after, solo := st.Duel("Ann", "Bob"), st.Duel("Ann", "Bob"), st.Run("sprint", "Ann", 100)
		matches := []store.Outcome{st.Rated("Ann", "Bob"), st.Rated("Ann", "Bob"), st.Outcome(solo)}
		d.reward([]room.Record{before, solo}, matches[0], matches[2])
		d.rank(st.Run("sprint", "Bob", 200))
		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		// These were still being played.
		d.reward([]room.Record{after}, matches[1])
		d.rank(st.Run("sprint", "Ann", 50))

		for _, o := range matches[:2] {
			st.Same(t, "Ann in Bob's match", d.match(o).Score[0], proto.Contender{Entrant: proto.Entrant{Wins: 1}, Won: true})
		}
		for _, r := range []room.Record{before, after} {
			got, err := d.Replay(t.Context(), r.Result.Round, "")
			st.Must(t, err)
			r.Result.Standings[0].Entrant = proto.Entrant{}
			st.Same(t, "Bob's replay", got, &r.Replay)
		}
		_, err := d.Round(t.Context(), solo.Result.Round, "")
		st.WantError(t, err, "not found")
		_, err = d.Match(t.Context(), matches[2].ID, "")
		st.WantError(t, err, "not found")
		_, err = d.Profile(t.Context(), store.ProfileQuery{ID: st.ID("Ann")})
		st.WantError(t, err, "not found")
		st.Same(t, "her own profile", d.profile("Ann", true), &proto.Profile{ID: st.ID("Ann"), Own: true, Deleted: true, History: []proto.HistoryEntry{}, Matches: []proto.MatchEntry{}})
		for _, table := range []string{"entries", "contenders", "players"} {
			st.Same(t, table+" with her name", d.Count(table+" WHERE name = 'Ann'"), 0)
		}
		for _, table := range []string{"entries", "contenders", "rating_changes", "bests"} {
			st.Same(t, table+" with her id", d.Count(table+" WHERE player = '"+st.ID("Ann")+"'"), 0)
		}
		st.Same(t, "her rated matches", d.rating("Ann").Matches, 0)
		st.Same(t, "replays without a round", d.Count("replays WHERE round NOT IN (SELECT id FROM rounds)"), 0)
		st.Same(t, "leaders", d.leaders("sprint"), []string{"Bob"})
		if bob := d.profile("Bob", false); bob.Totals.Rounds != 3 || len(bob.Matches) != 2 || d.rating("Bob").Matches != 2 {
			t.Errorf("Bob's profile is %+v", bob)
		}
	})
}

func TestADeletionByTheFirstReleaseReachesMatchesToo(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		o := st.Rated("Ann", "Bob")
		d.reward(nil, o)
		d.Exec("UPDATE players SET name = '', deleted = TRUE WHERE name = 'Ann'")
		st.Must(t, d.Expire(t.Context(), st.Ago(st.Day)))
		st.Same(t, "names", st.Each(d.match(o).Score, func(c proto.Contender) string { return c.Name }), []string{"", "Bob"})
		st.Same(t, "rating changes", d.Count("rating_changes"), 1)
	})
}

func TestOnlyThePlayerRenamesThePlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		as := func(name string, given bool) room.Record {
			r := st.Duel("Ann", "Bob")
			r.Result.Standings[0].Name, r.NamesGiven = name, given
			return r
		}
		seeded := as("Seed 7", true)
		outcome := st.Outcome(seeded)
		outcome.NamesGiven = true
		d.Keep(as("Ann", false))
		d.KeepMatches([]room.Record{seeded}, outcome)
		st.Same(t, "her name, and her seat's", []string{d.profile("Ann", false).Name, d.match(outcome).Score[0].Name}, []string{"Ann", "Seed 7"})
		d.Keep(as("Annie", false), as("Seed 1", true))
		st.Same(t, "her name then", d.profile("Ann", false).Name, "Annie")
	})
}
