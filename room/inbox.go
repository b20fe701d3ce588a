package room

import (
	"slices"

	"github.com/google/uuid"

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
}

type input struct {
	seq, tick, piece int
	actions          int // how many
}

func (r *Room) input(m *member, in *proto.Input) error {
	g := r.gameOf(m)
	if g == nil || !g.alive() || r.phase() != proto.Playing || in.Round != uuid.Nil && in.Round != r.round.id {
		return nil
	}
	return g.inbox.add(in, m.predicts)
}

func (b *inbox) add(in *proto.Input, stamped bool) error {
	if in.Seq <= b.seen {
		return nil
	}
	if len(b.inputs) == maxWaitingInputs || len(b.actions)+len(in.Actions) > maxWaitingActions {
		return proto.Errorf(proto.CodeRateLimited, "Input %d was dropped: too many are waiting for their tick.", in.Seq)
	}
	next := input{seq: in.Seq, piece: anyPiece, actions: len(in.Actions)}
	if stamped && in.Stamped {
		next.tick, next.piece = in.Tick, max(in.Piece, anyPiece)
	}
	b.inputs, b.actions, b.seen = append(b.inputs, next), append(b.actions, in.Actions...), in.Seq
	return nil
}

// run applies the waiting inputs, and brings the game up to the round's tick,
// or to within MaxTrail of it if its player predicts.
func (g *game) run(rd *round, predicts bool) {
	b := &g.inbox
	inputs, actions := 0, 0
	for ; inputs < len(b.inputs); inputs++ {
		in := &b.inputs[inputs]
		if g.entrant.Bot != 0 && in.tick > rd.tick {
			break // a bot's stamps are its schedule
		}
		done := g.take(rd, in, b.actions[actions:][:in.actions])
		actions += done
		if in.actions -= done; in.actions > 0 {
			break
		}
		b.ack = in.seq
		g.owner.owe(false)
	}
	b.inputs, b.actions = slices.Delete(b.inputs, 0, inputs), slices.Delete(b.actions, 0, actions)

	if predicts {
		g.stepTo(rd, rd.tick-proto.MaxTrail)
	} else {
		g.stepTo(rd, rd.tick)
	}
}

// take applies one input, and returns how many of its actions are done with.
// The rest are stamped for the game's next tick.
func (g *game) take(rd *round, in *input, actions []engine.Action) int {
	g.stepTo(rd, min(in.tick, rd.tick+proto.MaxLead))
	if in.piece != anyPiece && in.piece != g.Pieces {
		g.owner.owe(len(actions) > 0)
		return len(actions)
	}
	for i, a := range actions {
		if g.alive() && !g.apply(rd, a) {
			if in.tick = g.Tick + 1; in.piece != anyPiece {
				in.piece = g.Pieces
			}
			return i
		}
	}
	return len(actions)
}
