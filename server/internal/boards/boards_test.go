package boards

import (
	"fmt"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

type db struct {
	st.DB
	boards Boards
}

func onBoth(t *testing.T, test func(*testing.T, db)) {
	st.OnBoth(t, func(t *testing.T, d st.DB) { test(t, db{d, Boards{d.Store}}) })
}

// enter stores a revision of a match, and has the boards read it if they want to.
func (d db) enter(r room.Record, o store.Outcome) {
	d.T.Helper()
	if d.boards.Wants(&o.Outcome) {
		o = st.For(o, "boards")
	}
	d.KeepMatches([]room.Record{r}, o)
	d.Feed("boards", d.boards.Read)
}

func (d db) play(runs ...room.Record) {
	d.T.Helper()
	for _, r := range runs {
		d.enter(r, st.Outcome(r))
	}
}

func (d db) top(board string) []proto.Ranked {
	d.T.Helper()
	ranks, err := d.boards.Top(d.T.Context(), board)
	st.Must(d.T, err)
	return ranks
}

func (d db) leaders(board string) []string {
	d.T.Helper()
	return st.Each(d.top(board), func(r proto.Ranked) string { return r.Name })
}

func (d db) bests(name string) []proto.Ranked {
	d.T.Helper()
	ranks, err := d.boards.Of(d.T.Context(), st.ID(name))
	st.Must(d.T, err)
	return ranks
}

func TestABoardHoldsEachPlayersBest(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		best, tie := st.Run("sprint", "Ann", 2000), st.Run("sprint", "Cat", 2000)
		tie.PlayedAt = st.Ago(time.Minute)
		d.play(st.Run("sprint", "Ann", 3000), tie, best, st.Run("sprint", "Ann", 2500), st.Run("sprint", "Ann", 2000), st.Run("sprint", "Bob", 1900))
		d.play(st.Run("ultra", "Ann", 500), st.Run("ultra", "Bob", 400), st.Run("marathon", "Bob", 7))

		st.Same(t, "sprint", d.leaders("sprint"), []string{"Bob", "Ann", "Cat"})
		st.Same(t, "ultra", d.leaders("ultra"), []string{"Ann", "Bob"})
		st.Same(t, "marathon", d.leaders("marathon"), []string{"Bob"})
		entry := proto.Ranked{Board: "sprint", Rank: 2, ID: st.ID("Ann"), Name: "Ann", Value: 2000, Round: best.Result.Round, PlayedAt: best.PlayedAt}
		st.Same(t, "Ann's entry", d.top("sprint")[1], entry)
		st.Same(t, "Ann's best", d.bests("Ann")[0], entry)
		st.Same(t, "Cat's rank", d.bests("Cat")[0].Rank, 3)

		st.Must(t, d.boards.Unrank(t.Context(), "sprint", st.ID("Bob")))
		st.Same(t, "sprint without Bob", d.leaders("sprint"), []string{"Ann", "Cat"})
		st.WantError(t, d.boards.Unrank(t.Context(), "sprint", st.ID("Bob")), "not found")
		st.WantError(t, d.boards.Unrank(t.Context(), "sprint\x00", st.ID("Ann")), "not found")
		_, err := d.boards.Top(t.Context(), "classic")
		st.WantError(t, err, "not found")
	})
}

func TestOnlyUnpausedRunsByTheStandardRulesAreRanked(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for name, change := range map[string]func(*room.Record){
			"fair":         func(*room.Record) {},
			"paused":       func(r *room.Record) { r.Paused = true },
			"void":         func(r *room.Record) { r.Result.Void = true },
			"shorter":      func(r *room.Record) { r.Settings.GoalLines = 10 },
			"other preset": func(r *room.Record) { r.Settings = st.Played(`{"mode":"sprint","preset":"casual"}`).Settings },
			"topped out":   func(r *room.Record) { r.Result.Standings[0].End = engine.BlockOut },
			"left":         func(r *room.Record) { r.Result.Standings[0].End = engine.Forfeited },
			"no replay":    func(r *room.Record) { r.Tracks[0] = make(replay.Track, replay.MaxSize) },
			"deleted":      func(*room.Record) { st.Must(t, d.DeletePlayer(t.Context(), st.ID("deleted"))) },
		} {
			r := st.Run("sprint", name, 100)
			change(&r)
			d.play(r)
		}
		d.play(st.Run("classic", "classic", 100), st.Duel("Ann", "Bob"))
		st.Same(t, "leaders", d.leaders("sprint"), []string{"fair"})
		st.Same(t, "bests", d.Count("bests"), 1)
	})
}

