package room

import (
	"cmp"
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// botNames is indexed by level, from 1.
var botNames = [...]string{1: "Pebble", "Brick", "Mason", "Turret", "Citadel"}

func (r *Room) addBots(msg *proto.AddBot) error {
	switch {
	case msg.Level < 1 || msg.Level >= len(botNames):
		return badMessage("level must be from 1 to %d.", len(botNames)-1)
	case msg.Count < 0:
		return badMessage("count cannot be negative.")
	case r.match.running:
		return notNow("Bots can only join between matches.")
	case r.settings.Solo():
		return notNow("A solo game has no seat for a bot.")
	case r.freeSeat() == noSeat:
		return notNow("There is no free seat.")
	}
	for n := cmp.Or(msg.Count, 1); n > 0 && r.freeSeat() != noSeat; n-- {
		r.bots++
		m := &member{
			id:   uuid.NewSHA1(uuid.Nil, fmt.Append(nil, "bot ", r.bots)).String(),
			name: botNames[msg.Level], bot: msg.Level, seat: noSeat,
		}
		if len(r.seats) > 2 {
			m.name = fmt.Sprint(m.name, " ", r.bots)
		}
		r.add(m)
		r.place(m, r.freeSeat())
	}
	return nil
}

// tired returns the level that a bot plays at: after five minutes, one less for
// each minute. Gravity does not trouble the best bots as it does people, and
// among themselves they would dig out each other's garbage for ever.
func tired(level, tick int) int {
	const minute, freshMinutes = 60 * second, 4
	return max(level-max(tick/minute-freshMinutes, 0), 1)
}

// askBot puts out a Turn if g is a bot's and has nothing left to do.
func (g *game) askBot(out *Output, rd *round) {
	// Plans are a function of the game, so bots of one level that started on
	// one tick would mirror each other, and cancel each other's attacks for ever.
	started := g.Tick > g.entrant.Seat%second
	if g.entrant.Bot != 0 && started && g.alive() && !g.thinking && len(g.inbox.inputs) == 0 {
		g.thinking = true
		out.Turns = append(out.Turns, Turn{Round: rd.id, Seat: g.entrant.Seat, Level: tired(g.entrant.Bot, rd.tick), Game: g.Game})
	}
}

// Plan answers a turn with inputs that are stamped for the ticks to come. Their
// Seq is not read. If the plan is empty, or comes too late to be of use, the
// next tick asks again.
func (r *Room) Plan(turn *Turn, plan []proto.Input) {
	if r.round == nil || r.round.id != turn.Round {
		return
	}
	g := r.round.bySeat[turn.Seat]
	if g.thinking = false; len(plan) == 0 || g.Pieces != turn.Game.Pieces {
		return
	}
	late := max(g.Tick-plan[0].Tick, 0)
	if late > 0 && g.Piece != turn.Game.Piece {
		return
	}
	for _, in := range plan {
		in.Seq, in.Tick = g.inbox.seen+1, in.Tick+late
		if g.inbox.add(&in, true) != nil {
			return
		}
	}
}
