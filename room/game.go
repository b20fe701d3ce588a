package room

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A game is one entrant's part in a round.
type game struct {
	engine.Game
	dealer  engine.Dealer
	entrant proto.Entrant
	diedAt  int // the earlier of its own tick and the round's

	recorder replay.Recorder
	saved    int // how much of its track

	inbox    inbox
	thinking bool // a Turn is out for this bot

	handicap int
	carry    int // hundredths of a row that the handicap has left over
	incoming int // rows that were ever aimed at it
	target   int // the seat that it attacks
	picked   int // the seat that its player chose
	attacker int // the seat that last attacked it

	moved bool // what others see of it has changed since the last frame
	owner ownerFeed
}

func (g *game) alive() bool { return g.End == engine.Playing }

// Every change to the engine's state goes through apply, stepTo, receive or
// forfeit, so that the track misses nothing.

func (g *game) apply(rd *round, a engine.Action) bool {
	locked := g.Pieces
	if !g.Apply(a) {
		return false
	}
	g.record(rd, func(r *replay.Recorder) { r.Action(g.Tick, a) })
	g.touch(false)
	g.follow(rd, locked)
	return true
}

func (g *game) stepTo(rd *round, tick int) {
	for g.Tick < tick && g.alive() {
		locked, piece := g.Pieces, g.Piece
		g.Step()
		rd.stepped++
		if g.Piece != piece || g.Pieces != locked {
			g.touch(false)
			g.follow(rd, locked)
		}
	}
}

// follow deals with what an action or a step led to, given the count of locked
// pieces before it.
func (g *game) follow(rd *round, locked int) {
	g.dealer.Deal(&g.Game)
	if g.Pieces != locked && g.Last.Sent > 0 {
		rd.attacks = append(rd.attacks, attack{from: g, rows: g.Last.Sent})
	}
	if !g.alive() {
		g.die(rd.tick)
	}
}

func (g *game) receive(rd *round, rows, from int) {
	g.dealer.Attack(&g.Game, rows, from, rd.tick)
	g.record(rd, func(r *replay.Recorder) { r.Garbage(g.Tick, rows, from, rd.tick) })
	g.attacker = from
	g.touch(true)
}

func (g *game) forfeit(rd *round) {
	if g.alive() {
		g.Forfeit()
		g.record(rd, func(r *replay.Recorder) { r.Forfeit(g.Tick) })
		g.die(rd.tick)
	}
}

func (g *game) record(rd *round, write func(*replay.Recorder)) {
	before := len(g.recorder.Track)
	write(&g.recorder)
	rd.recorded += len(g.recorder.Track) - before
}

func (g *game) die(tick int) {
	g.diedAt, g.target = min(g.Tick, tick), noSeat
	g.touch(true)
}

// touch notes a change. It is a surprise if the owner could not have predicted it.
func (g *game) touch(surprise bool) {
	g.moved = true
	g.owner.owe(surprise)
}
