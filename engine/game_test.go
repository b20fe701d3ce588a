package engine

import (
	"strings"
	"testing"
)

func TestPresets(t *testing.T) {
	type row struct {
		width, height, lockDelay, lockResets, previews        int
		hold, ghost, lockOut                                  bool
		randomizer, kicks, spins, scoring, attack, gravityLaw string
	}
	for name, want := range map[string]row{
		"versus":    {10, 20, 30, 15, 5, true, true, false, "bag", "srs+", "t", "guideline", "multiplier", "ramp"},
		"league":    {10, 20, 30, 15, 5, true, true, false, "bag", "srs+", "t", "guideline", "multiplier", "ramp"},
		"guideline": {10, 20, 30, 15, 5, true, true, true, "bag", "srs", "t", "guideline", "guideline", "ramp"},
		"casual":    {10, 20, 30, 15, 3, false, true, true, "bag", "simple", "none", "guideline", "plain", "levels"},
		"classic":   {10, 15, 0, 0, 0, false, false, true, "uniform", "none", "none", "lines", "plain", "fixed"},
	} {
		r := preset(name)
		equal(t, name, row{
			r.Width, r.Height, r.LockDelay, r.LockResets, r.Previews, r.Hold, r.Ghost, r.LockOut,
			r.Randomizer, r.Kicks, r.Spins, r.Scoring, r.Attack, r.Gravity,
		}, want)
	}
	if _, ok := Preset("turbo"); ok {
		t.Error("an unknown preset was found")
	}
}

func TestHoldSwapsOncePerPiece(t *testing.T) {
	g := begin(preset("versus"), "TILJ")
	for _, c := range []struct {
		script        string
		falling, held Kind
	}{
		{"cw left soft hold", I, T},
		{"1 hold", I, T},
		{"hard", L, T},
		{"hold", T, L},
		{"hold", T, L},
	} {
		play(t, g, c.script)
		equal(t, "falling after "+c.script, g.Piece, g.Rules.Spawn(c.falling).Moved(0, -1))
		equal(t, "held after "+c.script, g.Hold, c.held)
	}
	equal(t, "queue", g.Next, queueOf("J"))
}

func TestHoldCanBeOff(t *testing.T) {
	g := begin(preset("casual"), "TI")
	play(t, g, "hold")
	equal(t, "falling", g.Piece.Kind, T)
	equal(t, "held", g.Hold, Empty)
}

func TestHoldTurnAndDropInOneTick(t *testing.T) {
	g := begin(preset("versus"), "ITO")
	play(t, g, "hold cw hard")
	wantRows(t, draw(&g.Board, Piece{}, 0), panel(`
		....#.....
		....##....
		....#.....`, 0))
	equal(t, "held", g.Hold, I)
	equal(t, "falling", g.Piece, g.Rules.Spawn(O).Moved(0, -1))
}

func TestATicksBudget(t *testing.T) {
	for _, c := range []struct {
		script string
		excess Action
	}{
		{strings.Repeat("left right ", 16), Left},
		{"hard" + strings.Repeat(" left", 31), Right},
		{"hard left", Hard},
		{"hard hold", Hard},
	} {
		g := begin(preset("versus"), "TTTT")
		play(t, g, c.script)
		before := *g
		if g.Apply(c.excess) || *g != before {
			t.Errorf("%v was taken after %q", c.excess, c.script)
		}
		g.Step()
		if !g.Apply(c.excess) {
			t.Errorf("%v was refused a tick after %q", c.excess, c.script)
		}
	}
}

func TestATickRunsActionsThenGravityThenTheTimer(t *testing.T) {
	// The move gets over the well in time, and the landing tick counts for the timer.
	story(t, preset("versus", func(r *Rules) { r.GravityRate, r.LockDelay = 2_000_000, 1 }), "right 1", `
		OO...  .....
		OO...  .....
		#..#.  ####.
		#..#.  ####.`)
}

