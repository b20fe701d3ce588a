package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

var errNotHeld = proto.Refuse(proto.CodeNotFound, "run_not_held", "That round does not wait for a moderator. Another may have decided on it.")

// HeldRuns lets moderators judge the runs that were faster than people play.
type HeldRuns struct {
	Boards   boards.Boards
	Accounts *account.Book
	Journal  *Journal
}

// List answers with all that wait.
func (a *HeldRuns) List(r *route.Request) (proto.HeldRunList, error) {
	runs, err := a.Boards.Held(r.Context(), "")
	return proto.HeldRunList{Runs: runs}, err
}

// Accept puts the path's round on its board.
func (a *HeldRuns) Accept(r *route.Request) error { return a.decide(r, "accept_run", a.Boards.Accept) }

// Reject keeps it off for good.
func (a *HeldRuns) Reject(r *route.Request) error { return a.decide(r, "reject_run", a.Boards.Reject) }

func (a *HeldRuns) decide(r *route.Request, action string, release func(context.Context, uuid.UUID) (store.Best, error)) error {
	held, err := a.Boards.Held(r.Context(), "")
	if i := slices.IndexFunc(held, func(run proto.HeldRun) bool { return run.Round == r.PathID() }); i >= 0 {
		err = outranks(r, a.Accounts, held[i].ID)
	}
	if err != nil {
		return err
	}
	run, err := release(r.Context(), r.PathID())
	if err == nil {
		a.Journal.did(r, action, run.Player, run.Board)
	}
	return missing(err, errNotHeld)
}
