package engine

import (
	"testing"

	"pgregory.net/rapid"
)

func TestInTheOpeningAnAttackCancelsTwiceItsSize(t *testing.T) {
	const later = 30
	for _, c := range []struct {
		name         string
		pieces, sent int
		queue, left  GarbageQueue
		sends        int
	}{
		{"the last piece of it", 13, 0, GarbageQueue{{Rows: 10}}, GarbageQueue{{Rows: 2}}, 0},
		{"after it", 14, 0, GarbageQueue{{Rows: 10}}, GarbageQueue{{Rows: 6}}, 0},
		{"as many wait as were sent", 0, 10, GarbageQueue{{Rows: 9}, {Rows: 1, Hole: 1}}, GarbageQueue{{Rows: 1}, {Rows: 1, Hole: 1}}, 0},
		{"fewer wait", 0, 11, GarbageQueue{{Rows: 10}}, GarbageQueue{{Rows: 6}}, 0},
		{"the extra is never sent", 0, 0, GarbageQueue{{Rows: 5}}, GarbageQueue{}, 0},
		{"and is spent last", 0, 0, GarbageQueue{{Rows: 3}}, GarbageQueue{}, 1},
		{"rows that are not ready", 0, 10, GarbageQueue{{Rows: 10, Ready: later}}, GarbageQueue{{Rows: 2, Ready: later}}, 0},
		{
			"which spare the rows ahead of them", 0, 10,
			GarbageQueue{{Rows: 7}, {Rows: 5, Ready: later}}, GarbageQueue{{Rows: 3}, {Rows: 1, Ready: later}}, 0,
		},
	} {
		g := dropped(t, preset("league"), readyQuad, func(g *Game) { g.Pieces, g.Sent, g.Garbage = c.pieces, c.sent, c.queue })
		equal(t, c.name+": queue", g.Garbage, c.left)
		equal(t, c.name+": sent", g.Last.Sent, c.sends)
	}
}

func TestEachOfALocksAttacksIsDoubledOnItsOwn(t *testing.T) {
	g := dropped(t, preset("league"), readyPerfectDouble, func(g *Game) { g.Garbage = GarbageQueue{{Rows: 4}} })
	equal(t, "of the bonus, after the double has cancelled two", g.Last.Sends(), [5]int{4: 5 - 2})
}

// This is what keeps prediction exact: a player hears of garbage before it is ready.
func TestGarbageThatIsNotReadyChangesNothingAheadOfIt(t *testing.T) {
	batches := func(t *rapid.T, name string, most int, ready *rapid.Generator[int32]) []Batch {
		return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Batch {
			return Batch{Rows: rapid.Uint16Range(1, 6).Draw(t, "rows"), Ready: ready.Draw(t, "ready")}
		}), 1, most).Draw(t, name)
	}
	rapid.Check(t, func(t *rapid.T) {
		const unheardOf = 30
		client := New(preset("league"))
		client.Sent = rapid.IntRange(0, 20).Draw(t, "sent")
		known := copy(client.Garbage[:], batches(t, "known", 4, rapid.Int32Range(0, 1)))
		server := client
		copy(server.Garbage[known:], batches(t, "on their way", 3, rapid.Just[int32](unheardOf)))

		for _, attack := range rapid.SliceOfN(rapid.IntRange(1, 4), 1, 4).Draw(t, "attacks") {
			client.Sent += client.cancel(attack)
			server.Sent += server.cancel(attack)
			heard := server.Garbage
			for i, b := range heard {
				if b.Ready == unheardOf {
					heard[i] = Batch{}
				}
			}
			if heard != client.Garbage {
				t.Fatalf("the server has %v, and the client foresaw %v", heard, client.Garbage)
			}
		}
	})
}
