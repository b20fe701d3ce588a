package server

import (
	"context"
	"time"

	"github.com/rowfall/rowfall/server/internal/boards"
)

const (
	expireEvery = time.Hour
	// catchUpEvery is how long a ban or a deletion on another node takes to hold here.
	catchUpEvery = 2 * time.Second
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
	before := time.Now().Add(-s.config.ReplayRetention)
	err := boards.Boards{Store: s.store}.Expire(ctx, before)
	if err == nil {
		err = s.store.Expire(ctx, before)
	}
	if err != nil && ctx.Err() == nil {
		s.config.Logger.Warn("old replays could not be deleted", "error", err)
	}
}

// catchUp leaves things as they are while the database is down, which the node logs.
func (s *server) catchUp(ctx context.Context) {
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
