package proto

import (
	"encoding/json"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
)

// Welcome answers a [Join].
type Welcome struct {
	ID    string `json:"id"`
	Token string `json:"token,omitempty"` // proves ID; a watch link gets none
	Role  Role   `json:"role"`
	Name  string `json:"name"` // as the room shows it
}

// You tells a member their own standing, whenever it changes. Unlike [Room],
// it is never delayed.
type You struct {
	Role     Role   `json:"role"`
	Host     bool   `json:"host"`
	Queue    int    `json:"queue"` // place in the queue for a seat, from 1; 0 if not in it
	Muted    bool   `json:"muted"`
	Delay    int    `json:"delay"`               // seconds by which this member's view trails
	WatchKey string `json:"watch_key,omitempty"` // not sent to a watch link
	// SeatKept is true while the reserved seat that this member stood up from is empty.
	SeatKept bool `json:"seat_kept,omitempty"`
}

// A Phase is what a room is doing.
type Phase string

// The phases. The break between a match's rounds is a countdown with no round.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Playing   Phase = "playing"
	Paused    Phase = "paused"
)

// Room is the state of a room. It is sent on every change.
type Room struct {
	Title      string   `json:"title,omitempty"`
	Phase      Phase    `json:"phase"`
	Host       string   `json:"host"` // an id, or empty
	Settings   Settings `json:"settings"`
	Players    []Player `json:"players"`
	Spectators int      `json:"spectators"`
	// Audience lists the first 50 spectators who came by the code, the queue
	// for a seat first and in its order.
	Audience []Spectator `json:"audience"`
	// Invitational is true if every seat is reserved, so that nobody can sit down.
	Invitational bool `json:"invitational,omitempty"`
	// Standing is true if the operator keeps it open. Its title and its door are not the host's to change.
	Standing bool `json:"standing,omitempty"`
	// Reserved lists the reserved seats that nobody sits in.
	Reserved []Reservation `json:"reserved,omitempty"`

	Public   bool `json:"public"`
	Locked   bool `json:"locked"`
	Password bool `json:"has_password"`
	Bans     int  `json:"bans"`

	Round *Timing `json:"round,omitempty"`
	// Waiting is true while a pause will end by itself when the players are back.
	Waiting bool `json:"waiting,omitempty"`
	// StartsAt is the clock at which the next round starts by itself.
	StartsAt int `json:"starts_at,omitempty"`
	// MatchWinners lists who won the last match, in the lobby after it.
	MatchWinners []Entrant `json:"match_winners,omitempty"`
	// Match is the id of the last match, once it has an outcome. See [StoredMatch].
	Match uuid.UUID `json:"match,omitzero"`
	// Rated is true for a quick match or a rated challenge, which has no host and starts by itself.
	// It changes no rating if one of its players is a program.
	Rated bool `json:"rated,omitempty"`
	// Decided is true once the one match of a room with reserved seats is over.
	Decided bool `json:"decided,omitempty"`
	// Held is true while no match starts by itself.
	Held bool `json:"held,omitempty"`
	// Tournament is the id of the one that the room's match is part of.
	Tournament string `json:"tournament,omitempty"`
	// ForfeitAt is the clock at which a tournament's entrant who keeps the other waiting loses.
	ForfeitAt int `json:"forfeit_at,omitempty"`
}

// Timing ties a round's ticks to the room's clock, which a [Pong] reports.
// While paused the round stands at Held; otherwise its tick is the greater of
// Held and the clock minus Origin.
type Timing struct {
	ID     uuid.UUID `json:"id"`
	Origin int       `json:"origin"`
	Held   int       `json:"held"`
}

// An Entrant is who plays a seat.
type Entrant struct {
	Seat int    `json:"seat"`
	ID   string `json:"id"`
	Name string `json:"name"`
	Team int    `json:"team,omitempty"` // from 1, in a room with teams
	Bot  int    `json:"bot,omitempty"`  // the level of a built-in bot
	Wins int    `json:"wins"`           // rounds won in this match, or the last
	// Program is true if a client that said it is one has had any part in the seat's play.
	Program bool `json:"program,omitempty"`
}

// A Player is a member with a seat.
type Player struct {
	Entrant
	Ready     bool `json:"ready"`
	Connected bool `json:"connected"`
	Handicap  int  `json:"handicap"`
	Muted     bool `json:"muted,omitempty"`
	// HeldUntil is the clock at which a player who is away loses the seat, if ever.
	HeldUntil int `json:"held_until,omitempty"`
}

// A Spectator is a member without a seat.
type Spectator struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Queued  bool   `json:"queued,omitempty"`
	Muted   bool   `json:"muted,omitempty"`
	Program bool   `json:"program,omitempty"`
}

// A Reservation keeps a seat for one named player.
type Reservation struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	Team int    `json:"team,omitempty"`
}

// Start announces a round: at its countdown, and to whoever joins during it.
// A frame of keyframes follows.
type Start struct {
	Round      uuid.UUID       `json:"round"`
	Number     int             `json:"number"` // within the match, from 1
	Rules      Settings        `json:"rules"`
	Tables     json.RawMessage `json:"tables" ts:"Tables"` // see engine.Rules.Tables
	Players    []Entrant       `json:"players"`
	StartsInMS int             `json:"starts_in_ms"` // until tick 0; negative once that has passed
	Seat       *int            `json:"seat,omitempty"`
}

// Frame is the head of a frame. [Boards.Apply] reads the rest.
type Frame struct {
	Tick int `json:"tick"`
}

// Result ends a round.
type Result struct {
	Round     uuid.UUID  `json:"round"`
	Winners   []int      `json:"winners"` // seats; empty for a draw
	Void      bool       `json:"void,omitempty"`
	Ticks     int        `json:"ticks"`
	Standings []Standing `json:"standings"` // best first
	MatchOver bool       `json:"match_over"`
	// MatchWinners lists the seats that won the match, once it is over.
	MatchWinners []int `json:"match_winners,omitempty"`
}

// A Standing is how one player did in a round.
type Standing struct {
	Entrant
	Place        int        `json:"place"` // from 1; shared by the winners, and by deaths on one tick
	End          engine.End `json:"end"`
	KnockedOutBy *int       `json:"knocked_out_by,omitempty"` // a seat
	Knockouts    int        `json:"knockouts"`
	Ticks        int        `json:"ticks"`            // how long the game lasted
	OutAt        int        `json:"out_at,omitempty"` // the tick that its end counts at: the earlier of Ticks and the round's
	Pieces       int        `json:"pieces"`
	Lines        int        `json:"lines"`
	Score        int        `json:"score"`
	Attack       int        `json:"attack"`
	Sent         int        `json:"sent"`
	Received     int        `json:"received"`
	// These are absent from a round that was played before they were counted.
	GarbageCleared *int `json:"garbage_cleared,omitempty"`
	LargestSpike   *int `json:"largest_spike,omitempty"`
}

// Pong answers a [Ping].
type Pong struct {
	ID    json.RawMessage `json:"id" ts:"number"`
	Tick  int             `json:"tick"`  // of the round, as in a frame
	Clock int             `json:"clock"` // ticks since the room opened; it never pauses
}

// Pings gives each seat's round-trip time in milliseconds, or 0 for none.
type Pings struct {
	MS []int `json:"ms"`
}

// Chat is a line that a member said. Recent lines are sent again on joining.
type Chat struct {
	N    int    `json:"n"` // rises with each line, to tell repeats
	From string `json:"from"`
	Name string `json:"name"`
	Text string `json:"text"`
}
