package sample

import (
	"encoding/json"
	"time"
)

// A Suit is one of two.
type Suit string

const (
	Hearts Suit = "hearts" // red
	Spades Suit = "spades"
)

type Base struct {
	ID int `json:"id"`
}

// A Root has a [Suit],
// and more.
type Root struct {
	Base
	Suits   []Suit          `json:"suits"` // in order
	Next    *Root           `json:"next"`
	Count   *int            `json:"count,omitempty"`
	At      time.Time       `json:"at,omitzero"`
	Size    string          `json:"size" choices:"s m"`
	Way     string          `json:"way" choices:"up down" ts:"Way"`
	Raw     json.RawMessage `json:"raw" ts:"number"`
	Flags   map[string]bool
	Skipped int `json:"-"`
	hidden  int
}

type Vague struct {
	Raw json.RawMessage `json:"raw"`
}
