package room

import (
	"crypto/sha256"
	"math/rand/v2"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// A round is one game for each entrant, on one seed.
type round struct {
	draw
	settings proto.Settings
	games    []*game // in seat order
	bySeat   []*game // nil for a seat that is not in the round

	// See proto.Timing.
	tick, origin, held int

	chance  rand.ChaCha8 // breaks ties between seats
	attacks []attack     // made in this step, and not yet delivered
}

func newRound(d draw, settings proto.Settings) *round {
	rd := &round{draw: d, settings: settings, bySeat: make([]*game, settings.Seats)}
	rd.chance.Seed(sha256.Sum256(append(d.seed[:], "ties"...)))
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
func (rd *round) below(n int) int { return int(rd.chance.Uint64() % uint64(n)) }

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
	r.match.number++
	r.match.startsAt, r.match.last = 0, nil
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
	case !rd.settled(playing):
	case rd.tick == 0:
		// Somebody left during the countdown, so nothing was played.
		r.round = nil
		r.match.number--
		r.walkOver(out)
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
	if rd.tick%aimEvery == 0 {
		rd.aimAll()
	}
}

func (r *Room) finishRound(out *Output) {
	res := &proto.Result{Winners: r.round.winners()}
	res.MatchWinners, res.MatchOver = r.score(r.round.id, res.Winners)
	r.closeRound(out, res)
	if res.MatchOver {
		r.endMatch(out, res.MatchWinners)
	}
}

// closeRound sends the last frame and the result, and starts the break.
func (r *Room) closeRound(out *Output, res *proto.Result) {
	rd := r.round
	res.Round, res.Ticks, res.Standings = rd.id, rd.tick, rd.standings(res.Winners)
	for i := range res.Standings {
		if st := &res.Standings[i]; r.entrant(st.Seat).Name != "" {
			st.Wins = r.seats[st.Seat].wins
		}
	}
	r.publishBoards(out, true)
	r.publishResult(out, res)
	r.round, r.match.startsAt = nil, r.clock+roundBreak
	r.changedNow()
}
