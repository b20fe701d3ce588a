package proto

import "time"

// The types in this file are the bodies of the operator's API.

// An OpenRoom is any room, public or not.
type OpenRoom struct {
	Listing
	Seated []Entrant `json:"seated"`
	Public bool      `json:"public"`
	Node   string    `json:"node,omitempty"` // its owner's URL, in a cluster
}

// OpenRoomList is the list of all rooms.
type OpenRoomList struct {
	Rooms []OpenRoom `json:"rooms"`
}

// BanList is the list of the operator's bans.
type BanList struct {
	Bans []Ban `json:"bans"`
}

// A Ban keeps a player or a network off the whole server.
type Ban struct {
	Target   string    `json:"target"` // a player's id, an address or a network
	Reason   string    `json:"reason"`
	BannedAt time.Time `json:"banned_at,omitzero"`
	// Seconds asks for a ban that ends, and Until says when it does.
	Seconds int       `json:"seconds,omitempty"`
	Until   time.Time `json:"until,omitzero"`
	Name    string    `json:"name,omitempty"` // the player's, in the list
}
