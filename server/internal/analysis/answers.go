package analysis

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/coach"
)

// An Analysis is the coach's view of one seat's game in a round.
type Analysis struct {
	Seat   int           `json:"seat"`
	Pieces []GradedPiece `json:"pieces"` // each that locked, in order
}

// A GradedPiece is one lock, and the coach's note on it.
type GradedPiece struct {
	Tick   int          `json:"tick"` // in which the piece appeared
	Played engine.Piece `json:"played"`
	coach.Note
}

// Progress answers while the coach is at work.
type Progress struct {
	Graded int `json:"graded"`
	Of     int `json:"of"`
}
