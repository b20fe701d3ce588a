package backups

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/rowfall/rowfall/server/internal/metrics"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// A node's backups are empty files. The fake clock starts at midnight on 2000-01-01.
type node struct {
	Schedule
	t       *testing.T
	written atomic.Int32
	failing atomic.Bool
}

func newNode(d st.DB, leads bool) *node {
	_, err := d.Secret(d.T.Context(), "backup tag", "tag")
	st.Must(d.T, err)
	n := &node{t: d.T}
	n.Schedule = Schedule{
		Dir: d.T.TempDir(), Interval: time.Hour, Keep: 2, Leads: func() bool { return leads },
		Store: d.Store, Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler),
		Write: func(_ context.Context, file string) error {
			if n.failing.Load() {
				return errors.New("the disk is full")
			}
			n.written.Add(1)
			return os.WriteFile(file, nil, 0o600)
		},
	}
	return n
}

func (n *node) runFor(d time.Duration) {
	ctx, cancel := context.WithTimeout(n.t.Context(), d-time.Second)
	defer cancel()
	n.Run(ctx)
	time.Sleep(time.Second)
}

func (n *node) files() []string {
	entries, err := os.ReadDir(n.Dir)
	st.Must(n.t, err)
	return st.Each(entries, os.DirEntry.Name)
}

func at(clock string) string { return "rowfall-20000101-" + clock + "00-tag.db" }

func TestARestartNeitherSkipsNorRepeatsABackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := st.SQLite(t)
		n := newNode(d, true)
		n.runFor(20 * time.Minute)
		n.runFor(20 * time.Minute)
		d.Exec("DELETE FROM jobs") // as if it had been killed before it noted the backup
		n.runFor(10 * time.Minute)
		st.Same(t, "in the first hour", n.files(), []string{at("0000")})
		time.Sleep(40 * time.Minute)
		n.runFor(time.Hour)
		st.Same(t, "after being down at one o'clock", n.files(), []string{at("0130"), at("0200")})
		st.Same(t, "backups written", n.written.Load(), 3)
	})
}

func TestOneNodeBacksUpAndAllKnowOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := st.SQLite(t), time.Now()
		leader, follower, heir := newNode(d, true), newNode(d, false), newNode(d, true)
		var both sync.WaitGroup
		both.Go(func() { follower.runFor(30 * time.Minute) })
		leader.runFor(30 * time.Minute)
		both.Wait()
		heir.runFor(time.Hour)
		st.Same(t, "the files", [][]string{leader.files(), follower.files(), heir.files()}, [][]string{{at("0000")}, nil, {at("0100")}})
		st.Same(t, "the follower's metric", testutil.ToFloat64(follower.Metrics.LastBackup), float64(start.Unix()))
	})
}

func TestOnlyItsOwnOldFilesAreDeletedAndOnlyForANewOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(st.SQLite(t), true)
		others := []string{"19990101-000000", "monday.db", "rowfall-19990101-000000-other.db", "rowfall-19990101-000000-tag.db.gz", "rowfall.db"}
		for _, name := range others {
			st.Must(t, os.WriteFile(filepath.Join(n.Dir, name), nil, 0o600))
		}
		others = append(others, "rowfall-19990102-000000-tag.db")
		st.Must(t, os.Mkdir(filepath.Join(n.Dir, others[len(others)-1]), 0o700))
		with := func(own ...string) []string { return slices.Sorted(slices.Values(append(own, others...))) }

		n.runFor(3 * time.Hour)
		n.failing.Store(true)
		n.runFor(30 * time.Minute)
		st.Same(t, "while it fails", n.files(), with(at("0100"), at("0200")))
		st.Same(t, "failures", testutil.ToFloat64(n.Metrics.BackupErrors), 3)
		n.failing.Store(false)
		n.runFor(time.Minute)
		st.Same(t, "afterwards", n.files(), with(at("0200"), at("0330")))
	})
}
