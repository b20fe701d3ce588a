package proto

import "encoding/json"

// The types in this file are what organisers and entrants ask of a tournament, and the answers.

// NewTournament asks for a tournament. All but the name and the format is optional.
type NewTournament struct {
	TournamentTerms
	Settings json.RawMessage `json:"settings,omitempty" ts:"Partial<Settings>"`
	// Entrants are seeded in this order, and need no check-in.
	Entrants []NewEntrant `json:"entrants,omitempty"`
}

// NewEntrant names an entrant.
type NewEntrant struct {
	Name string `json:"name"`
}

// CreatedTournament answers a [NewTournament].
type CreatedTournament struct {
	ID           string       `json:"id"`
	URL          string       `json:"url"`
	OrganiserKey string       `json:"organiser_key"`
	OrganiserURL string       `json:"organiser_url"` // URL with the key in its fragment
	Entrants     []EntrantKey `json:"entrants"`
}

// An EntrantKey lets its holder act and play as an entrant. It cannot be read again.
type EntrantKey struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Key  string `json:"key"`
	URL  string `json:"url"` // the tournament's, with the key in its fragment
}

// OwnEntry is what an entrant's key shows.
type OwnEntry struct {
	TournamentEntrant
	Match *OwnMatch `json:"match,omitempty"` // while they have one to play
}

// OwnMatch leads an entrant to their seat.
type OwnMatch struct {
	ID      string `json:"id"`
	Code    string `json:"code"`
	SeatKey string `json:"seat_key"`
}

// RefereeKey leads an organiser to a match's room, as its host.
type RefereeKey struct {
	Code    string `json:"code"`
	HostKey string `json:"host_key"`
}

// An EntrantList adds names that their owners then claim, by signing up with them.
type EntrantList struct {
	Entrants []NewEntrant `json:"entrants"`
}

// Seeding orders the entrants.
type Seeding struct {
	By    string   `json:"by" choices:"hand rating random"`
	Order []string `json:"order,omitempty"` // by hand: ids, best first. Those left out follow as they stood
}

// Consent goes with a change that may undo other matches: drop their results, or
// close their rooms.
type Consent struct {
	Preview bool `json:"preview,omitempty"` // only tell what it would undo
	// Undoes lists the matches that may be undone. A change that would undo any other is refused.
	Undoes []string `json:"undoes,omitempty"`
}

// Undone answers a change that takes a [Consent].
type Undone struct {
	Undoes []string `json:"undoes"`
}

// An EntrantChange leaves its absent fields as they are. After the start, the status
// checked_in lets somebody who was withdrawn or disqualified back in.
type EntrantChange struct {
	Name   *string        `json:"name,omitempty"`
	Status *EntrantStatus `json:"status,omitempty"`
	Consent
}

// A Ruling awards or corrects a match, or with Replay has it played afresh.
type Ruling struct {
	Winner string `json:"winner,omitempty"` // an entrant's id
	Score  []int  `json:"score,omitempty"`  // none, or the wins of both sides
	Replay bool   `json:"replay,omitempty"`
	Consent
}

// Hold keeps matches from starting, or lets them: a host's message, and an
// organiser's request about a stage.
type Hold struct {
	Held bool `json:"held"`
}

// WebhookSecret is what the operator's receiver checks signatures with.
type WebhookSecret struct {
	Secret string `json:"secret"`
}
