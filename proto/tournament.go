package proto

import (
	"time"

	"github.com/google/uuid"
)

// The types in this file are what the HTTP API tells of a tournament.

// A TournamentFormat says who plays whom.
type TournamentFormat string

// The formats.
const (
	SingleElimination TournamentFormat = "single_elimination"
	DoubleElimination TournamentFormat = "double_elimination"
	RoundRobin        TournamentFormat = "round_robin"
	Swiss             TournamentFormat = "swiss"
)

// The limits of a tournament.
const (
	MaxEntrants           = 256
	MaxRoundRobinEntrants = 64
	MaxSwissRounds        = 12
	MinNoShowSeconds      = 10
	MaxNoShowSeconds      = 3600
)

// A TournamentState is how far a tournament has come.
type TournamentState string

// The states of a tournament.
const (
	TournamentSignUp  TournamentState = "sign_up"
	TournamentRunning TournamentState = "running"
	TournamentOver    TournamentState = "over"
)

// TournamentTerms are what an organiser chooses.
type TournamentTerms struct {
	Name          string           `json:"name"`
	Format        TournamentFormat `json:"format"`
	Size          int              `json:"size"` // the most entrants
	NoShowSeconds int              `json:"no_show_seconds"`
	// StartsAt is when it starts by itself. Check-in opens an hour before.
	StartsAt   *time.Time `json:"starts_at,omitempty"`
	ThirdPlace bool       `json:"third_place,omitempty"`  // in single elimination
	Rounds     int        `json:"swiss_rounds,omitempty"` // 0 for as many as find one winner
	// In the elimination formats these replace the settings' first_to, unless they are 0.
	SemifinalFirstTo int `json:"semifinal_first_to,omitempty"`
	FinalFirstTo     int `json:"final_first_to,omitempty"`
}

// A Tournament is all that anybody may know of one. It keeps the spectator delay.
type Tournament struct {
	ID       string `json:"id"`
	Revision int    `json:"revision"` // rises with each change
	// Since is set in an answer that only tells what has changed after that revision.
	// Its matches then replace those with their ids or come last, and its entrants and
	// standings are null unless they have changed.
	Since int `json:"since,omitempty"`

	TournamentTerms
	Settings Settings        `json:"settings"`
	State    TournamentState `json:"state"`
	// CheckInOpen is true while entrants can check in. Signing up then does it too.
	CheckInOpen bool `json:"check_in_open,omitempty"`
	// CutShort is true if it is over with matches left to play.
	CutShort bool `json:"cut_short,omitempty"`

	Entrants  []TournamentEntrant `json:"entrants" ts:"TournamentEntrant[] | null"` // by seed
	Stages    []TournamentStage   `json:"stages"`
	Matches   []TournamentMatch   `json:"matches"`                         // by stage, and then from the top down
	Standings []Placing           `json:"standings" ts:"Placing[] | null"` // best first
	Stream    Stream              `json:"stream"`
}

// An EntrantStatus says whether an entrant takes part.
type EntrantStatus string

// The statuses of an entrant.
const (
	EntrantSignedUp     EntrantStatus = "signed_up" // and has not checked in; after the start, they were left out
	EntrantCheckedIn    EntrantStatus = "checked_in"
	EntrantWithdrawn    EntrantStatus = "withdrawn"
	EntrantDisqualified EntrantStatus = "disqualified"
)

// A TournamentEntrant is one name on a tournament's list.
type TournamentEntrant struct {
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Seed   int           `json:"seed,omitempty"` // from 1; 0 for one who was left out
	Status EntrantStatus `json:"status"`
	// Unclaimed is true for a name that the organiser listed, until somebody signs up with it.
	Unclaimed bool `json:"unclaimed,omitempty"`
}

// A BracketPart is a part of a tournament that is drawn by itself.
type BracketPart string

