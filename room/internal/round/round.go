// Package round is one round: a game for each entrant on one seed, the inputs
// that wait for them, and the garbage between them. It knows seats, and nothing
// of who sits in them or who watches.
package round

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

const (
	second = engine.TickRate
	noSeat = -1
)

// Terms are what a round is played under.
type Terms struct {
	Settings     proto.Settings
	RulesVersion int
	Alone        bool // it is won by reaching a goal, and not by outlasting others
}

// An Entry is one seat's part in a round.
type Entry struct {
	proto.Entrant
	Handicap int
}

// A Round is not safe for concurrent use.
type Round struct {
	id     uuid.UUID
	seed   engine.Seed
	terms  Terms
	games  []*Game // in seat order
	bySeat []*Game // nil for a seat that is not in the round

	tick  int
	began int // the tick of its origin
	zero  int // the room's clock at tick 0, as if it had never stood still
	held  int // the tick at which it last stood still

	chance  uint64 // with draws, breaks ties between seats
	draws   int
	attacks []attack // made in this step, and not yet delivered

	interrupted bool // at any time
	recorded    int  // bytes in the games' tracks
	stepped     int  // ticks of all the games
}

func newRound(id uuid.UUID, seed engine.Seed, terms Terms, entries []Entry) *Round {
	key := sha256.Sum256(append(seed[:], "ties"...))
	rd := &Round{
		id: id, seed: seed, terms: terms,
		bySeat: make([]*Game, terms.Settings.Seats), chance: binary.LittleEndian.Uint64(key[:]),
	}
	for _, e := range entries {
		g := &Game{round: rd, entrant: e.Entrant, handicap: e.Handicap, target: noSeat, picked: noSeat, attacker: noSeat}
		rd.games = append(rd.games, g)
		rd.bySeat[e.Seat] = g
	}
	return rd
}

// ID returns the round's id.
func (rd *Round) ID() uuid.UUID { return rd.id }

// SetID makes it another round, played as far as this one.
func (rd *Round) SetID(id uuid.UUID) { rd.id = id }

// Rename changes the name of the entrant with an id, if there is one.
func (rd *Round) Rename(id, name string) {
	for _, g := range rd.games {
		if g.entrant.ID == id {
			g.entrant.Name = name
		}
	}
}

// Tick returns how far the round has come.
func (rd *Round) Tick() int { return rd.tick }

// Games returns the games in seat order.
func (rd *Round) Games() []*Game { return rd.games }

// Game returns a seat's game, or nil if it has none or rd is nil.
func (rd *Round) Game(seat int) *Game {
	if rd == nil || seat < 0 || seat >= len(rd.bySeat) {
		return nil
	}
	return rd.bySeat[seat]
}

// Timing ties the round's ticks to the room's clock.
func (rd *Round) Timing() *proto.Timing {
	return &proto.Timing{ID: rd.id, Origin: rd.zero, Held: rd.held}
}

// Hold notes that the round stands still where it is.
func (rd *Round) Hold() { rd.held, rd.interrupted = rd.tick, true }

// CountDown has the round go on one countdown after clock.
func (rd *Round) CountDown(clock int) {
	rd.zero = clock + rd.terms.Settings.Countdown*second - rd.held
}

// CountingDown reports whether the countdown has yet to end.
func (rd *Round) CountingDown(clock int) bool { return clock < rd.GoesOnAt() }

// GoesOnAt returns the clock at which the countdown ends.
func (rd *Round) GoesOnAt() int { return rd.zero + rd.held }

// Advance runs every game up to clock, and only then delivers their attacks, so
// that seat order decides nothing. It calls ask for each bot that needs a plan,
// and returns how many rows of garbage were queued.
func (rd *Round) Advance(clock int, predicts func(seat int) bool, ask func(Turn)) (garbage int) {
	if clock-rd.zero <= rd.tick {
		return 0
	}
	rd.tick = clock - rd.zero
	for _, g := range rd.games {
		if g.Alive() {
			g.run(predicts(g.entrant.Seat))
			g.askBot(ask)
		}
	}
	garbage = rd.deliver()
	if rd.overlong() {
		for _, g := range rd.games {
			g.Forfeit()
		}
	}
	if rd.tick%aimEvery == 0 {
		rd.aimAll()
	}
	return garbage
}

// NextWork returns the first clock at which Advance could do more than count,
// unless an input comes first. Until then, Skip can stand in for it.
func (rd *Round) NextWork(predicts func(seat int) bool) int {
	tick := rd.tick + aimEvery - rd.tick%aimEvery
	for _, g := range rd.games {
		for _, b := range g.state.Garbage[:g.state.Garbage.Len()] {
			if int(b.Ready) > rd.tick {
				tick = min(tick, int(b.Ready))
			}
		}
		if !g.Alive() {
			continue
		}
		if !predicts(g.entrant.Seat) || len(g.inbox.inputs) > 0 {
			return 0
		}
		tick = min(tick, g.state.Tick+proto.MaxTrail)
	}
	return rd.zero + tick
}

// Skip counts a tick in which there is nothing to do.
func (rd *Round) Skip() { rd.tick++ }

// below returns a number from 0 to n-1. With n at most 100, its bias is far too
// small to matter.
func (rd *Round) below(n int) int {
	rd.draws++
	return int(rand.NewPCG(rd.chance, uint64(rd.draws)*0x9E3779B97F4A7C15).Uint64() % uint64(n))
}

// overlong reports whether the round has outgrown a replay, which also bounds
// its memory and its snapshot. That takes a duel about a day.
func (rd *Round) overlong() bool {
	const headroom = 128 << 10 // for the result, and one more step
	return rd.recorded > replay.MaxSize-headroom || rd.stepped > replay.MaxTicks-headroom
}
