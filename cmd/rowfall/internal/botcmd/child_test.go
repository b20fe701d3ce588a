package botcmd

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
)

// childFlag makes the test binary a program that speaks the bot protocol.
const childFlag = "-as-child"

// kickedSpin marks the move that only a kick can make.
const kickedSpin = " by a kick"

func child(manner string) []string { return []string{os.Args[0], childFlag, manner} }

// runChild serves the protocol in one of three manners: "spinner" plays, "mute"
// suggests nothing, and "crash" exits when it is asked for a move. The spinner
// writes the cells of each move that it is told was played to standard error.
func runChild(manner string) {
	rules, _ := engine.Preset("versus")
	s := spinner{rules: rules}
	fmt.Println(`{"type":"info","name":"Spinner","version":null,"author":null,"features":[]}`)
	for in := json.NewDecoder(os.Stdin); ; {
		var m struct {
			Type        string
			Hold, Piece engine.Kind
			Queue       []engine.Kind
			Board       [][]engine.Kind
		}
		if in.Decode(&m) != nil {
			return
		}
		switch {
		case m.Type == "rules":
			fmt.Println(`{"type":"ready"}`)
		case m.Type == "start":
			s.start(m.Board, m.Hold, m.Queue)
		case m.Type == "new_piece":
			s.queue = append(s.queue, m.Piece)
		case m.Type == "play":
			line := cellsOf(s.chosen)
			if s.spinning {
				line += kickedSpin
			}
			fmt.Fprintln(os.Stderr, line)
			s.play()
		case m.Type == "suggest" && manner == "spinner":
			s.chosen = s.choose()
			fmt.Printf(`{"type":"suggestion","moves":[{"location":%s,"spin":"none"}],"move_info":null}`+"\n", locationOf(s.chosen))
		case m.Type == "suggest" && manner == "mute":
			fmt.Println(`{"type":"suggestion","moves":[]}`)
		case m.Type == "suggest":
			os.Exit(7)
		}
	}
}

func cellsOf(p engine.Piece) string {
	cells := p.Cells()
	slices.SortFunc(cells[:], func(a, b engine.Point) int { return (a.Y-b.Y)*engine.MaxWidth + a.X - b.X })
	return fmt.Sprint(p.Kind, cells)
}

func locationOf(p engine.Piece) string {
	// The engine lists a piece's cells in one order in every rotation, and the
	// centre is the same one of them.
	centre := p.Cells()[map[engine.Kind]int{engine.I: 1, engine.J: 1, engine.L: 1, engine.S: 1, engine.T: 1, engine.Z: 2}[p.Kind]]
	orientation := []string{"north", "east", "south", "west"}[p.Rot]
	return fmt.Sprintf(`{"type":"%v","orientation":%q,"x":%d,"y":%d}`, p.Kind, orientation, centre.X, centre.Y)
}

// A spinner holds a T, builds a slot that only a kick can enter, and spins the
// T into it. Once it has also seen garbage, it tops out to end the round.
type spinner struct {
	rules  engine.Rules
	board  engine.Board
	hold   engine.Kind
	queue  []engine.Kind
	chosen engine.Piece

	spinning, spun, sawGarbage bool
}

func (s *spinner) start(rows [][]engine.Kind, hold engine.Kind, queue []engine.Kind) {
	s.board, s.hold, s.queue = engine.Board{Width: s.rules.Width}, hold, queue
	for y, row := range rows {
		for x, k := range row {
			s.board.Rows[y] = s.board.Rows[y].With(x, k)
			s.sawGarbage = s.sawGarbage || k == engine.Garbage
		}
	}
}

func (s *spinner) play() {
	if s.chosen.Kind != s.queue[0] {
		if s.hold, s.queue[0] = s.queue[0], s.hold; s.queue[0] == engine.Empty {
			s.queue = s.queue[1:]
		}
	}
	s.board, s.queue, s.spun = s.locked(s.board, s.chosen), s.queue[1:], s.spun || s.spinning
}

