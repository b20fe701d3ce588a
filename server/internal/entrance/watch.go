package entrance

import (
	"cmp"
	"context"

	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/crowd"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
)

// crowded reports whether a watcher of another node's room is to join the crowd here.
func (l *Locator) crowded(r *route.Request, owner string) bool {
	at := roomOf(r)
	if at.WatchKey == "" || cluster.WasPassedOn(r.Request) || !l.Node.TakesDelegates(owner) {
		return false
	}
	if l.Crowds.Watching(at.WatchKey) >= crowd.Front {
		return true
	}
	ctx, cancel := context.WithTimeout(r.Context(), route.StoreTimeout)
	defer cancel()
	listing, _ := l.Store.Listing(ctx, at.Stored()) // then the owner takes one more
	return listing.Spectators >= crowd.Front
}

// Subscribe opens a crowd's delegate to its room, on whichever node has that.
func (l *Locator) Subscribe(ctx context.Context, key string, to hub.Outlet) (crowd.Delegate, error) {
	at := hub.RoomName{WatchKey: key}
	if !l.elsewhere(at) {
		delegate, err := l.Hub.Subscribe(key, to)
		return delegate, l.goneMeanwhile(err)
	}
	owner, err := l.Node.Owner(ctx, at)
	if err != nil {
		return nil, err
	}
	return l.Node.Subscribe(ctx, owner, key, to)
}

// joinCrowd is for a watch key that is known to be right.
func (s *Sockets) joinCrowd(v *hub.Visitor) (participant, error) {
	guessedTooOften := s.Capacity.Limits.Judge(v.Who.From, func() (wrong bool) { return false })
	if err := cmp.Or(v.Barred, guessedTooOften); err != nil {
		return nil, err
	}
	return s.Locator.Crowds.Join(v)
}
