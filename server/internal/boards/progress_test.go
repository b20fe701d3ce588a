package boards

import (
	"fmt"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// progress returns the values of each of a player's series.
func (d db) progress(name string) map[string][]int {
	d.T.Helper()
	p, err := d.Progress(d.T.Context(), st.ID(name))
	st.Must(d.T, err)
	values := map[string][]int{}
	for _, series := range p.Series {
		values[series.Board] = st.Each(series.Steps, func(s proto.Step) int { return s.Value })
	}
	return values
}

func TestProgressHasOnlyTheRunsThatStoodOnABoard(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		paused, delayed := st.Run("sprint", "Ann", 70), st.Run("sprint", "Ann", 60)
		paused.Paused = true
		delayed.PlayedAt, delayed.Settings.SpectatorDelay = st.Ago(0), 120
		d.play(st.Run("sprint", "Ann", 100), st.Run("sprint", "Ann", 110), st.Run("sprint", "Ann", 90), paused, delayed,
			st.Run("ultra", "Ann", 5), st.Run("ultra", "Ann", 8), st.Run("classic", "Ann", 9), st.Run("sprint", "Bob", 80))
		st.Same(t, "Ann's", d.progress("Ann"), map[string][]int{"sprint": {100, 90}, "ultra": {5, 8}})
		st.Same(t, "Bob's", d.progress("Bob"), map[string][]int{"sprint": {80}})
	})
}

func TestProgressGoesWithItsEntry(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		takenBack := st.Run("marathon", "Ann", 7)
		o := st.Outcome(takenBack)
		d.enter(takenBack, o)
		d.play(st.Run("sprint", "Ann", 100), st.Run("sprint", "Ann", 90), st.Run("ultra", "Ann", 5), st.Run("dig", "Ann", 50), st.Run("ultra", "Bob", 6))

		d.enter(st.TakenBack(takenBack), st.Reopened(o))
		st.Must(t, d.boards.Unrank(t.Context(), "sprint", st.ID("Ann")))
		st.Must(t, d.TrimBests(t.Context(), "ultra", st.Ago(0), 1))
		st.Same(t, "what is left", d.progress("Ann"), map[string][]int{"dig10": {50}})

		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		st.Same(t, "steps, which are Bob's", d.Count("best_steps"), 1)
		for _, name := range []string{"Ann", "nobody"} {
			_, err := d.Progress(t.Context(), st.ID(name))
			st.WantError(t, err, "not found")
		}
	})
}

func TestOnlyTheLatestStepsAreKept(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.Exec(fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO best_steps SELECT '%s', 'ultra', i, i FROM n`, store.MaxSteps, st.ID("Ann")))
		d.play(st.Run("ultra", "Ann", 500))
		steps := d.progress("Ann")["ultra"]
		st.Same(t, "count, first and last", []int{len(steps), steps[0], steps[len(steps)-1]}, []int{store.MaxSteps, 2, 500})
	})
}

func TestARatingsProgressStartsAfreshWithIt(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		duel := func(daysAgo int, winner, loser string) {
			o := st.Rated(winner, loser)
			o.PlayedAt = st.Ago(time.Duration(daysAgo) * st.Day)
			d.KeepMatches([]room.Record{}, st.For(o, "ratings"))
			d.Feed("ratings", rating.Book{}.Read)
		}
		duel(3, "Ann", "Bob")
		duel(2, "Bob", "Ann")
		steps := d.progress("Ann")["rating"]
		if len(steps) != 2 || steps[0] != 1650 || steps[1] >= steps[0] {
			t.Errorf("after a win and a loss: %v", steps)
		}
		st.Must(t, d.boards.Unrank(t.Context(), "rating", st.ID("Ann")))
		st.Same(t, "once unranked", d.progress("Ann"), map[string][]int{})
		duel(1, "Ann", "Cat")
		st.Same(t, "after a new first win", d.progress("Ann"), map[string][]int{"rating": {1650}})
	})
}
