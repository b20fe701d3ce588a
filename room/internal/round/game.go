package round

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A Game is one entrant's part in a round.
type Game struct {
	round   *Round
	state   engine.Game
	dealer  engine.Dealer
	entrant proto.Entrant
	diedAt  int // the earlier of its own tick and the round's

	recorder replay.Recorder
	saved    int // how much of its track

	inbox    inbox
	thinking bool // a Turn is out for this bot
	lifts    int  // how often a kick has raised the falling piece

	handicap int
	carry    int // hundredths of a row that the handicap has left over
	incoming int // rows that were ever aimed at it
	target   int // the seat that it attacks
	picked   int // the seat that its player chose
	attacker int // the seat that last attacked it

	moved    bool // since ShowPublic
	owed     bool // something has changed since ShowOwn
	surprise bool // and its player could not have predicted it
}

// Entrant returns who plays the game.
func (g *Game) Entrant() proto.Entrant { return g.entrant }

// MarkProgram notes that a program has had a part in the game.
func (g *Game) MarkProgram() { g.entrant.Program = true }

// Alive reports whether the game is still on. A nil one is not.
func (g *Game) Alive() bool { return g != nil && g.state.End == engine.Playing }

// Pieces returns how many pieces have locked.
func (g *Game) Pieces() int { return g.state.Pieces }

// Moved reports whether ShowPublic may have something new. Queued garbage falls
// due with time alone.
func (g *Game) Moved() bool { return g.moved || g.state.Garbage[0].Rows > 0 }

// ShowPublic sets b to what anybody may see of the game.
func (g *Game) ShowPublic(b *proto.Board) {
	g.moved = false
	*b = proto.PublicBoard(&g.state, g.target, g.round.tick)
}

// Owed reports whether ShowOwn has something new, and whether any of that is a
// surprise to a player who predicts.
func (g *Game) Owed() (owed, surprise bool) { return g.owed, g.surprise }

// ShowOwn sets b to what the game's player may see of it.
func (g *Game) ShowOwn(b *proto.Board) {
	g.owed, g.surprise = false, false
	*b = proto.OwnBoard(&g.state, g.target, g.inbox.ack)
}

// takeOver goes on from where a playback has stopped.
func (g *Game) takeOver(p *replay.Playback) {
	g.state, g.dealer, g.recorder = p.Game, p.Dealer, p.Recorder
	g.round.recorded += len(g.recorder.Track)
	g.round.stepped += g.state.Tick
}

// Every other change to the engine's state goes through apply, stepTo, receive
// or Forfeit, so that the track misses nothing.

func (g *Game) apply(a engine.Action) bool {
	locked, before := g.state.Pieces, g.state.Piece
	if !g.state.Apply(a) {
		return false
	}
	g.record(func(r *replay.Recorder) { r.Action(g.state.Tick, a) })
	g.touch(false)
	g.follow(locked)
	if a != engine.Hold && g.state.Pieces == locked && g.state.Piece.Y > before.Y {
		g.lifted()
	}
	return true
}

// maxLifts is twice what a lock timer's resets allow by default.
const maxLifts = 30

// lifted drops a piece that kicks keep in the air. Without a lock delay there is
// no timer to do that.
func (g *Game) lifted() {
	g.lifts++
	if g.state.Rules.LockDelay == 0 && g.lifts > maxLifts && g.apply(engine.Hard) {
		g.owe(true)
	}
}

func (g *Game) stepTo(tick int) {
	for s := &g.state; s.Tick < tick && g.Alive(); {
		locked, piece := s.Pieces, s.Piece
		s.Step()
		g.round.stepped++
		if s.Piece != piece || s.Pieces != locked {
			g.touch(false)
			g.follow(locked)
		}
	}
}

// follow deals with what an action or a step led to, given the count of locked
// pieces before it.
func (g *Game) follow(locked int) {
	g.dealer.Deal(&g.state)
	if g.state.Pieces != locked {
		g.lifts = 0
		for _, rows := range g.state.Last.Sends() {
			if rows > 0 {
				g.round.attacks = append(g.round.attacks, attack{from: g, rows: rows})
			}
		}
	}
	if !g.Alive() {
		g.die()
	}
}

func (g *Game) receive(rows, from int) {
	g.dealer.Attack(&g.state, rows, from, g.round.tick)
	g.record(func(r *replay.Recorder) { r.Garbage(g.state.Tick, rows, from, g.round.tick) })
	g.attacker = from
	g.touch(true)
}

// Forfeit gives the game up, if it is still on.
func (g *Game) Forfeit() {
	if g.Alive() {
		g.state.Forfeit()
		g.record(func(r *replay.Recorder) { r.Forfeit(g.state.Tick) })
		g.die()
	}
}

func (g *Game) record(write func(*replay.Recorder)) {
	before := len(g.recorder.Track)
	write(&g.recorder)
	g.round.recorded += len(g.recorder.Track) - before
}

func (g *Game) die() {
	g.diedAt, g.target = min(g.state.Tick, g.round.tick), noSeat
	g.touch(true)
}

// touch notes a change that everybody sees.
func (g *Game) touch(surprise bool) {
	g.moved = true
	g.owe(surprise)
}

// owe notes a change that the game's player sees.
func (g *Game) owe(surprise bool) {
	g.owed = true
	g.surprise = g.surprise || surprise
}
