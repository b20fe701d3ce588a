package proto

import (
	"encoding/json"

	"github.com/google/uuid"
)

// The types in this file are the bodies of the HTTP API.

// NewRoom asks for a room. Every part is optional.
type NewRoom struct {
	Title    string          `json:"title,omitempty"`
	Public   bool            `json:"public,omitempty"`
	Password string          `json:"password,omitempty"`
	Settings json.RawMessage `json:"settings,omitempty" ts:"Partial<Settings>"`
	// Reserved gives each seat, in order, to a named player. Its Seat fields
	// are not read.
	Reserved []Reservation `json:"reserved,omitempty" ts:"Omit<Reservation, 'seat'>[]"`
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
	// Changed is as in [ResolvedSettings].
	Changed map[string]json.RawMessage `json:"changed,omitempty" ts:"Partial<Settings>"`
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
	Title      string `json:"title,omitempty"`
	Host       string `json:"host"` // a name
	Phase      Phase  `json:"phase"`
	Mode       string `json:"mode" ts:"Mode"`
	Preset     string `json:"preset" ts:"Preset"`
	Seats      int    `json:"seats"`
	Players    int    `json:"players"`
	Spectators int    `json:"spectators"`
	Password   bool   `json:"has_password"`
	Standing   bool   `json:"standing,omitempty"` // the operator keeps it open
}

// RoomList is the list of public rooms.
type RoomList struct {
	Rooms []Listing `json:"rooms"`
}

// Match is the state of a room's match, or of its last one.
type Match struct {
	// ID is set from its first round on. See [StoredMatch].
	ID uuid.UUID `json:"id,omitzero"`

	Code    string      `json:"code"`
	Phase   Phase       `json:"phase"`
	Score   []Entrant   `json:"score"`
	Over    bool        `json:"over"`
	Winner  *Entrant    `json:"winner"`  // the first of Winners, or nil
	Winners []int       `json:"winners"` // seats: several for a team
	Rounds  []uuid.UUID `json:"rounds"`  // finished and not void, oldest first
}

// ServerInfo says which server this is, and how its links start.
type ServerInfo struct {
	Version    string `json:"version"`
	URL        string `json:"url"`        // with no trailing slash
	LAN        bool   `json:"lan"`        // URL is the LAN address, standing in for loopback
	Configured bool   `json:"configured"` // URL is the one that the operator gave

	// Name and Notice are the operator's, if they gave any. Both are plain text.
	Name   string `json:"name,omitempty"`
	Notice string `json:"notice,omitempty"`

	Access   string `json:"access" choices:"open members"`
	SignIn   bool   `json:"sign_in"`            // it has an OpenID Connect provider
	Outsider bool   `json:"outsider,omitempty"` // it is closed to the caller
}

// SettingsSchema is all that a form for the settings needs.
type SettingsSchema struct {
	Schema   []Setting `json:"schema"`
	Defaults Settings  `json:"defaults"`
}

// ResolvedSettings are settings as a room would have them.
type ResolvedSettings struct {
	Settings Settings        `json:"settings"`
	Tables   json.RawMessage `json:"tables" ts:"Tables"` // see engine.Rules.Tables
	// Changed holds the settings that were asked for and could not be had, with what they are instead.
	Changed map[string]json.RawMessage `json:"changed,omitempty" ts:"Partial<Settings>"`
}

// A KeptToken is the spare of its token that a browser has in a cookie.
type KeptToken struct {
	Token string `json:"token,omitempty"`
}

// A Refusal is the body of every answer that is an error.
type Refusal struct {
	Error *Error `json:"error"`
}