func TestARunThatIsTakenBackLeavesItsBoard(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := st.Run("sprint", "Ann", 100)
		o := st.Outcome(r)
		d.enter(r, o)
		st.Same(t, "leaders", d.leaders("sprint"), []string{"Ann"})
		d.enter(st.TakenBack(r), st.Reopened(o))
		st.Same(t, "leaders then", d.leaders("sprint"), nil)
	})
}

func TestOldEntriesFarDownABoardExpire(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.Exec(fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO bests SELECT 'ultra', 'p' || i, 100 + i, 'r' || i, 0 FROM n`, keptRanks))
		old, recent := st.Run("ultra", "Ann", 50), st.Run("ultra", "Bob", 40)
		old.PlayedAt = st.Ago(31 * st.Day)
		d.play(old, recent)
		st.Must(t, d.boards.Expire(t.Context(), st.Ago(30*st.Day)))
		st.Same(t, "bests", d.Count("bests"), keptRanks+1)
		st.Same(t, "Bob's rank", d.bests("Bob")[0].Rank, keptRanks+1)
		st.Same(t, "Ann's bests", d.bests("Ann"), []proto.Ranked{})
	})
}

func TestEachCourseHasAPersonalBestRankedOrNot(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		under := func(settings string, r room.Record) room.Record {
			r.Settings = st.Played(settings).Settings
			return r
		}
		paused, takenBack := st.Run("sprint", "Ann", 90), st.Run("ultra", "Ann", 70)
		paused.Paused = true
		d.play(st.Run("sprint", "Ann", 100), paused, st.Run("sprint", "Ann", 95), st.Run("classic", "Ann", 7),
			under(`{"mode":"marathon","preset":"casual","goal_lines":0}`, st.Run("marathon", "Ann", 8)),
			under(`{"mode":"sprint","goal_lines":1}`, st.Run("sprint", "Ann", 1)))
		o := st.Outcome(takenBack)
		d.enter(takenBack, o)
		d.enter(st.TakenBack(takenBack), st.Reopened(o))

		personal := func() []string {
			bests, err := d.boards.Personal(t.Context(), st.ID("Ann"))
			st.Must(t, err)
			return st.Each(bests, func(b proto.PersonalBest) string { return fmt.Sprint(b.Course, ": ", b.Value) })
		}
		st.Same(t, "her bests", personal(), []string{"classic classic: 7", "marathon casual endless: 8", "sprint versus: 90"})
		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		st.Same(t, "her bests once deleted", personal(), nil)
	})
}

func TestEachLengthOfDigHasItsBoardAndItsPersonalBest(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		dig := func(rows int, name string, ticks int) room.Record {
			r := st.Run("dig", name, ticks)
			r.Settings.GoalGarbage = rows
			return r
		}
		buried, narrow := dig(10, "Cat", 5), dig(10, "Dan", 5)
		buried.Result.Standings[0].End, narrow.Settings.Width = engine.BlockOut, 4
		d.play(dig(10, "Ann", 300), dig(10, "Bob", 200), dig(18, "Ann", 500), dig(100, "Bob", 900), dig(7, "Ann", 50), buried, narrow)
		for board, want := range map[string][]string{"dig10": {"Bob", "Ann"}, "dig18": {"Ann"}, "dig100": {"Bob"}} {
			st.Same(t, board, d.leaders(board), want)
		}
		st.Same(t, "entries", d.Count("bests"), 4)
		bests, err := d.boards.Personal(t.Context(), st.ID("Ann"))
		st.Must(t, err)
		st.Same(t, "Ann's courses", st.Each(bests, func(b proto.PersonalBest) string { return b.Course }), []string{"dig10 versus", "dig18 versus", "dig7 versus"})

		st.Must(t, d.boards.Unrank(t.Context(), "dig10", st.ID("Bob")))
		st.Same(t, "dig10 without Bob", d.leaders("dig10"), []string{"Ann"})
	})
}
