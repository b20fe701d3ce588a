package proto

import "github.com/rowfall/rowfall/engine"

// A Board is what a client knows of one seat's game. It is a copyable value.
//
// The owner's board holds all that a step reads, so that with Rules set its
// Game can be played forward. Everybody else's has no Control, Garbage, Holes or Spike,
// no pieces beyond the previews, and no Tick until the game has ended.
type Board struct {
	engine.Game
	Own      bool
	Previews int // how many of Next may be shown
	Ack      int // to the owner: the last seq applied
	Pending  int // garbage rows queued
	Due      int // to others: how many of those are ready to rise
	Target   int // the seat that it attacks, or -1
}

// OwnBoard returns g as its player may see it.
func OwnBoard(g *engine.Game, target, ack int) Board {
	return Board{Game: *g, Own: true, Previews: g.Rules.Previews, Ack: ack, Pending: g.Garbage.Rows(), Target: target}
}

// PublicBoard returns g as anybody may see it at the given tick of the room.
func PublicBoard(g *engine.Game, target, tick int) Board {
	b := Board{Game: *g, Previews: g.Rules.Previews, Target: target}
	for _, batch := range g.Garbage[:g.Garbage.Len()] {
		b.Pending += int(batch.Rows)
		if int(batch.Ready) <= tick {
			b.Due += int(batch.Rows)
		}
	}
	b.Next, b.Control, b.Garbage = g.Next.First(g.Rules.Previews), engine.Control{}, engine.GarbageQueue{}
	b.Spike, b.Holes = engine.Spike{}, ""
	if g.End == engine.Playing {
		b.Tick = 0
	}
	return b
}

// blank is the board that a keyframe starts from.
func blank(width int, own bool, previews int) Board {
	return Board{Game: engine.Game{Board: engine.Board{Width: width}, HitBy: -1}, Own: own, Previews: previews, Target: -1}
}
