package boards

import (
	"fmt"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// sprint returns a run of 100 pieces, from the first moment of this week.
func sprint(name string, ticks int) room.Record {
	r := st.Run("sprint", name, ticks)
	r.PlayedAt, r.Result.Standings[0].Pieces = weekOf(time.Now()), 100
	return r
}

func lastWeek(r room.Record) room.Record {
	r.PlayedAt = r.PlayedAt.Add(-time.Millisecond)
	return r
}

func describe(r proto.Ranked) string { return fmt.Sprint(r.Rank, ". ", r.Name, " ", r.Value) }

func (d db) wantBoards(board string, allTime, thisWeek []string) {
	d.T.Helper()
	top, err := d.boards.ThisWeek(d.T.Context(), board)
	st.Must(d.T, err)
	st.Same(d.T, "of all time", st.Each(d.top(board), describe), allTime)
	st.Same(d.T, "this week", st.Each(top.Entries, describe), thisWeek)
}

func (d db) held(player string) []string {
	d.T.Helper()
	runs, err := d.boards.Held(d.T.Context(), player)
	st.Must(d.T, err)
	return st.Each(runs, func(r proto.HeldRun) string { return fmt.Sprint(r.Name, " ", r.Value, " at ", r.PiecesPerSecond) })
}

func TestAWeekStartsOnMondayInUTC(t *testing.T) {
	monday := time.Date(2026, 12, 28, 0, 0, 0, 0, time.UTC)
	st.Same(t, "Monday's", weekOf(monday), monday)
	st.Same(t, "Sunday's", weekOf(monday.Add(week-1).In(time.FixedZone("east", 9*3600))), monday)
}

func TestAWeekHasItsOwnBests(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.play(lastWeek(sprint("Ann", 2000)), sprint("Ann", 3000), sprint("Ann", 3100), sprint("Bob", 2600), sprint("Bob", 2500), lastWeek(sprint("Cat", 4000)))
		d.wantBoards("sprint", []string{"1. Ann 2000", "2. Bob 2500", "3. Cat 4000"}, []string{"1. Bob 2500", "2. Ann 3000"})
		st.Must(t, d.boards.Expire(t.Context(), st.Ago(30*st.Day)))
		st.Same(t, "the weeks' entries that are kept", d.Count("week_bests"), 2)
		st.Must(t, d.boards.Unrank(t.Context(), "sprint", st.ID("Bob")))
		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Ann")))
		d.wantBoards("sprint", []string{"1. Cat 4000"}, nil)
	})
}

func TestAProgramIsMarkedAndNeverRanked(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		run, duel := sprint("Bot", 2000), st.Duel("Bot", "Ann")
		run.Result.Standings[0].Program, duel.Result.Standings[0].Program = true, true
		d.play(run, duel)
		d.wantBoards("sprint", nil, nil)
		bot, ann := d.profile("Bot"), d.profile("Ann")
		match, err := d.Match(t.Context(), bot.Matches[0].ID, "")
		st.Must(t, err)
		st.Same(t, "where it is marked", []bool{
			bot.Program, bot.History[0].Program, bot.Matches[0].Program, ann.History[0].RivalProgram, ann.Matches[0].RivalProgram, match.Score[0].Program,
		}, []bool{true, true, true, true, true, true})
		st.Same(t, "where Ann is", []bool{ann.Program, ann.History[0].Program, bot.Matches[0].RivalProgram, match.Score[1].Program}, make([]bool, 4))
	})
}

