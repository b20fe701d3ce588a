package engine

import "math/bits"

// A Lock describes what one piece did when it locked.
type Lock struct {
	Piece Piece `json:"piece"`
	// Cleared has a bit for each row that was cleared. Bit 0 is the bottom row
	// of the piece's box.
	Cleared    uint8 `json:"cleared"`
	Spin       Spin  `json:"spin"`
	BackToBack bool  `json:"back_to_back"`
	Perfect    bool  `json:"perfect"` // it left the board empty
	Combo      int   `json:"combo"`   // 0 for the first clear in a row
	Attack     int   `json:"attack"`  // garbage rows earned
	Sent       int   `json:"sent"`    // of those, the rows left after cancelling
	// Surge and Bonus are the parts of Attack that come from ending a long chain,
	// and from Rules.PerfectAttack.
	Surge int `json:"surge,omitempty"`
	Bonus int `json:"bonus,omitempty"`
}

// Lines returns the number of rows cleared.
func (l Lock) Lines() int { return bits.OnesCount8(l.Cleared) }

// skilled reports whether a clear is a quad or a spin.
func (l Lock) skilled() bool { return l.Lines() == 4 || l.Spin != NoSpin }

// Difficult reports whether a clear adds to the back-to-back chain, rather than end it.
func (r *Rules) Difficult(l Lock) bool { return l.skilled() || l.Perfect && r.PerfectChains }

// lock runs: place, clear, score, cancel, send, rise, spawn.
func (g *Game) lock() {
	l := Lock{Piece: g.Piece, Spin: g.Rules.Spin(&g.Board, g.Piece, g.Control.Twist)}
	cleared, dug := g.Board.place(g.Piece)
	l.Cleared, l.Perfect = cleared, cleared != 0 && g.Board.Height() == 0
	ended := g.chain(&l)
	g.earn(&l, ended, dug > 0)
	for _, rows := range l.attacks() {
		l.Sent += g.cancel(rows)
	}

	g.Last = l
	g.Score += g.Rules.scoreOf(l, g.Level())
	g.Pieces++
	g.Lines += l.Lines()
	g.Attack += l.Attack
	g.GarbageCleared += dug
	g.noteAttack(l.Attack)
	g.Sent += l.Sent
	g.Control.Held = false
	g.refill()

	switch r := g.Rules; {
	case r.GoalLines > 0 && g.Lines >= r.GoalLines, r.GoalGarbage > 0 && g.GarbageCleared >= r.GoalGarbage:
		g.end(Finished)
	case l.Cleared == 0 && r.LockOut && l.Piece.bottom() >= r.Height:
		g.end(LockOut)
	case l.Cleared == 0 && !g.rise():
		g.end(TopOut)
	default:
		g.spawn(g.Next.pop())
	}
}

// chain advances the combo and the back-to-back chain, and notes them in l.
// If l ends the chain, it returns how long that was.
func (g *Game) chain(l *Lock) (ended int) {
	if l.Cleared == 0 {
		g.Combo = 0
		return 0
	}
	l.Combo = g.Combo
	g.Combo++
	if !g.Rules.Difficult(*l) {
		ended, g.BackToBack = g.BackToBack, 0
		return ended
	}
	l.BackToBack = g.BackToBack > 0
	g.BackToBack++
	return 0
}
