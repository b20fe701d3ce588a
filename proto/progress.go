package proto

import "time"

// Progress is how a player's rating and leaderboard entries came to be.
type Progress struct {
	Series []Series `json:"series"` // none is empty
}

// A Series is a player's latest values on one board.
type Series struct {
	Board string `json:"board" ts:"BoardName"`
	Steps []Step `json:"steps"` // oldest first
}

// A Step is a rating after a match, or a run that became its player's entry.
type Step struct {
	Value    int       `json:"value"` // as in [Ranked]
	PlayedAt time.Time `json:"played_at"`
}
