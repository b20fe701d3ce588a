package proto

// The quick-match socket answers a [Join] with a [Welcome], then sends
// Searching until it sends Matched and closes.

// Searching tells how the search for an opponent stands, each second.
type Searching struct {
	Rating  int `json:"rating"`
	Range   int `json:"range"`   // how far from it an opponent may be
	Seconds int `json:"seconds"` // spent waiting
	Others  int `json:"others"`  // who are searching too
	// BotLevel, once it is not 0, offers an unrated match against that level.
	BotLevel int `json:"bot_level,omitempty"`
}

// Matched names the room and the seat of a rated match. It starts when both
// players have joined.
type Matched struct {
	Code    string `json:"code"`
	SeatKey string `json:"seat_key"`
}
