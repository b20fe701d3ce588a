package tbp

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// A position is what a program is told of a game.
type position struct {
	stack
	queue []engine.Kind // the falling piece, then the previews
}

// A stack is the part of a position that only a start can set.
type stack struct {
	board      engine.Board
	hold       engine.Kind
	combo      int
	backToBack bool
}

func positionOf(g *engine.Game) position {
	previews := g.Next[:min(g.Next.Len(), g.Rules.Previews)]
	return position{stackOf(g), append([]engine.Kind{g.Piece.Kind}, previews...)}
}

func stackOf(g *engine.Game) stack { return stack{g.Board, g.Hold, g.Combo, g.BackToBack > 0} }

// after returns where a program that knows p stands once it has played the
// move that led to next.
func (p position) after(next *engine.Game) position {
	used := 1
	if p.hold == engine.Empty && next.Hold != engine.Empty {
		used++
	}
	return position{stackOf(next), p.queue[used:]}
}

// newPieces returns the messages that lead from p to now, if new pieces are
// all that sets them apart.
func (p position) newPieces(now position) (messages []any, ok bool) {
	known := len(p.queue)
	if p.stack != now.stack || known > len(now.queue) || !slices.Equal(p.queue, now.queue[:known]) {
		return nil, false
	}
	for _, k := range now.queue[known:] {
		messages = append(messages, newPiece{bare{"new_piece"}, k})
	}
	return messages, true
}

func (p position) start() start {
	s := start{bare: bare{"start"}, Hold: orNull(p.hold), Queue: p.queue, Combo: p.combo, BackToBack: p.backToBack}
	for y, row := range p.board.Rows {
		for x := range boardWidth {
			s.Board[y][x] = orNull(row.At(x))
		}
	}
	return s
}

func orNull(k engine.Kind) *engine.Kind {
	if k == engine.Empty {
		return nil
	}
	return &k
}
