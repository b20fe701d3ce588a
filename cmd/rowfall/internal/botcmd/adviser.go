package botcmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/botcmd/tbp"
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
)

// maxMisses is how many pieces in a row a program may have no move for. A sound
// program has none when it is about to top out, and does so in fewer than this.
const maxMisses = 6

// An adviser gets plans from a program without ever waiting for it.
type adviser struct {
	program *tbp.Program
	level   int
	say     func(format string, args ...any)

	question *question // the one that is out, or nil
	misses   int
}

// A question's answer may be read once done is closed.
type question struct {
	game   engine.Game
	cancel func()
	done   chan struct{}

	answer tbp.Suggestion
	err    error
}

// plan returns the moves for g, or none yet. Call it again until it has some.
func (a *adviser) plan(ctx context.Context, g engine.Game) ([]bot.Move, error) {
	if a.question == nil {
		a.ask(ctx, g)
		return nil, nil
	}
	q, err := a.collect()
	if q == nil || q.game.Pieces != g.Pieces || q.game.Board != g.Board || q.game.Hold != g.Hold || q.game.Rules != g.Rules {
		return nil, err // not answered yet, or only after the game had moved on
	}
	moves, err := a.program.Play(g, q.answer, a.level)
	if !errors.Is(err, tbp.ErrNoMove) {
		a.misses = 0
		return moves, err
	}
	if a.misses++; a.misses == maxMisses {
		return nil, fmt.Errorf("gave up after %d pieces in a row with %w", maxMisses, err)
	}
	a.say("Dropping piece %d where it is, with %v.", g.Pieces+1, err)
	return []bot.Move{{Wait: thinkingTrail, Action: engine.Hard}}, nil
}

func (a *adviser) ask(ctx context.Context, g engine.Game) {
	q := &question{game: g, done: make(chan struct{})}
	ctx, q.cancel = context.WithCancel(ctx)
	a.question = q
	go func() {
		defer close(q.done)
		defer q.cancel()
		q.answer, q.err = a.program.Suggest(ctx, g)
	}()
}

// collect returns the question that was out, if it has been answered.
func (a *adviser) collect() (*question, error) {
	q := a.question
	select {
	case <-q.done:
		if a.question = nil; q.err != nil {
			return nil, q.err
		}
		return q, nil
	default:
		return nil, nil
	}
}

// rest is called in place of plan while there is no game to play. It stops the
// program's search, and notices if the program ends.
func (a *adviser) rest() error {
	if a.question != nil {
		_, err := a.collect()
		return err
	}
	a.misses = 0
	return a.program.Stop()
}

func (a *adviser) close() {
	if q := a.question; q != nil {
		q.cancel()
		<-q.done
	}
	a.program.Close()
}
