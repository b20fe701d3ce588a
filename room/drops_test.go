package room_test

import (
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func TestADropForAnotherBoardIsNotPlayed(t *testing.T) {
	t.Parallel()
	tb := open(t, `{"gravity":"fixed","gravity_rate":1000000}`)
	ada, _ := tb.join("ada", predicting), tb.join("ben")
	tb.start()
	tb.wait(1)

	// Her first drop is held up until the server has locked that piece in the middle.
	seen := ada.own().Game
	seen.Rules = &ada.start.Rules.Rules
	var queued []*proto.Input
	for piece, move := range []engine.Action{engine.LeftWall, engine.RightWall, engine.CW} {
		seen.Apply(move)
		queued = append(queued, &proto.Input{
			Seq: piece + 1, Actions: []engine.Action{move, engine.Hard},
			Stamped: true, Tick: seen.Tick, Piece: piece, Landing: proto.Landing(&seen),
		})
		seen.Apply(engine.Hard)
		seen.Step()
	}
	tb.until("a lock by gravity", func() bool { return ada.own().Pieces == 1 })
	for _, in := range queued {
		ada.send(in)
	}
	tb.wait(1)
	equal(t, "pieces and ack", [2]int{ada.own().Pieces, ada.own().Ack}, [2]int{1, 3})
}

func TestKicksKeepNoPieceInTheAirWithoutALockDelay(t *testing.T) {
	t.Parallel()
	tb, ada, _ := duel(t, `{"lock_delay":0,"kicks":"srs+","gravity":"fixed","gravity_rate":1000}`)
	for turns := 0; ada.own().Pieces == 0; turns++ {
		if turns > 200 {
			t.Fatal("the piece is still in the air")
		}
		// On the floor every other turn kicks up, and the piece goes down only by its player's hand.
		ada.act(engine.Sonic, engine.CW)
		tb.wait(1)
	}
}
