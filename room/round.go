package room

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A round is one game for each entrant, on one seed.
type round struct {
	draw
	settings proto.Settings
	games    []*game // in seat order
	bySeat   []*game // nil for a seat that is not in the round

	// See proto.Timing.
	tick, origin, held int

	chance  uint64 // with draws, breaks ties between seats
	draws   int
	attacks []attack // made in this step, and not yet delivered

	paused   bool // at any time
	recorded int  // bytes in the games' tracks
	stepped  int  // ticks of all the games
}

func newRound(d draw, settings proto.Settings) *round {
	rd := &round{draw: d, settings: settings, bySeat: make([]*game, settings.Seats)}
	key := sha256.Sum256(append(d.seed[:], "ties"...))
	rd.chance = binary.LittleEndian.Uint64(key[:])
	return rd
}

func (rd *round) enter(e proto.Entrant, handicap int) *game {
	g := &game{
		Game: engine.New(&rd.settings.Rules), dealer: engine.NewDealer(rd.seed),
		entrant: e, handicap: handicap, target: noSeat, picked: noSeat, attacker: noSeat,
	}
	g.dealer.Deal(&g.Game)
	rd.games, rd.bySeat[e.Seat] = append(rd.games, g), g
	return g
}

// below returns a number from 0 to n-1. With n at most 100, its bias is far too
// small to matter.
func (rd *round) below(n int) int {
	rd.draws++
	return int(rand.NewPCG(rd.chance, uint64(rd.draws)*0x9E3779B97F4A7C15).Uint64() % uint64(n))
}

// overlong reports whether the round has outgrown a replay, which also bounds
// its memory and its snapshot. That takes a duel about a day.
func (rd *round) overlong() bool {
	const headroom = 128 << 10 // for the result, and one more step
	return rd.recorded > replay.MaxSize-headroom || rd.stepped > replay.MaxTicks-headroom
}

func (r *Room) gameOf(m *member) *game {
	if r.round == nil || m == nil || m.seat == noSeat {
		return nil
	}
	return r.round.bySeat[m.seat]
}

func (r *Room) startRound(out *Output) {
	rd := newRound(*r.spare, r.settings)
	rd.origin = r.clock + r.settings.Countdown*second
	for i := range r.seats {
		if s := &r.seats[i]; r.plays(s) {
			s.entered = true
			rd.enter(r.entrant(i), s.handicap)
		}
	}
	rd.aimAll()
	r.round, r.spare = rd, nil
	if r.match.number++; r.match.id == uuid.Nil {
		r.match.id = rd.id
	}
	r.match.startsAt, r.match.last = 0, nil
	if r.pausesOnDrop() && r.awaitsPlayers() {
		r.pause(waitForPlayers)
	}
	r.announce(out)
	r.publishStart(out)
}

func (r *Room) advanceRound(out *Output) {
	rd := r.round
	playing := r.phase() == proto.Playing
	if playing && r.clock-rd.origin > rd.tick {
		rd.tick = r.clock - rd.origin
		r.step(out)
	}
	switch {
	case !rd.settled(playing && rd.tick > 0):
	case rd.tick == 0:
		// Somebody left during the countdown, so nothing was played. If a rival
		// has come back meanwhile, the next tick starts the round afresh.
		r.round = nil
		r.match.number--
		if r.changedNow(); !r.enoughPlayers() {
			r.walkOver(out)
		}
	default:
		r.finishRound(out)
	}
}

// step runs every game, and only then delivers their attacks, so that seat
// order decides nothing.
func (r *Room) step(out *Output) {
	rd := r.round
	for _, g := range rd.games {
		if !g.alive() {
			continue
		}
		m := r.seats[g.entrant.Seat].member
		g.run(rd, m.conn != 0 && m.predicts)
		g.askBot(out, rd)
	}
	rd.deliver(out)
	if rd.overlong() {
		for _, g := range rd.games {
			g.forfeit(rd)
		}
	}
	if rd.tick%aimEvery == 0 {
		rd.aimAll()
	}
}
