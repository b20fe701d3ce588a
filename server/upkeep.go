package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/api"
	"github.com/rowfall/rowfall/server/internal/backups"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/route"
)

// upkeep is the backups, the retention and the runs that wait for a moderator.
type upkeep struct {
	*server
	*shared
	held    *api.HeldRuns
	backups *backups.Schedule // nil without a folder
}

func newUpkeep(s *server, common *shared) (*upkeep, error) {
	u := &upkeep{server: s, shared: common, held: &api.HeldRuns{Boards: boards.Boards{Store: s.store}, Did: common.did}}
	c := s.config
	if c.BackupDir == "" {
		return u, nil
	}
	u.backups = &backups.Schedule{
		Dir: c.BackupDir, Interval: c.BackupInterval, Keep: c.BackupKeep, Leads: common.leads,
		// It has connections of its own, so that no room waits to be saved.
		Write: func(ctx context.Context, file string) error { return Backup(ctx, c, file) },
		Store: s.store, Metrics: common.meters, Log: c.Logger,
	}
	return u, u.backups.Prepare()
}

func (u *upkeep) routes(add func(string, route.Who, route.Handler)) {
	var held *api.HeldRuns
	if u != nil { // the table can be listed without a server
		held = u.held
	}
	add("GET /api/v1/admin/held-runs", route.Moderators, route.JSON(http.StatusOK, held.List))
	add("POST /api/v1/admin/held-runs/{id}/accept", route.Moderators, route.NoContent(held.Accept))
	add("POST /api/v1/admin/held-runs/{id}/reject", route.Moderators, route.NoContent(held.Reject))
}

func (u *upkeep) run(ctx context.Context) {
	var working sync.WaitGroup
	if u.backups != nil {
		working.Go(func() { u.backups.Run(ctx) })
	}
	if u.config.ResultRetention > 0 {
		working.Go(func() { every(ctx, expireEvery, u.expireResults) })
	}
	working.Wait()
}

// expireResults leaves it to one node, so that two never wait for each other's players.
func (u *upkeep) expireResults(ctx context.Context) {
	if !u.leads() {
		return
	}
	if err := u.store.ExpireResults(ctx, time.Now().Add(-u.config.ResultRetention)); err != nil && ctx.Err() == nil {
		u.config.Logger.Warn("old results could not be deleted", "error", err)
	}
}
