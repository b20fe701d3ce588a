package challenge

import (
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	openFor = time.Minute
	// seatingFor outlasts the request that accepts a challenge and opens its room.
	seatingFor = 10 * time.Second
	// toldFor is how long its players are told how one has ended.
	toldFor = 20 * time.Second
)

// seating is the state between open and accepted, while the room is opened. Players see it as open.
const seating proto.ChallengeState = "seating"

// The sides, which are also the seats.
const (
	challenger = iota
	challenged
)

// A challenge is stored as its JSON.
type challenge struct {
	ID      string               `json:"id"`
	Sides   [2]side              `json:"sides"`
	Rated   bool                 `json:"rated"`
	Preset  string               `json:"preset"`
	FirstTo int                  `json:"first_to"`
	State   proto.ChallengeState `json:"state"`
	// EndsAt is when it expires, or else when it was answered.
	EndsAt time.Time `json:"ends_at"`
	Code   string    `json:"code,omitempty"`
}

type side struct {
	proto.Rival
	Seat secret.Digest `json:"seat"`
}

// seatKey follows from a player's token, so that it need not be kept.
func (c *challenge) seatKey(who identity.Principal) string {
	return secret.Derive(who.Key, "seat in challenge "+c.ID)
}

func (c *challenge) players() [2]string { return [2]string{c.Sides[0].ID, c.Sides[1].ID} }

// is reports whether it is in a state now.
func (c *challenge) is(state proto.ChallengeState) bool { return c.state() == state }

func (c *challenge) state() proto.ChallengeState {
	if (c.State == proto.ChallengeOpen || c.State == seating) && !time.Now().Before(c.EndsAt) {
		return proto.ChallengeExpired
	}
	return c.State
}

func (c *challenge) end(as proto.ChallengeState) { c.State, c.EndsAt = as, time.Now() }

// seenBy is for either of its players.
func (c *challenge) seenBy(who identity.Principal) proto.Challenge {
	own, other := c.Sides[challenger], c.Sides[challenged]
	incoming := other.ID == who.ID
	if incoming {
		own, other = other, own
	}
	seen := proto.Challenge{
		ID: c.ID, Incoming: incoming, Rival: other.Rival, Rated: c.Rated, Preset: c.Preset, FirstTo: c.FirstTo, State: c.state(), Code: c.Code,
	}
	switch seen.State {
	case proto.ChallengeOpen, seating:
		seen.State, seen.Seconds = proto.ChallengeOpen, int(math.Ceil(time.Until(c.EndsAt).Seconds()))
	case proto.ChallengeAccepted:
		if key := c.seatKey(who); own.Seat.Matches(key) {
			seen.SeatKey = key
		}
	}
	return seen
}

func (c *challenge) stored() store.Challenge {
	keptFor := pesterWindow
	if c.Rated && c.State == proto.ChallengeAccepted {
		keptFor = ratedWindow
	}
	state, _ := json.Marshal(c) // plain data
	return store.Challenge{ID: c.ID, Players: c.players(), ShownTo: c.EndsAt.Add(toldFor), KeptTo: c.EndsAt.Add(keptFor), State: string(state)}
}

func decode(rows []store.Challenge) (all []*challenge, err error) {
	for _, row := range rows {
		c := &challenge{}
		if err := json.Unmarshal([]byte(row.State), c); err != nil {
			return nil, fmt.Errorf("challenge %s: %w: %w", row.ID, store.ErrDamaged, err)
		}
		all = append(all, c)
	}
	return all, nil
}
