package proto

import "encoding/json"

// A Role says whether a member has a seat.
type Role string

// The roles.
const (
	RolePlayer    Role = "player"
	RoleSpectator Role = "spectator"
)

// Join is the first message on a socket.
type Join struct {
	Name     string `json:"name"`
	Role     Role   `json:"role,omitempty"`  // RolePlayer if empty
	Token    string `json:"token,omitempty"` // from an earlier Welcome
	Password string `json:"password,omitempty"`
	HostKey  string `json:"host_key,omitempty"`
	SeatKey  string `json:"seat_key,omitempty"` // claims a reserved seat
	Predicts bool   `json:"predicts,omitempty"` // the client stamps its inputs
	// Sponsor is the token of whoever's device this is, where that is not Token.
	// A room's ban or mute of either holds for both, and so does the operator's ban of the sponsor.
	Sponsor string `json:"sponsor,omitempty"`
	// Program says that a program plays, and not a person. It is marked, and never ranked or rated.
	Program bool `json:"program,omitempty"`
	// RulesVersion is the newest that the client's engine can play by, if it has
	// one. It is then told when a room's settings need a newer.
	RulesVersion int `json:"rules_version,omitempty"`
}

// Ready says whether a player wants the next match to start.
type Ready struct {
	Ready bool `json:"ready"`
}

// Sit takes a seat, or queues for the next free one.
type Sit struct{}

// Stand gives up a seat or a place in the queue, and loses a running round.
type Stand struct{}

// Leave leaves the room, and loses a running round.
type Leave struct{}

// Ping asks for a [Pong].
type Ping struct {
	ID json.RawMessage `json:"id" ts:"number"`
}

// Say sends a line of chat.
type Say struct {
	Text string `json:"text"`
}

// MaxFocus is the most seats that a [Focus] may name.
const MaxFocus = 4

// Focus names the boards to get at full rate in a large round.
type Focus struct {
	Seats []int `json:"seats"`
}

// Target picks whom to attack, where the room's targeting is "manual".
type Target struct {
	Seat *int `json:"seat"` // nil leaves the choice to the room again
}

// Finish ends a round in which only bots are left, and counts it. The side with
// the lowest stack wins. It is for a player or the host.
type Finish struct{}
