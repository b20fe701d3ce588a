package server

import (
	"context"
	"time"

	"github.com/rowfall/rowfall/server/internal/backups"
)

const (
	expireEvery = time.Hour
	// catchUpEvery is how long a ban, a revocation or a deletion on another node takes to hold here.
	catchUpEvery = 2 * time.Second
)

func (s *server) wireChores() error {
	c := &s.config
	repeat := func(interval time.Duration, chore func(context.Context)) {
		s.work = append(s.work, func(ctx context.Context) { every(ctx, interval, chore) })
	}
	repeat(expireEvery, s.expireReplays)
	if c.ResultRetention > 0 {
		repeat(expireEvery, s.expireResults)
	}
	if s.store.Shared() {
		repeat(catchUpEvery, s.catchUp)
	}
	if c.BackupDir == "" {
		return nil
	}
	schedule := &backups.Schedule{
		Dir: c.BackupDir, Interval: c.BackupInterval, Keep: c.BackupKeep, Leads: s.leads,
		// It has connections of its own, so that no room waits to be saved.
		Write: func(ctx context.Context, file string) error { return Backup(ctx, *c, file) },
		Store: s.store, Metrics: s.meters, Log: c.Logger,
	}
	s.work = append(s.work, schedule.Run)
	return schedule.Prepare()
}

// every runs a chore now and then at each interval, until ctx ends.
func every(ctx context.Context, interval time.Duration, chore func(context.Context)) {
	for ticker := time.Tick(interval); ctx.Err() == nil; {
		attempt, cancel := context.WithTimeout(ctx, interval)
		chore(attempt)
		cancel()
		select {
		case <-ticker:
		case <-ctx.Done():
		}
	}
}

func (s *server) expireReplays(ctx context.Context) {
	before := time.Now().Add(-s.config.ReplayRetention)
	err := s.boards().Expire(ctx, before)
	if err == nil {
		err = s.store.Expire(ctx, before)
	}
	if err != nil && ctx.Err() == nil {
		s.config.Logger.Warn("old replays could not be deleted", "error", err)
	}
}

// expireResults leaves it to one node, since the others would find nothing.
func (s *server) expireResults(ctx context.Context) {
	if !s.leads() {
		return
	}
	if err := s.store.ExpireResults(ctx, time.Now().Add(-s.config.ResultRetention)); err != nil && ctx.Err() == nil {
		s.config.Logger.Warn("old results could not be deleted", "error", err)
	}
}

// catchUp leaves things as they are while the database is down, which the node logs.
func (s *server) catchUp(ctx context.Context) {
	_ = s.accounts.CatchUp(ctx)
	_ = s.loadBans(ctx)
	_ = s.hub.FollowDeletions(ctx)
}

func (s *server) loadBans(ctx context.Context) error {
	changed, err := s.bans.Load(ctx, s.store)
	if changed {
		s.sockets.Enforce()
	}
	return err
}
