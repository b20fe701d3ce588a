package tournament

import (
	"maps"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// Wants is true of a tournament's match.
func (b *Book) Wants(o *room.Outcome) bool { return o.Fixture != proto.Fixture{} }

// Gather advances the brackets from stored matches.
func (b *Book) Gather(g *store.Gathering) {
	matches := map[string][]*proto.StoredMatch{}
	for _, m := range g.Matches {
		matches[m.Fixture.Tournament] = append(matches[m.Fixture.Tournament], m)
	}
	for _, id := range slices.Sorted(maps.Keys(matches)) { // so that all nodes lock them in one order
		g.EditTournament(id, b.taking(matches[id]))
	}
}

// catchUp takes the results that are stored, so that a request made just after one
// comes after it. Taking them again when they are gathered changes nothing.
func (b *Book) catchUp(d *store.Draft) error {
	var matches []*proto.StoredMatch
	for _, a := range d.Awaited() {
		if a.Due {
			matches = append(matches, d.Match(a.ID))
		}
	}
	if len(matches) == 0 {
		return nil
	}
	return b.taking(matches)(d)
}

// taking passes over a revision that spectators have yet to see, which is gathered when they have.
func (b *Book) taking(matches []*proto.StoredMatch) func(*store.Draft) error {
	return b.advancing(func(e *event.Event) {
		now := time.Now()
		for _, m := range matches {
			if m != nil && !m.PlayedAt.Add(time.Duration(m.Settings.SpectatorDelay)*time.Second).After(now) {
				e.Take(m, now)
			}
		}
	})
}
