// Package tbp runs a program that speaks the Tetris Bot Protocol, and turns its
// suggestions into moves. docs/bots.md describes what the program sees.
package tbp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
)

const (
	// A program that searches in the background has nothing to suggest straight
	// after a start. It gets thinkTime then, and again after each empty answer.
	thinkTime = 50 * time.Millisecond
	maxAsks   = 4

	maxMoves = 32 // of one suggestion that are tried
)

// ErrNoMove is wrapped by the error for a suggestion that cannot be played.
// It is the only error after which a [Program] can go on.
var ErrNoMove = errors.New("no move to play")

// A Program is a running bot. Its methods must not be called concurrently.
type Program struct {
	Name string // as it introduced itself

	process *process
	known   *position // what it is calculating from, or nil
}

// Start runs a command and waits until it has accepted the rules. The program
// has the timeout for each answer, now and later. After an error nothing is
// left running; otherwise call [Program.Close].
func Start(ctx context.Context, command []string, stderr io.Writer, timeout time.Duration) (*Program, error) {
	process, err := spawn(command, stderr, timeout)
	if err != nil {
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	p := &Program{process: process}
	if err := p.greet(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Program) greet(ctx context.Context) error {
	info, err := p.process.await(ctx, "info")
	if err != nil {
		return err
	}
	p.Name = info.Name
	if err := p.process.send(bare{"rules"}); err != nil {
		return err
	}
	_, err = p.process.await(ctx, "ready")
	return err
}

// Supports returns an error for rules that the protocol cannot describe.
func Supports(rules *engine.Rules) error {
	if rules.Width != boardWidth {
		return fmt.Errorf("the bot protocol needs a field %d columns wide, and this room's has %d", boardWidth, rules.Width)
	}
	return nil
}

// A Suggestion lists where a program wants a piece, best first.
type Suggestion struct{ places []location }

// Suggest brings the program up to date with g, and asks what to play.
func (p *Program) Suggest(ctx context.Context, g engine.Game) (s Suggestion, err error) {
	started, err := p.update(positionOf(&g))
	if err != nil {
		return s, err
	}
	for ask := 0; ask < maxAsks && len(s.places) == 0; ask++ {
		if started || ask > 0 {
			time.Sleep(thinkTime)
		}
		if err := p.process.send(bare{"suggest"}); err != nil {
			return s, err
		}
		r, err := p.process.await(ctx, "suggestion")
		if err != nil {
			return s, err
		}
		for _, m := range r.Moves[:min(len(r.Moves), maxMoves)] {
			s.places = append(s.places, m.Location)
		}
	}
	return s, nil
}

// update sends new pieces if nothing else has changed, or else a fresh start.
func (p *Program) update(now position) (started bool, err error) {
	if p.known != nil {
		if messages, ok := p.known.newPieces(now); ok {
			p.known = &now
			return false, p.process.send(messages...)
		}
	}
	if err := p.Stop(); err != nil {
		return false, err
	}
	p.known = &now
	return true, p.process.send(now.start())
}

// Play returns the moves, at a level's pace, to the first place in s that the
// piece can reach, and tells the program of it. The game is the one that s was
// made for, though the piece may have fallen since.
func (p *Program) Play(g engine.Game, s Suggestion, level int) ([]bot.Move, error) {
	if len(s.places) == 0 {
		return nil, fmt.Errorf("%w: the program suggested nothing", ErrNoMove)
	}
	for _, place := range s.places {
		to, ok := place.piece()
		if !ok {
			continue
		}
		if moves := bot.Route(g, to, level); moves != nil {
			return moves, p.played(g, place, moves)
		}
	}
	why := "is out of reach"
	if _, ok := s.places[0].piece(); !ok {
		why = "names no piece or no orientation"
	}
	return nil, fmt.Errorf("%w: the program's first choice, %v, %s", ErrNoMove, s.places[0], why)
}

func (p *Program) played(g engine.Game, place location, moves []bot.Move) error {
	g.Garbage = engine.GarbageQueue{} // the program does not know that any will rise
	for _, m := range moves {
		for range m.Wait {
			g.Step()
		}
		g.Apply(m.Action)
	}
	*p.known = p.known.after(&g)
	message := play{bare: bare{"play"}}
	message.Move.Location, message.Move.Spin = place, g.Last.Spin
	return p.process.send(message)
}

// Stop lets the program rest until the next [Program.Suggest]. Call it again at
// any time to learn whether the program has ended meanwhile.
func (p *Program) Stop() error {
	if p.known == nil {
		return p.process.ended()
	}
	p.known = nil
	return p.process.send(bare{"stop"})
}

// Close asks the program to quit, kills it if it does not, and reaps it.
func (p *Program) Close() { p.process.close(bare{"quit"}) }