// tower returns a game of O pieces whose columns are filled up to a height.
func tower(r *Rules, height int, columns ...int) *Game {
	g := begin(r, "OOO")
	for y := range height {
		for _, x := range columns {
			g.Board.Rows[y] = g.Board.Rows[y].With(x, Garbage)
		}
	}
	put(g, r.Spawn(O))
	return g
}

func TestDeaths(t *testing.T) {
	const asideAndDrop = "left_wall hard"
	for _, c := range []struct {
		name, script string
		game         *Game
		garbage      uint16
		want         End
	}{
		{"the next piece overlaps the stack", "hard", tower(preset("versus"), 19, 4), 0, BlockOut},
		{"the next piece just fits", "hard", tower(preset("versus"), 18, 4), 0, Playing},
		{"the piece from hold overlaps the stack", "hold", tower(preset("versus"), 21, 4), 0, BlockOut},
		{"a lock wholly in the hidden rows", asideAndDrop, tower(preset("guideline"), 20, 0), 0, LockOut},
		{"the same on a lower field", asideAndDrop, tower(preset("classic"), 15, 0), 0, LockOut},
		{"the same without lock-out", asideAndDrop, tower(preset("versus"), 20, 0), 0, Playing},
		{"a lock partly in view", asideAndDrop, tower(preset("guideline"), 19, 0), 0, Playing},
		{"garbage pushes a cell to row 39", asideAndDrop, tower(preset("versus"), 38, 9), 2, Playing},
		{"garbage pushes a cell past it", asideAndDrop, tower(preset("versus"), 38, 9), 3, TopOut},
	} {
		c.game.Garbage[0].Rows = c.garbage
		play(t, c.game, c.script)
		equal(t, c.name, c.game.End, c.want)
	}
}

func TestAHiddenLockThatClearsIsNoLockOut(t *testing.T) {
	g := tower(preset("guideline"), 20, 4)
	g.Board.Rows[20] = lowBits.With(4, Empty).With(5, Empty)
	g.Next = Queue{}
	play(t, g, "hard")
	equal(t, "lines", g.Lines, 1)
	equal(t, "end", g.End, Playing)
}

func TestAGoalOfLines(t *testing.T) {
	for lines, want := range map[int]End{37: Playing, 38: Finished, 39: Finished} {
		g := scene(t, preset("versus", func(r *Rules) { r.GoalLines = 40 }), dropForADouble)
		g.Lines = lines
		play(t, g, "hard")
		equal(t, "end", g.End, want)
	}
}

func TestAGoalOfTime(t *testing.T) {
	g := begin(preset("versus", func(r *Rules) { r.GoalSeconds = 2 }), "T")
	play(t, g, "119")
	equal(t, "end a tick early", g.End, Playing)
	play(t, g, "5")
	equal(t, "end", g.End, Finished)
	equal(t, "tick", g.Tick, 120)
}

func TestAnEndedGameNeverChanges(t *testing.T) {
	forfeited, blocked := begin(preset("versus"), "TT"), tower(preset("versus"), 19, 4)
	forfeited.Forfeit()
	play(t, blocked, "hard")
	for g, want := range map[*Game]End{forfeited: Forfeited, blocked: BlockOut} {
		before, d := *g, NewDealer(Seed{})
		play(t, g, "left cw hold hard 100")
		d.Deal(g)
		g.Forfeit()
		equal(t, "game", *g, before)
		equal(t, "end", g.End, want)
	}
}

func TestAGameOutOfPiecesWaitsForMore(t *testing.T) {
	g, d := begin(preset("versus"), "T"), NewDealer(Seed{})
	play(t, g, "hard 100 left hard")
	equal(t, "pieces", g.Pieces, 1)
	equal(t, "end", g.End, Playing)
	d.Deal(g)
	play(t, g, "hard")
	equal(t, "pieces once dealt", g.Pieces, 2)
}
