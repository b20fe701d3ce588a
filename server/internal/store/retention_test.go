package store_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestOldResultsGoAndWhatRestsOnThemStays(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		old := func(r room.Record) room.Record {
			r.PlayedAt = st.Ago(40 * st.Day).Truncate(time.Hour)
			return r
		}
		var rounds []room.Record
		var outcomes []store.Outcome
		for range 120 { // several batches of each kind, within one millisecond
			r := old(st.Duel("Ann", "Bob"))
			r.Rated = true
			rounds, outcomes = append(rounds, r, old(st.Duel("Bob", "Ann"))), append(outcomes, st.Outcome(r))
		}
		d.reward(rounds, outcomes...)

		best, personal := old(st.Run("sprint", "Ann", 100)), old(st.Run("ultra", "Ann", 100))
		reported, beside, loose := old(st.Duel("Ann", "Bob")), old(st.Duel("Ann", "Bob")), old(st.Duel("Ann", "Bob"))
		early, recent := old(st.Duel("Ann", "Bob")), st.Duel("Ann", "Bob")
		kept := []room.Record{best, personal, reported, beside, loose, early, recent}
		d.reward(kept, st.Outcome(best), st.Outcome(personal), st.Outcome(reported, beside), st.Outcome(early, recent))
		st.Must(t, d.DeleteBest(t.Context(), "ultra", st.ID("Ann")))
		unread := old(st.Duel("Ann", "Bob"))
		d.KeepMatches([]room.Record{unread}, st.For(st.Outcome(unread), "slow"))
		for _, r := range []room.Record{reported, loose} {
			id := r.Result.Round.String()
			d.Exec("INSERT INTO reports (id, made_at, reporter, player, kind, comment, name, round, chat) VALUES ('" + id + "', 0, '', '', '', '', '', '" + id + "', '')")
		}
		lasting := func() []any {
			return []any{d.profile("Ann", true).Totals, d.profile("Bob", false).Totals, d.rating("Ann"), d.leaders("sprint")}
		}
		before := lasting()

		for range 2 {
			st.Must(t, d.ExpireResults(t.Context(), st.Ago(30*st.Day)))
		}
		st.Same(t, "totals, ratings and boards", lasting(), before)
		st.Same(t, "rows", st.Each([]string{"rounds", "entries", "replays", "matches", "contenders", "rating_changes", "rated_matches"}, d.Count),
			[]int{8, 14, 8, 5, 8, 0, 0})
		st.Must(t, d.Expire(t.Context(), st.Ago(30*st.Day)))
		for i, r := range append(kept, unread) {
			round, err := d.Round(t.Context(), r.Result.Round, "")
			st.Must(t, err)
			st.Same(t, "whether it has its replay", round.HasReplay, slices.Contains([]int{0, 2, 4, 6, 7}, i))
		}

		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		st.Same(t, "past totals, without Ann's", d.Count("past_totals"), 1)
	})
}

func TestPlayersAreDeletedWhileTheirResultsExpire(t *testing.T) {
	t.Parallel()
	d := db{st.Postgres(t)}
	for i := range 8 {
		names := []string{fmt.Sprint("Ann", i), fmt.Sprint("Bob", i)}
		var rounds []room.Record
		var outcomes []store.Outcome
		for range 5 {
			for _, r := range []room.Record{st.Duel(names[0], names[1]), st.Run("classic", names[0], 1), st.Run("classic", names[1], 1)} {
				rounds, outcomes = append(rounds, r), append(outcomes, st.Outcome(r))
			}
		}
		d.KeepMatches(rounds, outcomes...)

		done := make(chan error)
		go func() { done <- d.ExpireResults(t.Context(), time.Now()) }()
		for _, name := range names {
			go func() { done <- d.DeletePlayer(t.Context(), st.ID(name)) }()
		}
		st.Must(t, errors.Join(<-done, <-done, <-done))
		st.Same(t, "totals that are left", d.Count("past_totals"), 0)
	}
}

func TestBansAndInvitesGoOnceTheyHaveEnded(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for i, end := range []time.Time{{}, st.Ago(-st.Day), st.Ago(time.Minute)} {
			id := fmt.Sprintf("192.0.2.%d/32", i)
			st.Must(t, d.Ban(t.Context(), proto.Ban{Target: id, Until: end}))
			st.Must(t, d.AddInvite(t.Context(), proto.Invite{ID: id, ExpiresAt: end}, id, 10))
		}
		st.Must(t, d.Expire(t.Context(), st.Ago(30*st.Day)))
		st.Same(t, "bans and invites", [2]int{d.Count("bans"), d.Count("invites")}, [2]int{2, 1})
	})
}
