package server_test

import (
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/server"
)

// There are more watchers than get the full rate, so the rest are written to in batches.
func TestACrowdOfWatchersEndsWithThePlayersBoards(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		crowd := make([]*harness.Player, 80)
		for i := range crowd {
			crowd[i] = s.Join(room.WatchURL, "")
		}
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(5))
		bob.TopOut()

		round := ann.Result().Round
		for i, watcher := range crowd {
			if got := watcher.Result().Round; got != round {
				t.Fatalf("watcher %d saw round %v end, want %v", i, got, round)
			}
			for seat := range 2 {
				if got, want := watcher.View().Boards[seat], ann.View().Boards[seat]; got.Board != want.Board || got.Pieces == 0 {
					t.Errorf("watcher %d has seat %d as %+v, want %+v", i, seat, got.Board, want.Board)
				}
			}
		}
	})
}
