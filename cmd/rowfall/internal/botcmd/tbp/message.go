package tbp

import (
	"fmt"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// boardWidth is the only width that the protocol can describe.
const boardWidth = 10

// bare is a message with no fields.
type bare struct {
	Type string `json:"type"`
}

type start struct {
	bare
	Hold       *engine.Kind                               `json:"hold"`
	Queue      []engine.Kind                              `json:"queue"`
	Combo      int                                        `json:"combo"`
	BackToBack bool                                       `json:"back_to_back"`
	Board      [engine.FieldRows][boardWidth]*engine.Kind `json:"board"`
}

type newPiece struct {
	bare
	Piece engine.Kind `json:"piece"`
}

type play struct {
	bare
	Move struct {
		Location location    `json:"location"`
		Spin     engine.Spin `json:"spin"`
	} `json:"move"`
}

// A reply holds what is read of any message from a program. A move's spin is
// not read: programs get it wrong, and the route decides it.
type reply struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
	Moves  []struct {
		Location location `json:"location"`
	} `json:"moves"`
}

// A location places a piece by its centre.
type location struct {
	Type        string `json:"type"`
	Orientation string `json:"orientation"`
	X           int    `json:"x"`
	Y           int    `json:"y"`
}

var orientations = []string{"north", "east", "south", "west"}

func (l location) String() string {
	return fmt.Sprintf("%.8q facing %.8q at x=%d y=%d", l.Type, l.Orientation, l.X, l.Y)
}

// piece returns the piece at l, unless l names no piece or no orientation.
func (l location) piece() (p engine.Piece, ok bool) {
	p.Rot = slices.Index(orientations, l.Orientation)
	if p.Kind.UnmarshalText([]byte(l.Type)) != nil || p.Kind < engine.I || p.Kind > engine.Z || p.Rot < 0 {
		return p, false
	}
	c := centre(p)
	return p.Moved(l.X-c.X, l.Y-c.Y), true
}

// centre returns the cell of p's box that the protocol places it by.
func centre(p engine.Piece) engine.Point {
	switch p.Kind {
	case engine.I:
		return [...]engine.Point{{X: 1, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}}[p.Rot]
	case engine.O:
		return [...]engine.Point{{X: 0, Y: 0}, {X: 0, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 0}}[p.Rot]
	default:
		return engine.Point{X: 1, Y: 1}
	}
}