// The parts.
const (
	PartMain   BracketPart = "main"   // in double elimination, the winners' bracket
	PartLosers BracketPart = "losers" // the losers' bracket
	PartFinal  BracketPart = "final"  // the grand final is its round 1, and the reset its round 2
	PartThird  BracketPart = "third"  // the match for third place
)

// A TournamentStage is one round of a part: a column of the bracket. A Swiss
// tournament lists those that are still to be paired too.
type TournamentStage struct {
	ID      string      `json:"id"`
	Part    BracketPart `json:"part"`
	Round   int         `json:"round"` // within the part, from 1
	Name    string      `json:"name"`  // such as "Winners' final"
	FirstTo int         `json:"first_to"`
	Held    bool        `json:"held,omitempty"` // none of its matches starts
}

// A PairingState is how far a tournament's match has come.
type PairingState string

// The states of a tournament's match.
const (
	PairingWaiting PairingState = "waiting"
	PairingReady   PairingState = "ready" // its room is open, and it may be running
	PairingOver    PairingState = "over"
)

// A Decision says how a tournament's match was decided.
type Decision string

// The decisions.
const (
	DecisionPlayed   Decision = "played"
	DecisionForfeit  Decision = "forfeit"  // the loser did not come, or left
	DecisionAwarded  Decision = "awarded"  // by the organiser
	DecisionWalkover Decision = "walkover" // an entrant had withdrawn or been disqualified
	DecisionBye      Decision = "bye"      // it had one entrant, or none
)

// A TournamentMatch is one pairing.
type TournamentMatch struct {
	ID string `json:"id"`
	// Number is for people, and counts the matches that the draw does not make byes. Those have 0.
	Number   int          `json:"number,omitempty"`
	Stage    string       `json:"stage"`
	State    PairingState `json:"state"`
	Entrants []string     `json:"entrants"` // those that are known
	Sides    []Side       `json:"sides"`    // always two, by seat

	Winner   string    `json:"winner,omitempty"`
	Decision Decision  `json:"decision,omitempty"`
	Stored   uuid.UUID `json:"stored,omitzero"` // the id of its [StoredMatch]

	// While it is ready:
	WatchKey string `json:"watch_key,omitempty"`
	Playing  bool   `json:"playing,omitempty"`
	// Unattended is true once neither entrant has been there and ready for the no-show time.
	Unattended bool `json:"unattended,omitempty"`
}

// A Side is one seat of a tournament's match.
type Side struct {
	Entrant string `json:"entrant,omitempty"`
	Wins    int    `json:"wins,omitempty"`
	// In the elimination formats, one of these names the match that it is filled from.
	WinnerOf string `json:"winner_of,omitempty"`
	LoserOf  string `json:"loser_of,omitempty"`
	Empty    bool   `json:"empty,omitempty"` // nobody will come
	// Here is true for an entrant who is in the match's room, and ready or playing.
	Here bool `json:"here,omitempty"`
}

// A Placing is one line of the standings. Until the end it says how things stand so far.
type Placing struct {
	Entrant string `json:"entrant"`
	Place   int    `json:"place"`         // from 1, and shared by equals
	Out     bool   `json:"out,omitempty"` // they play no more, though others may
	Wins    int    `json:"wins"`          // matches. A bye is one in a Swiss tournament alone
	Losses  int    `json:"losses"`

	RoundsWon  int `json:"rounds_won"`
	RoundsLost int `json:"rounds_lost"`
	Buchholz   int `json:"buchholz,omitempty"` // in a Swiss tournament: the wins of all their opponents
}

// Stream is what a tournament's caster view shows.
type Stream struct {
	Match   string `json:"match,omitempty"`
	Swapped bool   `json:"swapped,omitempty"` // the second seat is on the left
}

// A Fixture says which match of a tournament a room, or a stored match, is for.
type Fixture struct {
	Tournament string `json:"tournament"`
	Match      string `json:"match"`
	// Sitting differs each time that the match is to be played afresh.
	Sitting int `json:"sitting"`
}
