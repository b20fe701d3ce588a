package botcmd

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

const (
	// While it waits for a plan, the game is held this many ticks behind the
	// room, so that a program's answer takes up the level's pause for thought
	// rather than add to it.
	thinkingTrail = 12
	// With no action to send, the tick is reported this often, for watchers to
	// see the piece fall and for the round to be able to end.
	reportEvery = 6

	// maxUnconfirmed is the most inputs that are sent without an answer.
	maxUnconfirmed = 256
)

// A round predicts the bot's own game, and turns plans into stamped inputs.
// It reads no clock and no socket.
type round struct {
	id    uuid.UUID
	rules engine.Rules

	confirmed   proto.Board
	unconfirmed []proto.Input
	seq, stamp  int // of the last input

	plan    []bot.Move
	planned engine.Game // as the plan expects it to be, before its next wait
}

// confirm takes the server's word for the game.
func (r *round) confirm(b *proto.Board) {
	if b.Ack < r.confirmed.Ack { // the server has gone back to a saved state
		r.unconfirmed, r.plan, r.stamp = nil, nil, b.Tick
	}
	r.confirmed, r.seq = *b, max(r.seq, b.Ack)
	r.confirmed.Rules = &r.rules
	r.unconfirmed = slices.DeleteFunc(r.unconfirmed, func(in proto.Input) bool { return in.Seq <= b.Ack })
}

// live reports whether the server has sent the game, and has not seen it end.
func (r *round) live() bool { return r.confirmed.Own && r.confirmed.End == engine.Playing }

// predict returns the game as the server will have it once it has applied all
// inputs and come to at least the given tick.
func (r *round) predict(tick int) engine.Game {
	g := r.confirmed.Game
	for _, in := range r.unconfirmed {
		stepTo(&g, in.Tick)
		if len(in.Actions) > 0 && in.Piece == g.Pieces {
			g.Apply(in.Actions[0])
		}
	}
	stepTo(&g, tick)
	return g
}

func stepTo(g *engine.Game, tick int) {
	for g.Tick < tick && g.End == engine.Playing {
		g.Step()
	}
}

// unplanned returns the game to plan from, if it has a piece and no plan.
func (r *round) unplanned(now int) (g engine.Game, ok bool) {
	if len(r.plan) > 0 {
		return g, false
	}
	g = r.predict(now - thinkingTrail)
	// Without the previews, which a slow line can hold up, a plan would be worse
	// and a program could not be told the whole position.
	return g, g.Piece.Kind != engine.Empty && g.Next.Len() >= r.rules.Previews
}

// follow adopts moves that were planned from g.
func (r *round) follow(g engine.Game, moves []bot.Move) { r.planned, r.plan = g, moves }

// due returns the inputs to send by the given tick. It drops a plan that the
// server has overtaken, by stepping the game or by raising garbage.
func (r *round) due(now int) []proto.Input {
	first := len(r.unconfirmed)
	if first >= maxUnconfirmed {
		return nil
	}
	for len(r.plan) > 0 && r.planned.Tick+r.plan[0].Wait <= now {
		m, want := r.plan[0], &r.planned
		tick := want.Tick + m.Wait
		stepTo(want, tick)
		if g := r.predict(tick); g.Tick != tick || g.Pieces != want.Pieces || g.Piece != want.Piece || g.Board != want.Board {
			r.plan = nil
			break
		}
		r.add(tick, want.Pieces, m.Action)
		want.Apply(m.Action)
		r.plan = r.plan[1:]
	}
	if len(r.plan) == 0 {
		now -= thinkingTrail
	}
	if now >= r.stamp+reportEvery {
		r.add(now, -1)
	}
	return r.unconfirmed[first:]
}

func (r *round) add(tick, piece int, actions ...engine.Action) {
	r.seq, r.stamp = r.seq+1, tick
	r.unconfirmed = append(r.unconfirmed, proto.Input{
		Seq: r.seq, Round: r.id, Stamped: true, Tick: tick, Piece: piece, Actions: actions,
	})
}
