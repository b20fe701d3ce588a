package room_test

import (
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
)

const narrow = `{"width":4}`

// midRound plays a duel to its end. It returns a moment of it with garbage on
// its way, and the boards then.
func midRound(t *testing.T) (room.Origin, truth) {
	t.Helper()
	tb, ada, ben := duel(t, narrow)
	for ben.own().Pending == 0 {
		ada.placeWell()
		tb.wait(5)
	}
	tick, then := tb.tick(), tb.truth()
	tb.wait(1)
	ada.placeWell()
	tb.lose(ben)
	played := tb.records[0]
	return room.Origin{Seed: played.Seed, Tick: tick, Tracks: played.Tracks}, then // the winner sat first
}

// from returns a room whose duel is counting down from an origin.
func from(t *testing.T, origin room.Origin) (tb *table, ada, ben *client) {
	t.Helper()
	tb = open(t, narrow)
	ada, ben = tb.join("ada"), tb.join("ben")
	must(t, tb.SeedFrom(roundID(99), origin))
	ada.command(&proto.StartNow{})
	return tb, ada, ben
}

func TestARoundStartsFromAnOrigin(t *testing.T) {
	origin, then := midRound(t)
	for _, restart := range []bool{false, true} {
		tb, ada, ben := from(t, origin)
		if restart {
			tb.restart()
			ada, ben = tb.join("ada"), tb.join("ben")
		}
		for seat, c := range []*client{ada, ben} {
			want := *then.own[seat]
			want.Ack = 0
			c.sameBoard(seat, c.own(), want)
		}
		tb.wait(second - 1)
		equal(t, "at the countdown's end", []any{tb.phase(), tb.tick()}, []any{proto.Countdown, origin.Tick})
		tb.wait(2)
		equal(t, "after it", []any{tb.phase(), tb.tick()}, []any{proto.Playing, origin.Tick + 1})

		tb.wait(30) // for the garbage to fall due

		// The table verifies the record, so its tracks run from the first tick.
		res := tb.untilResult(ben)
		equal(t, "result", []any{res.Round, res.Winners, res.Standings[1].Received > 0}, []any{roundID(99), []int{0}, true})
		equal(t, "the record is marked as not played straight through", tb.records[0].Paused, true)

		tb.start()
		equal(t, "pieces in the next round", ada.own().Pieces, 0)
	}
}

func TestLeavingBeforeARoundGoesOnFromItsOriginGivesNoWin(t *testing.T) {
	origin, _ := midRound(t)
	for _, restart := range []bool{false, true} {
		tb, _, ben := from(t, origin)
		if restart {
			tb.restart()
			ben = tb.join("ben")
		}
		ben.command(&proto.Leave{})
		equal(t, "records, and the ending", []any{len(tb.records), tb.outcomes[0].Ending}, []any{0, proto.EndingEnded})
	}
}

func TestNewSettingsDiscardAnOriginButNotASeed(t *testing.T) {
	origin, _ := midRound(t)
	tb := open(t, narrow)
	host := tb.join("host")
	host.send(configure(`{"first_to":2}`))
	equal(t, "it needs a seed", tb.NeedsSeed(), false)
	must(t, tb.SeedFrom(roundID(99), origin))
	host.send(configure(`{"width":5}`))
	equal(t, "it needs a seed", tb.NeedsSeed(), true)
}

func track(record func(*replay.Recorder)) []replay.Track {
	var r replay.Recorder
	record(&r)
	return []replay.Track{r.Track}
}

func TestAnOriginThatCannotBePlayedIsRefused(t *testing.T) {
	for fault, origin := range map[string]room.Origin{
		"tick must be from 0":    {Tick: -1},
		"from 0 to 6000000":      {Tick: replay.MaxTicks/2 + 1},
		"seat 0 cannot start":    {Tick: 3600 * second}, // by when gravity has ended it
		"game ends at tick 5":    {Tick: 5, Tracks: track(func(r *replay.Recorder) { r.Forfeit(5) })},
		"cut short or malformed": {Tick: 5, Tracks: []replay.Track{nil, {0x80}}},
		"garbage from seat 2":    {Tick: 5, Tracks: track(func(r *replay.Recorder) { r.Garbage(1, 1, 2, 1) })},
	} {
		tb := open(t, narrow)
		if err := tb.SeedFrom(roundID(99), origin); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got error %v, want one that says %q", err, fault)
		}
		equal(t, "it still needs a seed", tb.NeedsSeed(), true)
	}
}

func TestMovesInTheFirstTickOfAnOriginMarkItsRecord(t *testing.T) {
	tb, ada, ben := from(t, room.Origin{Tracks: track(func(r *replay.Recorder) { r.Action(0, engine.Hard) })})
	equal(t, "pieces", ada.own().Pieces, 1)
	tb.lose(ben)
	equal(t, "the record is marked", tb.records[0].Paused, true)
}
