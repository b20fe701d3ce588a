package api

import (
	"context"
	"net/http"
	"time"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/site"
	"github.com/rowfall/rowfall/server/internal/tournament"
)

// titleTimeout is how long a page waits for its title, which it can do without.
const titleTimeout = 300 * time.Millisecond

// Pages serves the browser client, with a title on the links that people pass on.
type Pages struct {
	Site        *site.Site
	Hub         *hub.Hub
	Tournaments *tournament.Book
	Limits      *limit.Table
}

// Serve serves any of them.
func (a *Pages) Serve(w http.ResponseWriter, r *route.Request) error {
	a.Site.ServePage(w, r.Request, a.title(r))
	return nil
}

func (a *Pages) title(r *route.Request) string {
	id, room := tournament.ReadID(r.PathValue("tournament")), hub.RoomName{Code: r.PathValue("code"), WatchKey: r.PathValue("key")}
	if room.ForStrangers() || r.Caller.Outsider != nil && room.WatchKey == "" {
		return ""
	}
	if id == "" && room == (hub.RoomName{}) || a.Limits.Spend(r.Caller.From, limit.Peek) != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(r.Context(), titleTimeout)
	defer cancel()
	if id != "" {
		if t, _ := a.Tournaments.Get(ctx, id, pollAge); t != nil {
			return t.Terms.Name
		}
		return ""
	}
	switch l, err := a.Hub.Listing(ctx, room); {
	case err != nil:
		return ""
	case l.Title != "":
		return l.Title
	case l.Host == "" || l.Password:
		return "A room"
	default:
		return l.Host + "’s room"
	}
}
