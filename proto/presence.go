package proto

import (
	"encoding/json"
	"time"
)

// The types in this file are the bodies of the API for who is here, their
// challenges, and the rooms that stay open.

// An Activity is what somebody is doing.
type Activity string

// The activities. A room tells the last three, and a [Heartbeat] the others.
const (
	DoingHome      Activity = "home"
	DoingPractice  Activity = "practice"
	DoingSearching Activity = "searching"
	DoingWatching  Activity = "watching"
	DoingLobby     Activity = "lobby"
	DoingSolo      Activity = "solo"
	DoingMatch     Activity = "match"
)

// A Heartbeat says that the caller is here, and would see a challenge.
type Heartbeat struct {
	Name    string   `json:"name"`
	Doing   Activity `json:"doing,omitempty"`   // home, unless it is given
	Program bool     `json:"program,omitempty"` // as in a [Join]
}

// Presence is who is here, as the caller may see them.
type Presence struct {
	Count   int        `json:"count"`   // of all who do not hide
	Playing int        `json:"playing"` // how many of those are in a game
	People  []Attendee `json:"people"`  // some of them, the caller perhaps too
	// PollSeconds is how long to wait before asking again.
	PollSeconds int `json:"poll_seconds"`

	// The rest answers a [Heartbeat] alone.
	Hidden     bool        `json:"hidden,omitempty"`
	Challenges []Challenge `json:"challenges,omitempty"`
}

// An Attendee is somebody who is here.
type Attendee struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Rating      int      `json:"rating,omitempty"` // absent before a rated match
	Provisional bool     `json:"provisional,omitempty"`
	Program     bool     `json:"program,omitempty"` // by their heartbeat, or in a room
	Doing       Activity `json:"doing"`
	Mode        string   `json:"mode,omitempty" ts:"Mode"`
	Rated       bool     `json:"rated,omitempty"`
	// Code is that of their room if anybody may join it, and WatchKey if anybody may watch.
	Code          string `json:"code,omitempty"`
	WatchKey      string `json:"watch_key,omitempty"`
	Challengeable bool   `json:"challengeable,omitempty"`
}

// Visibility says whether a player hides.
type Visibility struct {
	Hidden bool `json:"hidden"`
}

// NewChallenge asks somebody who is here for a duel.
type NewChallenge struct {
	To      string `json:"to"`   // their id
	Name    string `json:"name"` // the caller's
	Rated   bool   `json:"rated,omitempty"`
	Program bool   `json:"program,omitempty"` // the caller is one
	// These are as in quick match, unless a challenge that is not rated gives them.
	Preset  string `json:"preset,omitempty" ts:"Preset"`
	FirstTo int    `json:"first_to,omitempty"`
}

// An Acceptance takes up a challenge.
type Acceptance struct {
	Name    string `json:"name,omitempty"`    // the caller's, if not the one that the challenge has
	Program bool   `json:"program,omitempty"` // the caller is one
}

// A ChallengeState is how a challenge stands.
type ChallengeState string

// The states of a challenge.
const (
	ChallengeOpen      ChallengeState = "open"
	ChallengeAccepted  ChallengeState = "accepted"
	ChallengeDeclined  ChallengeState = "declined"
	ChallengeCancelled ChallengeState = "cancelled"
	ChallengeExpired   ChallengeState = "expired"
)

// A Challenge is one as either of its players sees it.
type Challenge struct {
	ID       string         `json:"id"`
	Incoming bool           `json:"incoming"`
	Rival    Rival          `json:"rival"`
	Rated    bool           `json:"rated"`
	Preset   string         `json:"preset" ts:"Preset"`
	FirstTo  int            `json:"first_to"`
	State    ChallengeState `json:"state"`
	Seconds  int            `json:"seconds,omitempty"` // for which it stays open
	// Code is set once it is accepted. SeatKey is too, for the token that sent or accepted it.
	Code    string `json:"code,omitempty"`
	SeatKey string `json:"seat_key,omitempty"`
}

// A Rival is the other player of a challenge.
type Rival struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Rating  int    `json:"rating,omitempty"` // as in an [Attendee], when it was sent
	Program bool   `json:"program,omitempty"`
}

// ChallengeList is the caller's open challenges, and those that have just ended.
type ChallengeList struct {
	Challenges []Challenge `json:"challenges"`
}

// HeadToHead counts the caller's duels with another player.
type HeadToHead struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// NewStandingRoom asks for a public room that stays open.
type NewStandingRoom struct {
	Title    string          `json:"title"`
	Settings json.RawMessage `json:"settings,omitempty" ts:"Partial<Settings>"`
}

// A StandingRoom is a public room that the operator keeps open.
type StandingRoom struct {
	Code     string    `json:"code"`
	URL      string    `json:"url"`
	Title    string    `json:"title"`
	Settings Settings  `json:"settings"`
	MadeAt   time.Time `json:"made_at"`
}

// StandingRoomList is all of them, the oldest first.
type StandingRoomList struct {
	Rooms []StandingRoom `json:"rooms"`
}
