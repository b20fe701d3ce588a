package store

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/rating"
)

func TestABoardHoldsEachPlayersBest(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		best, tie := run("sprint", "Ann", 2000), run("sprint", "Cat", 2000)
		tie.PlayedAt = ago(time.Minute)
		d.keep(run("sprint", "Ann", 3000), tie, best, run("sprint", "Ann", 2500), run("sprint", "Bob", 1900))
		d.keep(run("ultra", "Ann", 500), run("ultra", "Bob", 400), run("marathon", "Bob", 7))

		same(t, "sprint", d.leaders("sprint"), []string{"Bob", "Ann", "Cat"})
		same(t, "ultra", d.leaders("ultra"), []string{"Ann", "Bob"})
		same(t, "marathon", d.leaders("marathon"), []string{"Bob"})
		entry := proto.Ranked{Board: "sprint", Rank: 2, ID: idOf("Ann"), Name: "Ann", Value: 2000, Round: best.Result.Round, PlayedAt: best.PlayedAt}
		same(t, "Ann's entry", d.board("sprint")[1], entry)
		same(t, "Ann's best", d.profile("Ann", false).Bests[0], entry)
		same(t, "Cat's rank", d.profile("Cat", false).Bests[0].Rank, 3)

		must(t, d.Unrank(t.Context(), "sprint", idOf("Bob")))
		same(t, "sprint without Bob", d.leaders("sprint"), []string{"Ann", "Cat"})
		wantError(t, d.Unrank(t.Context(), "sprint", idOf("Bob")), "not found")
		_, err := d.Leaderboard(t.Context(), "classic")
		wantError(t, err, "not found")
	})
}

func TestOnlyUnpausedRunsByTheStandardRulesAreRanked(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for name, change := range map[string]func(*room.Record){
			"fair":         func(*room.Record) {},
			"paused":       func(r *room.Record) { r.Paused = true },
			"void":         func(r *room.Record) { r.Result.Void = true },
			"shorter":      func(r *room.Record) { r.Settings.GoalLines = 10 },
			"other preset": func(r *room.Record) { r.Settings = played(`{"mode":"sprint","preset":"casual"}`).Settings },
			"topped out":   func(r *room.Record) { r.Result.Standings[0].End = engine.BlockOut },
			"left":         func(r *room.Record) { r.Result.Standings[0].End = engine.Forfeited },
		} {
			r := run("sprint", name, 100)
			change(&r)
			d.keep(r)
		}
		d.keep(run("classic", "classic", 100), duel("Ann", "Bob"))
		same(t, "leaders", d.leaders("sprint"), []string{"fair"})
		same(t, "bests", d.count("bests"), 1)
	})
}

func TestOldEntriesFarDownABoardExpire(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.exec(fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO bests SELECT 'ultra', 'p' || i, 100 + i, 'r' || i, 0 FROM n`, keptRanks))
		old, recent := run("ultra", "Ann", 50), run("ultra", "Bob", 40)
		old.PlayedAt = ago(31 * day)
		d.keep(old, recent)
		must(t, d.Expire(t.Context(), ago(30*day)))
		same(t, "bests", d.count("bests"), keptRanks+1)
		same(t, "Bob's rank", d.profile("Bob", false).Bests[0].Rank, keptRanks+1)
		same(t, "Ann has a replay", d.round(old).HasReplay, false)
	})
}

func (d db) rating(name string) rating.Rating {
	d.t.Helper()
	r, err := d.Rating(d.t.Context(), idOf(name))
	must(d.t, err)
	return r
}

func TestAMatchIsRatedOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		same(t, "a newcomer", d.rating("Ann"), rating.New())
		v := won("Ann", "Bob")
		d.rate(v, v)
		d.rate(v)
		ann, bob := rating.Match(rating.New(), rating.New())
		same(t, "ratings", []rating.Rating{d.rating("Ann"), d.rating("Bob")}, []rating.Rating{ann, bob})
		same(t, "Bob's profile", d.profile("Bob", false).Rating,
			&proto.Rating{Rating: bob.Value, Deviation: bob.Deviation, Matches: 1, Change: bob.Value - 1500})
	})
}

func TestMatchesThatEndTogetherAllCount(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		const matches = 12
		var nodes sync.WaitGroup
		for i := range matches {
			nodes.Go(func() {
				save := fleeting()
				save.Verdicts = []Verdict{won("Ann", fmt.Sprint(i))}
				if _, err := d.Save(t.Context(), fmt.Sprint(i), []Save{save}); err != nil {
					t.Error(err)
				}
			})
		}
		nodes.Wait()
		same(t, "Ann's matches", d.rating("Ann").Matches, matches)
	})
}

func TestTheRatingBoardHoldsSettledRatingsOnly(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var verdicts []Verdict
		for range 20 {
			verdicts = append(verdicts, won("Bob", "Ann"), won("Ann", "Bob"))
		}
		d.rate(append(verdicts, won("Cat", "Dan"))...)
		same(t, "leaders", d.leaders("rating"), []string{"Ann", "Bob"})

		d.exec(fmt.Sprintf("UPDATE players SET deviation = 105, rated_at = %d WHERE name = 'Ann'", ago(20*day).UnixMilli()))
		same(t, "Ann is settled after a long break", d.profile("Ann", false).Rating.Settled, false)
		same(t, "leaders then", d.leaders("rating"), []string{"Bob"})

		must(t, d.Unrank(t.Context(), "rating", idOf("Bob")))
		same(t, "Bob's rating", d.rating("Bob"), rating.New())
	})
}
