package room

import "github.com/rowfall/rowfall/proto"

// A Fixture makes a room with two reserved seats the place of a tournament's match.
type Fixture struct {
	proto.Fixture
	NoShow int `json:"no_show"` // seconds that one entrant may keep the other waiting
}

// A Direction is what a tournament asks of its room.
type Direction struct {
	Held  bool `json:"held,omitempty"`  // the match does not start by itself
	Final bool `json:"final,omitempty"` // its result has been taken, and is no longer the referee's to change
}

// Progress is how a tournament's match stands, by seat, as spectators see it.
type Progress struct {
	Playing bool    `json:"playing,omitempty"`
	Wins    [2]int  `json:"wins,omitzero"`
	Here    [2]bool `json:"here,omitzero"` // connected, and ready or playing
	// Unattended is true once neither entrant has been there for the no-show time.
	Unattended bool `json:"unattended,omitempty"`
}

var (
	errDirected = proto.Refuse(proto.CodeForbidden, "room_is_directed",
		"The title, the watch link and the host key of this room are its tournament's.")
	errFinal = proto.Refuse(proto.CodeNotNow, "result_taken", "The tournament has taken this result. Correct it on the tournament's page.")
)

// Fixture returns the tournament's match that the room is for. It never changes,
// and is zero for any other room.
func (r *Room) Fixture() proto.Fixture { return r.fixture.Fixture }

// Direct holds until the next call.
func (r *Room) Direct(d Direction) {
	if d != r.direction {
		r.direction = d
		r.changed()
	}
}

// Progress is for a room with a fixture.
func (r *Room) Progress() Progress {
	s := r.cast.State(false)
	p := Progress{Playing: s.Phase != proto.Lobby, Unattended: r.wait.on == noSeat && r.wait.overdue(r.clock)}
	for _, player := range s.Players {
		p.Wins[player.Seat] = player.Wins
		p.Here[player.Seat] = player.Connected && (player.Ready || p.Playing)
	}
	return p
}

// checkDirection returns the refusal for a host's command that would go behind
// the tournament's back, or nil.
func (r *Room) checkDirection(msg any) error {
	if !r.policy.directed {
		return nil
	}
	switch msg := msg.(type) {
	case *proto.SetTitle, *proto.HandOver:
		return errDirected
	case *proto.Access:
		if msg.NewWatchKey {
			return errDirected
		}
	case *proto.Void, *proto.SetScore, *proto.Configure:
		if r.direction.Final {
			return errFinal
		}
	}
	return nil
}
