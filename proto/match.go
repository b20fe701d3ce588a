package proto

import (
	"time"

	"github.com/google/uuid"
)

// The types in this file are what the HTTP API tells of stored matches.

// An Ending says how a match came to its outcome.
type Ending string

// The endings.
const (
	EndingWon      Ending = "won"      // by play; in a solo mode, by reaching the goal
	EndingDrawn    Ending = "drawn"    // its only round had no winner
	EndingForfeit  Ending = "forfeit"  // every other side left
	EndingAwarded  Ending = "awarded"  // the host set a score that decides it
	EndingEnded    Ending = "ended"    // it stopped without a winner
	EndingReopened Ending = "reopened" // the host took its outcome back, and it may be played on
)

// A StoredMatch is the latest outcome of a match.
type StoredMatch struct {
	ID       uuid.UUID   `json:"id"`
	Revision int         `json:"revision"` // from 1; each correction raises it
	Ending   Ending      `json:"ending"`
	Score    []Contender `json:"score"`   // all who took part, by seat, those who left too
	Winners  []int       `json:"winners"` // seats: several for a team
	Rounds   []uuid.UUID `json:"rounds"`  // finished and not void, oldest first
	Rated    bool        `json:"rated"`
	PlayedAt time.Time   `json:"played_at"` // of this revision
	Settings Settings    `json:"settings"`
	Fixture  Fixture     `json:"fixture,omitzero"` // if it was a tournament's
}

// A Contender is one player's part in a match. One who has deleted their data
// has no id or name, and a bot or a reserved seat that was never taken has no id.
type Contender struct {
	Entrant
	Won     bool          `json:"won"`
	Figures Figures       `json:"figures"`
	Rating  *RatingChange `json:"rating,omitempty"` // once a rated match has been rated
}

// Figures add up a player's rounds in one match.
type Figures struct {
	Ticks  int `json:"ticks"`
	Pieces int `json:"pieces"`
	Lines  int `json:"lines"`
	Score  int `json:"score"`
	Attack int `json:"attack"`
	// These are absent unless every round has them. The spike is the largest of any round.
	GarbageCleared *int `json:"garbage_cleared,omitempty"`
	LargestSpike   *int `json:"largest_spike,omitempty"`
}

// A RatingChange is what one match did to a rating.
type RatingChange struct {
	After  float64 `json:"after"`
	Change float64 `json:"change"`
}

// An Outcome is how a match went for one player.
type Outcome string

// The outcomes.
const (
	OutcomeWon       Outcome = "won"
	OutcomeLost      Outcome = "lost"
	OutcomeDrawn     Outcome = "drawn"
	OutcomeUndecided Outcome = "undecided" // it was ended or reopened
)

// A MatchEntry is one match as one player played it.
type MatchEntry struct {
	ID       uuid.UUID `json:"id"`
	PlayedAt time.Time `json:"played_at"`
	Outcome  Outcome   `json:"outcome"`
	Ending   Ending    `json:"ending"`
	Players  int       `json:"players"`
	Public   bool      `json:"public"`
	Rated    bool      `json:"rated"`

	Program      bool `json:"program,omitempty"`
	RivalProgram bool `json:"rival_program,omitempty"` // in a duel

	Wins      int           `json:"wins"`
	RivalWins int           `json:"rival_wins"`          // the most of any other side
	Rival     string        `json:"rival,omitempty"`     // the other player's name, in a duel
	RivalBot  int           `json:"rival_bot,omitempty"` // as in a [HistoryEntry]
	Rating    *RatingChange `json:"rating,omitempty"`    // once a rated match has been rated
}
