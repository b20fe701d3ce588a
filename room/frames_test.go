package room_test

import (
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/allocs"
	"github.com/rowfall/rowfall/proto"
)

// wiggle moves every player's piece on each of the ticks.
func (tb *table) wiggle(ticks int, players ...*client) {
	for i := range ticks {
		for _, c := range players {
			c.act(engine.Left + engine.Action(i%2))
		}
		tb.wait(1)
	}
}

// rain is a gravity at which each board changes on every one of its first ticks.
const rain = `"gravity":"fixed","gravity_rate":1000000`

func TestALargeRoundSendsOnlyTheFocusAtFullRate(t *testing.T) {
	t.Parallel()
	tb := open(t, `{"seats":100,`+rain+`}`)
	p := tb.crowd("p", 100)
	me, tv := p[0], tb.join("tv", byWatchLink)
	me.fromJSON = new(proto.Boards)
	me.send(&proto.Focus{Seats: []int{7}})
	tv.send(&proto.Focus{Seats: []int{8, -1, 1000}})
	tb.start()
	clear(me.changes)
	clear(tv.changes)
	tb.wait(15)
	equal(t, "changes of its own board and the one in focus", []int{me.changes[0], me.changes[7], tv.changes[8]}, []int{15, 15, 15})

	me.send(&proto.Focus{Seats: []int{8}})
	tb.wait(second - 15)
	if n := me.changes[99]; n < 2 || n > 3 || tv.changes[7] != n {
		t.Errorf("a small board changed %d and %d times in a second", n, tv.changes[7])
	}
	me.command(&proto.Pause{})
	want := tb.truth()
	for _, c := range append(p, tv) {
		c.checkBoards(want, true)
	}
}

func TestACrowdGetsTenFramesASecondAndThePlayersAll(t *testing.T) {
	tb := open(t, `{}`)
	crowd := tb.crowd("fan", 100, byWatchLink)
	ada, ben := tb.join("ada"), tb.join("ben")
	tb.start()
	first, last := crowd[0], crowd[99]
	for _, c := range []*client{ben, first, last} {
		clear(c.changes)
	}
	for i := range second {
		ada.act(engine.CW)
		ada.act(engine.Left + engine.Action(i/5%2))
		tb.wait(1)
	}
	equal(t, "frames", []int{ben.changes[0], first.changes[0], last.changes[0]}, []int{60, 60, 10})
	equal(t, "spectators, and those listed", []int{ada.room.Spectators, len(ada.room.Audience)}, []int{100, 0})
	equal(t, "who can wait", []bool{ben.crowded > 0, first.crowded > 0, last.crowded > 0}, []bool{false, false, true})
	tb.lose(ada)
	equal(t, "results", last.results, ben.results)
}

func TestSpectatorsComingAndGoingDoNotFloodTheRoom(t *testing.T) {
	tb := open(t, `{}`)
	ada := tb.join("ada")
	tb.crowd("fan", 200, spectating)
	states := 0
	ada.onMessage = func(any) { states++ }
	for range second {
		tb.join("tv", byWatchLink).drop()
	}
	if states == 0 || states > 3 {
		t.Errorf("a second brought %d states", states)
	}
	equal(t, "spectators listed", len(ada.room.Audience), 50)
}

func TestALatecomersKeyframesHoldTheWholeBoards(t *testing.T) {
	tb, ada, ben := duel(t, `{}`)
	for ada.own().Pieces < 50 {
		ada.placeWell()
		ben.placeWell()
		tb.wait(1)
	}
	eve, err := tb.knock("eve")
	must(t, err)
	eve.fromJSON = new(proto.Boards)
	tb.wait(1)
	equal(t, "pieces", eve.boards.Seat(0).Pieces, 50)
	eve.checkBoards(tb.truth(), true)
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	tb := open(t, `{"seats":10,"width":4}`)
	p := append(tb.crowd("plain", 5), tb.crowd("predicting", 5, predicting)...)
	tb.crowd("fan", 40, byWatchLink)
	tb.start()
	// A track grows by doubling, which is not a cost of the tick. These leave room in it.
	for range 36 {
		for _, c := range p {
			c.act(slices.Repeat([]engine.Action{engine.Left, engine.Right}, 15)...)
		}
		tb.wait(1)
	}
	for p[0].own().Sent == 0 {
		p[0].placeWell()
		tb.wait(1)
	}
	in := &proto.Input{Seq: 1000, Tick: tb.tick(), Actions: make([]engine.Action, 1), Stamped: true, Piece: -1}
	sends := 0
	play := func() {
		for range 2 * second {
			tb.out.Reset()
			in.Seq, in.Actions[0] = in.Seq+1, engine.CW
			if in.Seq%40 == 0 {
				in.Actions[0] = engine.Hard
			}
			for _, c := range p {
				_ = tb.Handle(&tb.out, c.Conn, in)
			}
			tb.Tick(&tb.out)
			in.Tick++
			sends += len(tb.out.Sends)
		}
	}
	play()
	equal(t, "allocations in two seconds", allocs.Count(play), 0)
	equal(t, "it was still being played", tb.phase() == proto.Playing && sends > 1000, true)
}
