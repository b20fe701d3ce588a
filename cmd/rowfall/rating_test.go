package main

import (
	"database/sql"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

// A ratedDuel is a quick match on a server that is about to be killed.
type ratedDuel struct {
	*harness.Process
	db       *sql.DB
	ann, bob *harness.Player
}

func (d *ratedDuel) exec(statement string) {
	d.T.Helper()
	_, err := d.db.Exec(statement)
	harness.Check(d.T, err)
}

func (d *ratedDuel) count(from string) (n int) {
	d.T.Helper()
	harness.Check(d.T, d.db.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// leaveInto has Bob leave, and stops the transaction that writes the table between
// the two players' rows. It returns once the server has counted that.
func (d *ratedDuel) leaveInto(table, metric string) {
	d.T.Helper()
	d.exec("CREATE UNIQUE INDEX jam ON " + table + " (match_id)")
	d.bob.Send(&proto.Leave{})
	harness.Eventually(d.T, "the write has failed", func() bool { return d.Metric(metric) > 0 })
}

func leaveAndWait(wait time.Duration) func(*ratedDuel) {
	return func(d *ratedDuel) {
		d.bob.Send(&proto.Leave{})
		time.Sleep(wait) // the kill may fall anywhere
	}
}

func TestARatingChangesOnceWhereverTheServerIsKilled(t *testing.T) {
	t.Parallel()
	databases := map[string]func(*testing.T) (flag, driver, source string){
		"sqlite": func(t *testing.T) (_, _, _ string) {
			dir := t.TempDir()
			return "--data-dir=" + dir, "sqlite", filepath.Join(dir, "rowfall.db") + "?_pragma=busy_timeout(60000)"
		},
		"postgres": func(t *testing.T) (_, _, _ string) {
			url := pgtest.Database(t)
			return "--database-url=" + url, "pgx", url
		},
	}
	for moment, c := range map[string]struct {
		reach func(*ratedDuel)
		// Whether the match, and then the rating, are certain to be stored by then, or not to be.
		stored []bool
	}{
		"in play":            {func(*ratedDuel) {}, []bool{false, false}},
		"storing the match":  {func(d *ratedDuel) { d.leaveInto("contenders", "rowfall_save_errors_total") }, []bool{false, false}},
		"storing the rating": {func(d *ratedDuel) { d.leaveInto("rating_changes", "rowfall_outcome_read_errors_total") }, []bool{true, false}},
		"once it is rated": {func(d *ratedDuel) {
			d.bob.Send(&proto.Leave{})
			harness.Eventually(d.T, "it is rated", func() bool { return d.count("rating_changes") > 0 })
		}, []bool{true, true}},
		"1 ms after the end": {leaveAndWait(time.Millisecond), nil},
		"5 ms after the end": {leaveAndWait(5 * time.Millisecond), nil},
	} {
		for name, database := range databases {
			t.Run(moment+"/"+name, func(t *testing.T) {
				t.Parallel()
				flag, driver, source := database(t)
				d := &ratedDuel{Process: harness.StartProcess(t, flag)}
				d.db, _ = sql.Open(driver, source)
				defer func() { harness.Check(t, d.db.Close()) }()
				ann, bob := d.Search(proto.Join{Name: "Ann"}), d.Search(proto.Join{Name: "Bob"})
				d.ann, d.bob = d.TakeSeat(ann), d.TakeSeat(bob)
				harness.Eventually(t, "the match is saved as begun", func() bool { return d.count("rooms WHERE listing NOT LIKE '%lobby%'") == 1 })

				c.reach(d)
				d.Stop(syscall.SIGKILL)
				for i, want := range c.stored {
					if table := []string{"matches", "rating_changes"}[i]; (d.count(table) > 0) != want {
						t.Fatalf("at the kill, %s has %d rows", table, d.count(table))
					}
				}
				d.exec("DROP INDEX IF EXISTS jam")
				d.Process = d.Restart()
				d.AwaitMetric("rowfall_rooms", 1)
				d.ann = d.TakeSeat(ann)
				d.TakeSeat(bob).Send(&proto.Leave{}) // again, in case that was lost
				id := d.ann.Until("the match is decided", func(v harness.View) bool { return v.Room.Decided }).Room.Match

				for i := range 2 {
					if i > 0 {
						d.Stop(syscall.SIGKILL)
						d.Process = d.Restart()
					}
					harness.Eventually(t, "the match is stored and read", func() bool { return d.count("matches") > 0 && d.count("unread") == 0 })
					match := harness.Fetch[proto.StoredMatch](d.Site, "/api/v1/matches/"+id.String())
					for _, p := range match.Score {
						profile := d.Profile(p.ID)
						r := profile.Rating
						if r == nil || r.Matches != 1 || len(profile.Matches) != 1 || p.Won != (p.ID == ann.ID) || p.Won != (r.Change > 0) ||
							*p.Rating != (proto.RatingChange{After: r.Rating, Change: r.Change}) {
							t.Fatalf("%s has %+v after %+v", p.Name, r, match)
						}
					}
					if changes := d.count("rating_changes"); changes != 2 || match.Revision != 1 {
						t.Errorf("there are %d changes, after revision %d", changes, match.Revision)
					}
				}
			})
		}
	}
}
