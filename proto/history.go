package proto

import (
	"time"

	"github.com/google/uuid"
)

// The types in this file are what the HTTP API tells of finished rounds.

// A Round is a finished round. A player who has deleted their data has no id or
// name in it.
type Round struct {
	Result
	PlayedAt  time.Time `json:"played_at"`
	Settings  Settings  `json:"settings"`
	Rated     bool      `json:"rated"`
	HasReplay bool      `json:"has_replay"`
	Paused    bool      `json:"paused,omitempty"` // at any time, which keeps a run off the leaderboards
	// Held is true while a run waits for a moderator. See [HeldRun].
	Held bool `json:"held,omitempty"`
	// Unread is true until ratings and leaderboards have taken in the round's match.
	Unread bool `json:"unread,omitempty"`
	// Match is set once the match that the round counts in has an outcome.
	Match uuid.UUID `json:"match,omitzero"`
}

// A Profile is what is known of a player.
type Profile struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Own     bool           `json:"own"`    // it was asked for with its token, and lists private rounds too
	Rating  *Rating        `json:"rating"` // nil before the first rated match
	Totals  Totals         `json:"totals"`
	Bests   []Ranked       `json:"bests"`
	History []HistoryEntry `json:"history"` // newest first
	Matches []MatchEntry   `json:"matches"` // newest first; no solo games
	// Claimed is true if the name is theirs alone.
	Claimed bool `json:"claimed,omitempty"`
	// Program is true if their latest round was played as one.
	Program bool `json:"program,omitempty"`
	// PersonalBests, Playing and Held are only in one's own profile.
	PersonalBests []PersonalBest `json:"personal_bests,omitempty"`
	Playing       []RunningMatch `json:"playing,omitempty"`
	Held          []HeldRun      `json:"held,omitempty"`
	// Deleted tells a token that its data was deleted, and that nothing more is kept for it.
	Deleted bool `json:"deleted,omitempty"`
	// More, if not empty, is the "before" that asks for the next page of history.
	More string `json:"more,omitempty"`
	// MoreMatches is the same for matches, and is passed as "matches_before".
	MoreMatches string `json:"more_matches,omitempty"`
}

// A PersonalBest is a player's best solo run under one preset, ranked or not.
type PersonalBest struct {
	// Course is the mode, a space and the preset, and then " endless" for a marathon without a goal.
	// Dig has its rows after the mode, as in "dig18 versus".
	Course string    `json:"course"`
	Value  int       `json:"value"` // as in [Ranked]
	Round  uuid.UUID `json:"round"`
}

// A RunningMatch is one in which a player still has a seat.
type RunningMatch struct {
	Code  string `json:"code"`
	Mode  string `json:"mode" ts:"Mode"`
	Rated bool   `json:"rated"`
}

// A Rating is a player's Glicko-2 rating.
type Rating struct {
	Rating    float64 `json:"rating"`
	Deviation float64 `json:"deviation"`
	Matches   int     `json:"matches"`
	Settled   bool    `json:"settled"` // sure enough for the leaderboard
	Change    float64 `json:"change"`  // by the last match
}

// Totals add up a player's rounds that were not void.
type Totals struct {
	Rounds       int `json:"rounds"`
	VersusRounds int `json:"versus_rounds"`
	VersusWins   int `json:"versus_wins"`
	Ticks        int `json:"ticks"`
	Pieces       int `json:"pieces"`
	Lines        int `json:"lines"`
	Attack       int `json:"attack"`
}

// A HistoryEntry is one round as one player played it.
type HistoryEntry struct {
	Round     uuid.UUID `json:"round"`
	Match     uuid.UUID `json:"match,omitzero"` // as in a [Round]
	PlayedAt  time.Time `json:"played_at"`
	Mode      string    `json:"mode" ts:"Mode"`
	Players   int       `json:"players"`
	Rival     string    `json:"rival,omitempty"`     // the other player's name, in a duel
	RivalBot  int       `json:"rival_bot,omitempty"` // their level, if they are a built-in bot
	Public    bool      `json:"public"`
	Rated     bool      `json:"rated"`
	Void      bool      `json:"void"`
	HasReplay bool      `json:"has_replay"`

	Program      bool `json:"program,omitempty"`
	RivalProgram bool `json:"rival_program,omitempty"`

	Won    bool `json:"won"`
	Place  int  `json:"place"`
	Ticks  int  `json:"ticks"`
	Pieces int  `json:"pieces"`
	Lines  int  `json:"lines"`
	Score  int  `json:"score"`
	Attack int  `json:"attack"`
}

// A Leaderboard is the top of one board.
type Leaderboard struct {
	Entries []Ranked `json:"entries"`
	// Own is the caller's entry on a board of runs, if that is below the top.
	Own *Ranked `json:"own,omitempty"`
	// These are set on a week's board. A week starts on Monday at 00:00 UTC.
	StartsAt time.Time `json:"starts_at,omitzero"`
	EndsAt   time.Time `json:"ends_at,omitzero"`
}

// Ranked is an entry on a leaderboard.
type Ranked struct {
	Board string `json:"board" ts:"BoardName" choices:"sprint ultra marathon dig10 dig18 dig100 rating"`
	Rank  int    `json:"rank"` // from 1
	ID    string `json:"id"`
	Name  string `json:"name"`
	// Claimed is as in a [Profile].
	Claimed bool `json:"claimed,omitempty"`
	// Value is ticks for sprint and dig, the rounded rating for rating, and otherwise a score.
	Value    int       `json:"value"`
	Round    uuid.UUID `json:"round,omitzero"` // whose replay backs it
	PlayedAt time.Time `json:"played_at"`
}

// A HeldRun was faster than people play, and enters its board only if a moderator accepts it.
type HeldRun struct {
	Board    string    `json:"board" ts:"BoardName"`
	ID       string    `json:"id"` // its player's
	Name     string    `json:"name"`
	Value    int       `json:"value"` // as in [Ranked]
	Round    uuid.UUID `json:"round"`
	PlayedAt time.Time `json:"played_at"`

	PiecesPerSecond float64 `json:"pieces_per_second"`
	Limit           float64 `json:"limit"` // the most pieces a second that its board takes unseen
}

// HeldRunList is the runs that wait for a moderator, oldest first.
type HeldRunList struct {
	Runs []HeldRun `json:"runs"`
}
