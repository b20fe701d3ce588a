package room

import (
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room/internal/round"
)

// A draw is what one round needs from outside.
type draw struct {
	id     uuid.UUID
	origin round.Origin
}

// An Origin is a moment of a round: its seed, and what each game had been fed
// by a tick.
type Origin struct {
	Seed   engine.Seed
	Tick   int
	Tracks []replay.Track // by seat; what they hold after Tick is left out
}

// NeedsSeed reports whether the room has nothing to start its next round with.
// Call Seed if so, before each Tick.
func (r *Room) NeedsSeed() bool { return r.spare == nil }

// Seed gives the next round its id and its seed.
func (r *Room) Seed(id uuid.UUID, seed engine.Seed) { r.spare = &draw{id, round.Origin{Seed: seed}} }

// SeedFrom is Seed for a round that starts from an origin, and not from empty
// boards. Every seat's game must still be on there, under the room's settings. A
// change of settings discards it. The room keeps a reference to the tracks.
//
// The round's record verifies only if each seat that sent garbage plays in it.
func (r *Room) SeedFrom(id uuid.UUID, from Origin) error {
	origin := round.Origin(from)
	if err := origin.Check(&r.settings); err != nil {
		return err
	}
	r.spare = &draw{id, origin}
	return nil
}
