// Package backups writes a backup in each interval, and deletes its old ones.
package backups

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	job        = "backup"
	checkEvery = time.Minute
	retryAfter = 10 * time.Minute
	// A backup's name is the prefix, its time in UTC, and its database's tag.
	prefix, timeLayout = "rowfall-", "20060102-150405"
	tagLength          = 8
)

// A Schedule is the backups of one database. Intervals are counted from a midnight
// in UTC, and the database knows which has had its backup, so neither a restart
// nor a change of node skips or repeats one.
type Schedule struct {
	Dir      string
	Interval time.Duration
	Keep     int
	// Write makes a backup in a new file.
	Write func(ctx context.Context, file string) error
	// Leads reports whether this is the node that makes them.
	Leads func() bool

	Store   *store.Store
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// Prepare makes the folder, and checks that it can be written.
func (s *Schedule) Prepare() error {
	err := os.MkdirAll(s.Dir, 0o700)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(s.Dir, ".rowfall-probe-"); err == nil {
			err = os.Remove(probe)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write backups to %s: %w", s.Dir, err)
	}
	return nil
}

// Run makes backups until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	s.Metrics.BackupInterval.Set(s.Interval.Seconds())
	for ctx.Err() == nil {
		pause := checkEvery
		if err := s.check(ctx); err != nil && ctx.Err() == nil {
			s.Metrics.BackupErrors.Inc()
			s.Log.Warn("the scheduled backup failed", "error", err)
			pause = min(retryAfter, s.Interval)
		}
		select {
		case <-time.After(time.Until(time.Now().Truncate(checkEvery).Add(pause))):
		case <-ctx.Done():
		}
	}
}

func (s *Schedule) check(ctx context.Context) error {
	last, err := s.Store.LastDone(ctx, job)
	if err != nil {
		return err
	}
	if !last.IsZero() {
		s.Metrics.LastBackup.Set(float64(last.Unix()))
	}
	now := time.Now()
	if s.covers(last, now) || !s.Leads() {
		return nil
	}
	tag, err := s.Store.Secret(ctx, "backup tag", uuid.NewString()[:tagLength])
	if err != nil {
		return err
	}
	return s.backUp(ctx, folder{s.Dir, tag}, now)
}

// covers reports whether a backup counts for the present interval. One from an
// interval to come does not, or a clock that was once wrong would stop them all.
func (s *Schedule) covers(made, now time.Time) bool {
	return made.Truncate(s.Interval).Equal(now.Truncate(s.Interval))
}

func (s *Schedule) backUp(ctx context.Context, f folder, now time.Time) error {
	older, err := f.list(now)
	if err != nil {
		return err
	}
	made := now
	if n := len(older); n > 0 && s.covers(older[n-1], now) {
		made, older = older[n-1], older[:n-1] // the server stopped before it could note that one
	} else if err := f.add(ctx, made, s.Write); err != nil {
		return err
	}
	s.Metrics.LastBackup.Set(float64(made.Unix()))
	s.Log.Info("made a backup", "file", f.path(made))
	err = s.Store.MarkDone(ctx, job, made)
	for _, old := range older[:max(len(older)+1-s.Keep, 0)] {
		err = errors.Join(err, os.Remove(f.path(old)))
	}
	return err
}

// A folder holds a database's backups, and perhaps anybody's other files.
type folder struct{ dir, tag string }

func (f folder) suffix() string { return "-" + f.tag + ".db" }

func (f folder) path(made time.Time) string {
	return filepath.Join(f.dir, prefix+made.UTC().Format(timeLayout)+f.suffix())
}

// list returns the times of the backups up to now, oldest first.
func (f folder) list(now time.Time) (times []time.Time, err error) {
	entries, err := os.ReadDir(f.dir)
	for _, e := range entries {
		made, err := time.Parse(timeLayout, strings.TrimSuffix(strings.TrimPrefix(e.Name(), prefix), f.suffix()))
		if err == nil && e.Type().IsRegular() && e.Name() == filepath.Base(f.path(made)) && !made.After(now) {
			times = append(times, made)
		}
	}
	return times, err
}

// add works in a folder of its own, so that what a crash leaves is known, and cleared the next time.
func (f folder) add(ctx context.Context, made time.Time, write func(context.Context, string) error) error {
	work := filepath.Join(f.dir, "."+prefix+f.tag)
	if err := errors.Join(os.RemoveAll(work), os.Mkdir(work, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // the backup stands either way
	partial := filepath.Join(work, store.FileName)
	if err := write(ctx, partial); err != nil {
		return err
	}
	return os.Rename(partial, f.path(made))
}
