package proto

import "encoding/json"

// The messages in this file are for the host alone.

// Configure changes the settings that it names, in the lobby. Naming a mode or
// a preset first resets every rule to that one's values.
type Configure struct {
	Settings json.RawMessage `json:"settings" ts:"Partial<Settings>"`
}

// Access changes who may come in. Absent fields stay as they are.
type Access struct {
	Public      *bool   `json:"public,omitempty"`
	Locked      *bool   `json:"locked,omitempty"`   // a locked room takes no newcomers
	Password    *string `json:"password,omitempty"` // empty removes it
	ClearBans   bool    `json:"clear_bans,omitempty"`
	NewWatchKey bool    `json:"new_watch_key,omitempty"` // revokes the watch link
}

// SetTitle names the room. An empty title removes it.
type SetTitle struct {
	Title string `json:"title"`
}

// StartNow starts a match without waiting for everybody to be ready, or for a [Hold] to end.
type StartNow struct{}

// Kick removes a member or a bot.
type Kick struct {
	Member    string `json:"member"`
	Ban       bool   `json:"ban,omitempty"`
	ByAddress bool   `json:"by_address,omitempty"` // also bans newcomers from the member's address
}

// Mute stops or restores a member's chat.
type Mute struct {
	Member string `json:"member"`
	Muted  bool   `json:"muted"`
}

// The range of a handicap: a percentage on the rows that a player sends.
const (
	MinHandicap = 25
	MaxHandicap = 400
)

// Move changes a member's place, in the lobby. Absent fields stay as they are.
// Moving to a taken seat swaps the two members' places.
type Move struct {
	Member   string `json:"member"`
	Audience bool   `json:"audience,omitempty"` // out of the seat, at any time
	Seat     *int   `json:"seat,omitempty"`
	Team     *int   `json:"team,omitempty"` // from 1
	Handicap *int   `json:"handicap,omitempty"`
}

// HandOver makes another member the host, and ends the host key's claim.
type HandOver struct {
	Member string `json:"member"`
}

// AddBot seats bots, in the lobby.
type AddBot struct {
	Level int `json:"level"`           // 1 to 5
	Count int `json:"count,omitempty"` // 1 if absent; no more than there are free seats
	// Handicap is as in a [Move], and 100 if absent.
	Handicap int `json:"handicap,omitempty"`
}

// Pause stops a running round.
type Pause struct{}

// Resume continues a paused round after a countdown.
type Resume struct{}

// Void ends the running round without a score, and starts it afresh. Between
// rounds it takes back the last one. In a solo mode it is the restart.
type Void struct{}

// SetScore sets the wins of a seat, and of its team.
type SetScore struct {
	Seat int `json:"seat"`
	Wins int `json:"wins"`
}

// EndMatch abandons the match and returns to the lobby.
type EndMatch struct{}
