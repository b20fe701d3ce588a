package harness

import (
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

// Ready has each player get ready.
func Ready(players ...*Player) {
	for _, p := range players {
		p.T.Helper()
		p.Send(&proto.Ready{Ready: true})
	}
}

// Placement returns the actions by which a built-in bot would place the piece,
// without its pauses. Level 0 drops it where it is.
func Placement(g engine.Game, level int) (actions []engine.Action) {
	if level == 0 {
		return []engine.Action{engine.Hard}
	}
	for _, move := range bot.Plan(g, level) {
		actions = append(actions, move.Action)
	}
	return actions
}

// Placed is a condition for PlayUntil.
func Placed(pieces int) func(proto.Board) bool {
	return func(b proto.Board) bool { return b.Pieces >= pieces }
}

// PlayUntil plays well, in the round that is on or else in the next.
func (p *Player) PlayUntil(done func(proto.Board) bool) proto.Board {
	p.T.Helper()
	b := p.drive(3, done)
	if !done(b) {
		p.T.Fatalf("%s's round ended too soon, after %d pieces", p.Name, b.Pieces)
	}
	return b
}

// TopOut drops pieces where they appear, until the game is over.
func (p *Player) TopOut() {
	p.T.Helper()
	p.drive(0, func(proto.Board) bool { return false })
}

func (p *Player) drive(level int, done func(proto.Board) bool) proto.Board {
	p.T.Helper()
	for seq := 0; ; {
		v := p.Until("the game takes input", func(v View) bool {
			return v.InPlay() && v.Own.Ack >= seq || seq > 0 && (v.Result != nil || v.Own.End != engine.Playing)
		})
		if done(v.Own) || v.Own.End != engine.Playing || v.Result != nil {
			return v.Own
		}
		seq = v.Own.Ack + 1
		p.Send(&proto.Input{Seq: seq, Actions: Placement(v.Own.Game, level)})
	}
}
