package api

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	maxDeeds = 10_000
	deedPage = 100
)

// A Journal keeps who did what to whom, for the admin page and in the server's log.
type Journal struct {
	Store *store.Store
	Log   *slog.Logger
}

// did enters something that a moderator or the operator has done.
func (j *Journal) did(r *route.Request, action, target, detail string) {
	j.didUntil(r, action, target, detail, time.Time{})
}

func (j *Journal) didUntil(r *route.Request, action, target, detail string, until time.Time) {
	d := proto.Deed{ID: uuid.Must(uuid.NewV7()).String(), DoneAt: time.Now(), Action: action, Detail: detail, Until: until}
	d.Target.ID = target
	by := "operator"
	if r.Caller.Moderator {
		d.Actor.ID, by = r.Caller.ID, r.Caller.ID
	}
	fields := []any{"action", action, "target", target, "detail", detail, "by", by, "from", r.Caller.From}
	if !until.IsZero() {
		fields = append(fields, "until", until)
	}
	j.Log.Info("moderation", fields...)

	// It is done, so hanging up must not keep it out of the log.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), route.StoreTimeout)
	defer cancel()
	if err := cmp.Or(j.Store.AddDeed(ctx, d, maxDeeds), j.Store.NoteSeated(ctx, target)); err != nil {
		j.Log.Warn("that is missing from the admin page's log", "action", action, "error", err)
	}
}

// Read answers with a page of the log.
func (j *Journal) Read(r *route.Request) (page proto.DeedList, err error) {
	before := r.URL.Query().Get("before")
	if before != "" && uuid.Validate(before) != nil {
		return page, badCursor("before", "more")
	}
	page.Deeds, err = j.Store.Deeds(r.Context(), before, deedPage+1)
	if len(page.Deeds) > deedPage {
		page.Deeds, page.More = page.Deeds[:deedPage], page.Deeds[deedPage-1].ID
	}
	return page, err
}
