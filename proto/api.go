package proto

import (
	"encoding/json"

	"github.com/google/uuid"
)

// The types in this file are the bodies of the HTTP API.

// NewRoom asks for a room. Every part is optional.
type NewRoom struct {
	Public   bool            `json:"public,omitempty"`
	Password string          `json:"password,omitempty"`
	Settings json.RawMessage `json:"settings,omitempty"`
	// Reserved gives each seat, in order, to a named player. Its Seat fields
	// are not read.
	Reserved []Reservation `json:"reserved,omitempty"`
}

// CreatedRoom answers a [NewRoom].
type CreatedRoom struct {
	Code     string     `json:"code"`
	URL      string     `json:"url"`
	HostKey  string     `json:"host_key"`
	HostURL  string     `json:"host_url"` // URL with the host key in its fragment
	WatchKey string     `json:"watch_key"`
	WatchURL string     `json:"watch_url"`
	Seats    []SeatLink `json:"seats,omitempty"`
}

// A SeatLink lets its holder into a reserved seat.
type SeatLink struct {
	Reservation
	Key string `json:"key"`
	URL string `json:"url"`
}

// A Listing is one entry in the list of public rooms.
type Listing struct {
	Code       string `json:"code"`
	Host       string `json:"host"` // a name
	Phase      Phase  `json:"phase"`
	Mode       string `json:"mode"`
	Preset     string `json:"preset"`
	Seats      int    `json:"seats"`
	Players    int    `json:"players"`
	Spectators int    `json:"spectators"`
	Password   bool   `json:"has_password"`
}

// Match is the state of a room's match, or of its last one.
type Match struct {
	Code    string      `json:"code"`
	Phase   Phase       `json:"phase"`
	Score   []Entrant   `json:"score"`
	Over    bool        `json:"over"`
	Winner  *Entrant    `json:"winner"`  // the first of Winners, or nil
	Winners []int       `json:"winners"` // seats: several for a team
	Rounds  []uuid.UUID `json:"rounds"`  // finished and not void, oldest first
}
