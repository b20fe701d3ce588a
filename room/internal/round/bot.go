package round

import (
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// A Turn asks for a bot's next moves.
type Turn struct {
	Round uuid.UUID
	Seat  int
	Level int
	Game  engine.Game
}

// tired returns the level that a bot plays at: after five minutes, one less for
// each minute. Gravity does not trouble the best bots as it does people, and
// among themselves they would dig out each other's garbage for ever.
func tired(level, tick int) int {
	const minute, freshMinutes = 60 * second, 4
	return max(level-max(tick/minute-freshMinutes, 0), 1)
}

// askBot puts out a Turn if g is a bot's and has nothing left to do.
func (g *Game) askBot(ask func(Turn)) {
	// Plans are a function of the game, so bots of one level that started on
	// one tick would mirror each other, and cancel each other's attacks for ever.
	started := g.state.Tick > g.entrant.Seat%second
	if g.entrant.Bot != 0 && started && g.Alive() && !g.thinking && len(g.inbox.inputs) == 0 {
		g.thinking = true
		ask(Turn{Round: g.round.id, Seat: g.entrant.Seat, Level: tired(g.entrant.Bot, g.round.tick), Game: g.state})
	}
}

// Plan queues a bot's moves, which were chosen for the game as it was then. It
// drops them if they no longer fit.
func (g *Game) Plan(then *engine.Game, plan []proto.Input) {
	g.thinking = false
	if len(plan) == 0 || g.state.Pieces != then.Pieces {
		return
	}
	late := max(g.state.Tick-plan[0].Tick, 0)
	if late > 0 && g.state.Piece != then.Piece {
		return
	}
	for _, in := range plan {
		in.Seq, in.Tick = g.inbox.seen+1, in.Tick+late
		if g.Queue(&in, true) != nil {
			return
		}
	}
}

// StopBots leaves only the side of the bot with the lowest stack, if no person is
// still playing. It reports whether it could.
func (rd *Round) StopBots() bool {
	var best *Game
	for _, g := range rd.games {
		switch {
		case !g.Alive():
		case g.entrant.Bot == 0:
			return false
		case best == nil || g.burden() < best.burden():
			best = g
		}
	}
	for _, g := range rd.games {
		if g.Alive() && g.entrant.Side() != best.entrant.Side() {
			g.Forfeit()
		}
	}
	return true
}
