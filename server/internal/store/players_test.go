package store

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

func TestPrivateRoundsAreListedOnlyToTheirPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		public, private := duel("Bob", "Ann"), duel("Ann", "Cat")
		private.Public, private.PlayedAt = false, ago(time.Minute)
		d.keep(public, private)
		same(t, "the public history", d.profile("Ann", false).History, []proto.HistoryEntry{{
			Round: public.Result.Round, PlayedAt: public.PlayedAt, Mode: "match", Players: 2, Rival: "Bob", Public: true,
			HasReplay: true, Place: 2, Ticks: 600, Pieces: 20, Lines: 4, Score: 900, Attack: 3,
		}})
		same(t, "her own rivals", each(d.profile("Ann", true).History, func(h proto.HistoryEntry) string { return h.Rival }), []string{"Cat", "Bob"})
		same(t, "the private round, by its id", d.round(private).Result, private.Result)
	})
}

func TestOnlyItsOwnerHasAProfileBeforePlaying(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		same(t, "the profile", d.profile("Ann", true), &proto.Profile{ID: idOf("Ann"), Own: true, Bests: []proto.Ranked{}, History: []proto.HistoryEntry{}})
		_, err := d.Profile(t.Context(), idOf("Ann"), false, 0)
		wantError(t, err, "not found")
	})
}

func TestPagesOfHistoryHoldEachRoundOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var rounds []room.Record
		want, now := map[uuid.UUID]int{}, ago(0)
		for i := range 2*historyPage + 10 {
			r := duel("Ann", "Bob")
			r.PlayedAt = now.Add(-time.Duration(i/4) * time.Minute) // four rooms at once
			rounds, want[r.Result.Round] = append(rounds, r), 1
		}
		d.keep(rounds...)
		got, pages, newest := map[uuid.UUID]int{}, 0, now
		for more := "0"; more != "" && pages < 10; pages++ {
			before, _ := strconv.ParseInt(more, 10, 64)
			p, err := d.Profile(t.Context(), idOf("Ann"), true, before)
			must(t, err)
			for _, h := range p.History {
				if got[h.Round]++; h.PlayedAt.After(newest) {
					t.Errorf("%v follows %v", h.PlayedAt, newest)
				}
				newest = h.PlayedAt
			}
			more = p.More
		}
		same(t, "rounds", got, want)
		same(t, "pages", pages, 3)
	})
}

func TestDeletionLeavesNoTraceAndOthersKeepTheirRounds(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		before, after, solo := duel("Ann", "Bob"), duel("Ann", "Bob"), run("sprint", "Ann", 100)
		d.keep(before, solo, run("sprint", "Bob", 200))
		d.rate(won("Ann", "Bob"))
		must(t, d.DeletePlayer(t.Context(), idOf("Ann")))
		// These were still being played.
		d.keep(after, run("sprint", "Ann", 50))
		d.rate(won("Ann", "Bob"))

		for _, r := range []room.Record{before, after} {
			got, err := d.Replay(t.Context(), r.Result.Round, "")
			must(t, err)
			r.Result.Standings[0].Entrant = proto.Entrant{}
			same(t, "Bob's replay", got, &r.Replay)
		}
		_, err := d.Round(t.Context(), solo.Result.Round, "")
		wantError(t, err, "not found")
		_, err = d.Profile(t.Context(), idOf("Ann"), false, 0)
		wantError(t, err, "not found")
		same(t, "her own profile", d.profile("Ann", true), &proto.Profile{ID: idOf("Ann"), Own: true, Deleted: true, Bests: []proto.Ranked{}, History: []proto.HistoryEntry{}})
		same(t, "rows with her name", d.count("entries WHERE name = 'Ann'")+d.count("players WHERE name = 'Ann'"), 0)
		same(t, "replays without a round", d.count("replays WHERE round NOT IN (SELECT id FROM rounds)"), 0)
		same(t, "leaders", d.leaders("sprint"), []string{"Bob"})
		if bob := d.profile("Bob", false); bob.Totals.Rounds != 3 || bob.Rating.Matches != 2 {
			t.Errorf("Bob's profile is %+v", bob)
		}
	})
}
