package server_test

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// The server writes to the first watchers at once, and to the crowd behind them
// in batches of so many for each core.
const firstWatchers, watchersInABatch = 32, 224

func TestACrowdOfWatchersIsToldInBatchesAndEndsWithThePlayersBoards(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so the test cannot be parallel
	harness.Simulate(t, server.Config{ExemptNetworks: harness.Loopback}, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		crowd := make([]*harness.Player, firstWatchers+2*watchersInABatch+10)
		for i := range crowd {
			var err error
			crowd[i], err = s.TryJoin(room.WatchURL, proto.Join{})
			harness.Check(t, err)
		}
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(5))
		bob.TopOut()

		round := ann.Result().Round
		told := map[time.Time]int{}
		for i, watcher := range crowd {
			if got := watcher.Result().Round; got != round {
				t.Fatalf("watcher %d saw round %v end, want %v", i, got, round)
			}
			told[whenTold(watcher)]++
			for seat := range 2 {
				if got, want := watcher.View().Boards[seat], ann.View().Boards[seat]; got.Board != want.Board || got.Pieces == 0 {
					t.Errorf("watcher %d has seat %d as %+v, want %+v", i, seat, got.Board, want.Board)
				}
			}
		}
		// The fake clock moves only in the pauses between batches.
		if len(told) < 3 || slices.Max(slices.Collect(maps.Values(told))) > firstWatchers+watchersInABatch+2 {
			t.Errorf("the watchers were told at %v, want three batches or more", told)
		}
		if first := slices.MinFunc(slices.Collect(maps.Keys(told)), time.Time.Compare); whenTold(ann).After(first) {
			t.Error("a player waited behind the crowd")
		}
	})
}

// whenTold returns when the round's result reached a member.
func whenTold(p *harness.Player) time.Time {
	result, events := p.Result(), p.View().Events
	return events[slices.IndexFunc(events, func(e harness.Event) bool { return e.Msg == result })].At
}
