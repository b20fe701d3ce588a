package server_test

import (
	"testing"

	"github.com/rowfall/rowfall/server"
)

// There are more watchers than get the full rate, so the rest are written to in batches.
func TestACrowdOfWatchersEndsWithThePlayersBoards(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(quickStart)
		crowd := make([]*peer, 80)
		for i := range crowd {
			crowd[i] = s.join(room.WatchURL, "")
		}
		ann, bob := s.duel(room)
		ann.playUntil(placed(5))
		bob.topOut()

		round := ann.result().Round
		for i, watcher := range crowd {
			if got := watcher.result().Round; got != round {
				t.Fatalf("watcher %d saw round %v end, want %v", i, got, round)
			}
			for seat := range 2 {
				if got, want := watcher.view().boards[seat], ann.view().boards[seat]; got.Board != want.Board || got.Pieces == 0 {
					t.Errorf("watcher %d has seat %d as %+v, want %+v", i, seat, got.Board, want.Board)
				}
			}
		}
	})
}
