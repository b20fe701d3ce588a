package engine

// An Action is one thing that a player does.
type Action uint8

// The actions. Their numbers are their binary form.
const (
	Left Action = iota
	Right
	LeftWall
	RightWall
	CW
	CCW
	Flip
	Soft  // down one row
	Sonic // down to the floor, without locking
	Hard
	Hold
)

var actionNames = names[Action]{"action", []string{
	"left", "right", "left_wall", "right_wall", "cw", "ccw", "flip", "soft", "sonic", "hard", "hold",
}}

func (a Action) String() string { return actionNames.of(a) }

// MarshalText returns the action's name.
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an action's name.
func (a *Action) UnmarshalText(text []byte) error { return actionNames.parse(a, text) }

const maxActionsPerTick = 32

// Apply takes an action in the open tick. An action that the piece has no room
// for is taken and does nothing.
//
// A tick takes at most 32 actions and one hard drop. Past that, Apply changes
// nothing and returns false, and the action should wait for the next tick.
func (g *Game) Apply(a Action) bool {
	if g.Piece.Kind == Empty {
		return true
	}
	if g.Control.Actions == maxActionsPerTick || a == Hard && g.Control.Dropped {
		return false
	}
	g.Control.Actions++
	switch a {
	case Left:
		g.shift(g.Piece.Moved(-1, 0))
	case Right:
		g.shift(g.Piece.Moved(1, 0))
	case LeftWall:
		g.shift(g.Board.Slide(g.Piece, -1, 0))
	case RightWall:
		g.shift(g.Board.Slide(g.Piece, 1, 0))
	case CW, CCW, Flip:
		g.turn(a)
	case Soft:
		g.scoreDrop(g.descend(1), softDropPoints)
	case Sonic:
		g.scoreDrop(g.descend(FieldRows), softDropPoints)
	case Hard:
		g.Control.Dropped = true
		g.scoreDrop(g.descend(FieldRows), hardDropPoints)
		g.lock()
	case Hold:
		g.hold()
	}
	return true
}

func (g *Game) shift(to Piece) {
	if to != g.Piece && g.Board.Fits(to) {
		g.steer(to, Untwisted)
	}
}

func (g *Game) turn(a Action) {
	to, twist := g.Rules.Turn(&g.Board, g.Piece, a)
	if twist == Untwisted {
		return
	}
	if to.Y > g.Piece.Y {
		// Otherwise kicks could keep a piece in the air for ever.
		g.Control.Touched = true
	}
	g.steer(to, twist)
}

// descend lowers the piece by up to limit rows, and returns how far it went.
func (g *Game) descend(limit int) (rows int) {
	for rows < limit && !g.resting() {
		g.Piece.Y--
		rows++
	}
	if rows > 0 {
		g.Control.Twist = Untwisted
		g.settle()
	}
	return rows
}

func (g *Game) hold() {
	if !g.Rules.Hold || g.Control.Held {
		return
	}
	held := g.Hold
	g.Hold, g.Control.Held = g.Piece.Kind, true
	if held == Empty {
		held = g.Next.pop()
	}
	g.spawn(held)
}
