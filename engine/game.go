// Package engine plays one player's game of falling blocks.
//
// A [Game] is a plain value: copy it to predict, search or save, and compare
// two with ==. It reads no clock and holds no random source. The caller drives
// it with [Game.Apply] and [Game.Step], and a [Dealer] feeds it pieces and
// garbage, so the same seed and calls give the same state on any machine.
// Nothing that runs during play allocates.
package engine

// TickRate is the number of ticks in a second.
const TickRate = 60

const linesPerLevel = 10

// A Game is the whole state of one player's game. Its fields are exported so
// that it can be sent and restored; change them only through its methods.
type Game struct {
	Rules *Rules // shared between copies, and never changed during a game
	Board Board
	Piece Piece // of kind Empty while the game waits to be fed, and once it has ended
	Next  Queue
	Hold  Kind

	Tick    int // the open tick: the one that takes actions now
	Control Control
	Garbage GarbageQueue
	HitBy   int // the From of the last garbage that rose, or -1
	// Holes has a digit for each row of Rules.GoalGarbage, from the top: its empty
	// column. Received says how many of them have risen.
	Holes string

	Combo      int // clears in a row
	BackToBack int // difficult clears in a row
	Last       Lock

	Pieces   int // locked
	Lines    int
	Score    int
	Attack   int // garbage rows earned
	Sent     int // of those, the rows left after cancelling
	Received int // garbage rows that rose

	GarbageCleared int   // those of Lines that came as garbage
	LargestSpike   int   // in rows
	Spike          Spike // the latest

	End End
}

// Control is the hidden state of the falling piece and of the open tick.
type Control struct {
	Fall    int   `json:"fall"`    // progress towards the next row, in millionths
	Timer   int   `json:"timer"`   // ticks of lock delay spent
	Resets  int   `json:"resets"`  // timer resets spent
	Lowest  int   `json:"lowest"`  // the lowest row that the piece has reached
	Touched bool  `json:"touched"` // it has touched down since it reached that row
	Twist   Twist `json:"twist"`   // how it last moved
	Held    bool  `json:"held"`    // hold was used since the last lock
	Actions int   `json:"actions"` // actions taken in the open tick
	Dropped bool  `json:"dropped"` // one of them was a hard drop
}

// New returns a game that waits for its first piece.
func New(rules *Rules) Game {
	return Game{Rules: rules, Board: Board{Width: rules.Width}, HitBy: -1}
}

// Level starts at 1 and rises every ten lines.
func (g *Game) Level() int { return 1 + g.Lines/linesPerLevel }

// secondsPast returns the whole seconds by which the game has outlasted a time.
func (g *Game) secondsPast(seconds int) int { return max(g.Tick/TickRate-seconds, 0) }

// Step closes the open tick, running gravity and then the lock timer, and
// opens the next. It does nothing once the game has ended.
func (g *Game) Step() {
	if g.End != Playing {
		return
	}
	if g.Piece.Kind != Empty {
		g.fall()
	}
	if g.Piece.Kind != Empty {
		g.runTimer()
	}
	if g.End != Playing {
		return // a game ends on the tick of its last lock, whatever caused the lock
	}
	g.Tick++
	g.Control.Actions, g.Control.Dropped = 0, false
	if goal := g.Rules.GoalSeconds; goal > 0 && g.Tick >= goal*TickRate {
		g.end(Finished)
	}
}

// Forfeit ends a game that is still being played.
func (g *Game) Forfeit() {
	if g.End == Playing {
		g.end(Forfeited)
	}
}

func (g *Game) end(why End) {
	g.End, g.Piece = why, Piece{}
}

// End says why a game is over.
type End uint8

// The ways that a game ends.
const (
	Playing   End = iota
	BlockOut      // a new piece overlapped the stack
	LockOut       // a piece locked wholly in the hidden rows
	TopOut        // garbage pushed the stack out of the field
	Forfeited     // the player left
	Finished      // the goal of lines, garbage or time was reached
)

var endNames = names[End]{"end", []string{"", "block_out", "lock_out", "top_out", "forfeit", "finished"}}

func (e End) String() string { return endNames.of(e) }

// MarshalText returns the name, which is empty for [Playing].
func (e End) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a name that MarshalText wrote.
func (e *End) UnmarshalText(text []byte) error { return endNames.parse(e, text) }
