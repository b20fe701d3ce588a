package server

import (
	"context"
	"time"
)

const (
	expireEvery = time.Hour
	// reloadBansEvery is how long a ban made on another node takes to hold here.
	reloadBansEvery = 2 * time.Second
)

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
	if err := s.store.Expire(ctx, time.Now().Add(-s.config.ReplayRetention)); err != nil && ctx.Err() == nil {
		s.log.Warn("old replays could not be deleted", "error", err)
	}
}

// reloadBans keeps the last list while the database is down, which the node logs.
func (s *server) reloadBans(ctx context.Context) { _ = s.loadBans(ctx) }