func (s *spinner) choose() engine.Piece {
	queue := s.queue
	s.spinning = false
	if s.spun && s.sawGarbage {
		return s.board.Slide(s.rules.Spawn(queue[0]), 0, -1)
	}
	if !s.spun && (s.hold == engine.T || queue[0] == engine.T) {
		if s.hold != engine.T {
			queue = queue[1:]
		}
		for depth := range 4 {
			if pieces := s.setUp(s.board, queue[:depth]); pieces != nil {
				s.spinning = depth == 0
				return pieces[0]
			}
		}
	}
	g := gameWith(&s.rules, s.board, s.rules.Spawn(queue[0]))
	for _, m := range bot.Plan(g, 2) { // a level that does not hold
		stepTo(&g, g.Tick+m.Wait)
		g.Apply(m.Action)
	}
	return g.Last.Piece
}

// setUp returns drops of the given pieces that leave a slot, and the T in it.
func (s *spinner) setUp(b engine.Board, queue []engine.Kind) []engine.Piece {
	if len(queue) == 0 {
		return s.slot(&b)
	}
	for _, p := range drops(&b, queue[0]) {
		if len(queue) == 1 && !roofsASlot(b, p) {
			continue
		}
		if rest := s.setUp(s.locked(b, p), queue[1:]); rest != nil {
			return append([]engine.Piece{p}, rest...)
		}
	}
	return nil
}

func (s *spinner) slot(b *engine.Board) []engine.Piece {
	for _, p := range drops(b, engine.T) {
		for _, from := range []engine.Piece{p, b.Slide(p, -1, 0), b.Slide(p, 1, 0)} {
			for _, turn := range []engine.Action{engine.CW, engine.CCW} {
				to, twist := s.rules.Turn(b, b.Slide(from, 0, -1), turn)
				if s.rules.Spin(b, to, twist) == engine.FullSpin && needsKick(b, to) {
					return []engine.Piece{to}
				}
			}
		}
	}
	return nil
}

// roofsASlot is a quick test of whether p would cover a tight place for a T.
func roofsASlot(b engine.Board, p engine.Piece) bool {
	cells := p.Cells()
	for _, c := range cells {
		b.Rows[c.Y] = b.Rows[c.Y].With(c.X, p.Kind)
	}
	for _, c := range cells {
		if c.Y == 0 || b.Rows[c.Y-1].At(c.X) != engine.Empty {
			continue
		}
		for rot := range 4 {
			t := engine.Piece{Kind: engine.T, Rot: rot}
			for _, under := range t.Cells() {
				if t := t.Moved(c.X-under.X, c.Y-1-under.Y); b.Fits(t) && needsKick(&b, t) {
					return true
				}
			}
		}
	}
	return false
}

// needsKick reports whether p fits so tightly that no shift, fall or plain turn
// can have brought it there.
func needsKick(b *engine.Board, p engine.Piece) bool {
	for turns, step := range []engine.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		turned := p
		turned.Rot = (p.Rot + turns) % 4
		if b.Fits(p.Moved(step.X, step.Y)) || turns > 0 && b.Fits(turned) {
			return false
		}
	}
	return true
}

func drops(b *engine.Board, k engine.Kind) (all []engine.Piece) {
	top, rotations := b.Height(), [...]int{engine.I: 2, engine.J: 4, engine.L: 4, engine.O: 1, engine.S: 2, engine.T: 4, engine.Z: 2}
	for rot := range rotations[k] {
		for x := -2; x < b.Width; x++ {
			if p := (engine.Piece{Kind: k, Rot: rot, X: x, Y: top}); b.Fits(p) {
				all = append(all, b.Slide(p, 0, -1))
			}
		}
	}
	return all
}

func (s *spinner) locked(b engine.Board, p engine.Piece) engine.Board {
	g := gameWith(&s.rules, b, p)
	g.Apply(engine.Hard)
	return g.Board
}

func gameWith(rules *engine.Rules, b engine.Board, p engine.Piece) engine.Game {
	g := engine.New(rules)
	g.Board, g.Piece, g.Control.Lowest = b, p, engine.FieldRows
	return g
}
