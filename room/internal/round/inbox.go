package round

import (
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const (
	// The most that may wait for one game.
	maxWaitingInputs  = 1024
	maxWaitingActions = 2048

	anyPiece = -1
)

// An inbox holds the inputs that wait for the next step.
type inbox struct {
	inputs  []input
	actions []engine.Action // those of the inputs, in a row
	seen    int             // the highest seq that was taken in
	ack     int             // the highest that was applied
	heardAt int             // the round's tick when the last came
}

type input struct {
	seq, tick, piece int
	landing          int
	actions          int // how many
}

// Queue keeps an input for the next step. Its stamps count only with stamped.
// An error is a *proto.Error.
func (g *Game) Queue(in *proto.Input, stamped bool) error {
	b := &g.inbox
	b.heardAt = g.round.tick
	if in.Seq <= b.seen {
		return nil
	}
	if len(b.inputs) == maxWaitingInputs || len(b.actions)+len(in.Actions) > maxWaitingActions {
		return proto.Refuse(proto.CodeRateLimited, "input_dropped", "Input {seq} was dropped: too many are waiting for their tick.", "seq", in.Seq)
	}
	next := input{seq: in.Seq, piece: anyPiece, landing: in.Landing, actions: len(in.Actions)}
	if stamped && in.Stamped {
		next.tick, next.piece = in.Tick, max(in.Piece, anyPiece)
	}
	b.inputs, b.actions = append(b.inputs, next), append(b.actions, in.Actions...)
	b.seen = in.Seq
	return nil
}

// run applies the waiting inputs, and brings the game up to the round's tick,
// or to within MaxTrail of it if its player predicts.
func (g *Game) run(predicts bool) {
	b := &g.inbox
	inputs, actions := 0, 0
	for ; inputs < len(b.inputs); inputs++ {
		in := &b.inputs[inputs]
		if g.entrant.Bot != 0 && in.tick > g.round.tick {
			break // a bot's stamps are its schedule
		}
		done := g.take(in, b.actions[actions:][:in.actions])
		actions += done
		in.actions -= done
		if in.actions > 0 {
			break
		}
		b.ack = in.seq
		g.owe(false)
	}
	b.inputs, b.actions = slices.Delete(b.inputs, 0, inputs), slices.Delete(b.actions, 0, actions)

	if predicts {
		g.stepTo(g.round.tick - proto.MaxTrail)
	} else {
		g.stepTo(g.round.tick)
	}
}

// take applies one input, and returns how many of its actions are done with.
// The rest are stamped for the game's next tick.
func (g *Game) take(in *input, actions []engine.Action) int {
	g.stepTo(min(in.tick, g.round.tick+proto.MaxLead))
	if in.piece != anyPiece && in.piece != g.state.Pieces {
		g.owe(len(actions) > 0)
		return len(actions)
	}
	for i, a := range actions {
		if !g.Alive() {
			break
		}
		if a == engine.Hard && in.landing != 0 && in.landing != proto.Landing(&g.state) {
			g.owe(true) // its player saw another board
			break
		}
		if !g.apply(a) {
			in.tick = g.state.Tick + 1
			if in.piece != anyPiece {
				in.piece = g.state.Pieces
			}
			return i
		}
	}
	return len(actions)
}

// Unattended reports whether the game of a player who predicts is about to move
// on without them, although they would have reported that by now.
func (g *Game) Unattended() bool {
	const fallsUnheard = 3 * second // a fall harms less than a lock, and a hiccup should not pause a run
	quiet := g.round.tick - max(g.inbox.heardAt, g.round.held)
	if !g.Alive() || quiet < proto.MaxTrail || g.state.Tick > g.round.tick-proto.MaxTrail {
		return false
	}
	next := g.state
	next.Step()
	return next.Pieces != g.state.Pieces || next.Piece != g.state.Piece && quiet >= fallsUnheard
}