func TestABanTakesAPlayerOffEveryBoardWhileItLasts(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.play(sprint("Ann", 2000), sprint("Bob", 2500))
		d.Exec(fmt.Sprintf(`UPDATE players SET rating = CASE name WHEN 'Ann' THEN 1900 ELSE 1700 END,
			deviation = 60, volatility = 0.06, matches = 30, rated_at = %d`, time.Now().UnixMilli()))
		st.Must(t, d.Ban(t.Context(), proto.Ban{Target: st.ID("Ann")}))
		for _, endsAt := range []any{"NULL", st.Ago(-time.Hour).UnixMilli()} {
			d.Exec(fmt.Sprint("UPDATE bans SET ends_at = ", endsAt))
			d.wantBoards("sprint", []string{"1. Bob 2500"}, []string{"1. Bob 2500"})
			d.wantBoards("rating", []string{"1. Bob 1700"}, []string{"1. Bob 1700"})
			st.Same(t, "the profiles' ranks", st.Each(append(d.bests("Ann"), d.bests("Bob")...), describe), []string{"1. Bob 2500"})
		}
		d.Exec(fmt.Sprint("UPDATE bans SET ends_at = ", st.Ago(0).UnixMilli()))
		both := []string{"1. Ann 2000", "2. Bob 2500"}
		d.wantBoards("sprint", both, both)
		st.Same(t, "the profiles' ranks then", st.Each(append(d.bests("Ann"), d.bests("Bob")...), describe), both)
		d.Exec(fmt.Sprintf("UPDATE players SET rated_at = %d WHERE name = 'Bob'", weekOf(time.Now()).UnixMilli()-1))
		d.wantBoards("rating", []string{"1. Ann 1900", "2. Bob 1700"}, []string{"1. Ann 1900"})
	})
}

func TestWhichRunsAreTooFast(t *testing.T) {
	for _, c := range []struct {
		board           string
		pieces, seconds int
		want            bool
	}{
		{"sprint", 102, 17, false}, {"sprint", 103, 17, true}, {"sprint", 100, 0, true}, {"dig10", 20, 3, true}, {"dig18", 60, 10, false},
		{"dig100", 301, 60, true}, {"ultra", 600, 120, false}, {"ultra", 601, 120, true}, {"marathon", 49, 1, false}, {"marathon", 50, 1, true},
	} {
		st.Same(t, fmt.Sprint(c), tooFast(c.board, &proto.Standing{Pieces: c.pieces, Ticks: c.seconds * 60}), c.want)
	}
}

func TestARunThatIsTooFastWaitsForAModerator(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		record, cheat := sprint("Ann", 800), lastWeek(sprint("Bob", 100))
		d.play(sprint("Ann", 2000), sprint("Ann", 900), record, sprint("Ann", 850), cheat)
		d.wantBoards("sprint", []string{"1. Ann 2000"}, []string{"1. Ann 2000"})
		st.Same(t, "all that wait", d.held(""), []string{"Bob 100 at 60", "Ann 800 at 7.5"})
		st.Same(t, "Ann's", d.held(st.ID("Ann")), []string{"Ann 800 at 7.5"})
		st.Must(t, d.Expire(t.Context(), st.Ago(-st.Day)))
		round, err := d.Round(t.Context(), cheat.Result.Round, "")
		st.Must(t, err)
		st.Same(t, "held, and with a replay", round.Held && round.HasReplay, true)

		_, err = d.boards.Accept(t.Context(), record.Result.Round)
		st.Must(t, err)
		_, err = d.boards.Reject(t.Context(), cheat.Result.Round)
		st.Must(t, err)
		_, err = d.boards.Accept(t.Context(), cheat.Result.Round)
		st.WantError(t, err, "not found")
		d.wantBoards("sprint", []string{"1. Ann 800"}, []string{"1. Ann 800"})
		st.Same(t, "personal bests", d.Count("personal_bests"), 1)
		d.play(sprint("Ann", 850))
		st.Same(t, "what waits after a run that beats nothing", d.held(""), nil)
	})
}

func TestAHeldRunGoesWithItsRoundOrItsPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := sprint("Ann", 100)
		o := st.Outcome(r)
		d.enter(r, o)
		d.play(sprint("Bob", 100))
		st.Same(t, "held runs", d.Count("held_runs"), 2)
		d.enter(st.TakenBack(r), st.Reopened(o))
		st.Must(t, d.DeletePlayer(t.Context(), st.ID("Bob")))
		st.Same(t, "held runs then", d.Count("held_runs"), 0)
	})
}

func TestOnlySoManyRunsWait(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.Exec(fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO held_runs SELECT 0, 'ultra', 'p' || i, 1, 'r' || i, 0 FROM n`, maxHeld))
		d.play(sprint("Ann", 200), sprint("Bob", 100), sprint("Ann", 100))
		st.Same(t, "the last to wait", d.held(""), []string{"Ann 100 at 60"})
		d.wantBoards("sprint", nil, nil)
	})
}

func (d db) profile(name string) *proto.Profile {
	d.T.Helper()
	p, err := d.Profile(d.T.Context(), store.ProfileQuery{ID: st.ID(name)})
	st.Must(d.T, err)
	return p
}
