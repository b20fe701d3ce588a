package server

import (
	"context"

	"github.com/rowfall/rowfall/server/internal/route"
)

// upkeep is the backups, the retention and the runs that wait for a moderator.
type upkeep struct{}

func newUpkeep(*server, *shared) (*upkeep, error) { return &upkeep{}, nil }

func (*upkeep) routes(add func(string, route.Who, route.Handler)) {}

func (*upkeep) run(context.Context) {}
