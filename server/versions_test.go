package server_test

import (
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func withEngine(name string, version int) proto.Join {
	return proto.Join{Name: name, RulesVersion: version}
}

func TestARoundIsPlayedByTheLowestRulesVersionThatHasItsSettings(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for preset, version := range map[string]int{"versus": 1, "league": 2} {
			room := s.Create(`{"settings":{"preset":"` + preset + `"}}`)
			ann, bob := s.JoinAs(room.URL, withEngine("Ann", version)), s.Join(room.URL, "Bob")
			harness.Ready(ann, bob)
			ann.PlayUntil(harness.Placed(10))
			bob.TopOut()
			played, _ := s.Replay(ann.Result().Round)
			if err := played.Verify(); err != nil || played.RulesVersion() != version {
				t.Errorf("%s was played by version %d, and verifying it gives %v", preset, played.RulesVersion(), err)
			}
		}
	})
}

func TestAnOlderEngineIsToldWhenARoomsRulesNeedANewer(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"seats":3}}`)
		host, old := s.JoinAs(room.URL, withEngine("Ann", 2)), s.JoinAs(room.URL, withEngine("Bob", 1))
		plain := s.Join(room.URL, "Cy")
		watcher := s.JoinAs(room.WatchURL, withEngine("", 1))

		host.Must(&proto.Configure{Settings: []byte(`{"surge_at":3}`)})
		old.WantClosed(proto.CloseRefused, proto.CodeOutdated, "need rules version 2")
		s.WantNoEntry(room.URL, withEngine("Dee", 1), proto.CodeOutdated, "need rules version 2")
		for _, stays := range []*harness.Player{plain, watcher, s.JoinAs(room.WatchURL, withEngine("", 1))} {
			stays.Until("it has the new rules", func(v harness.View) bool { return v.Room.Settings.SurgeAt == 3 })
		}

		reloaded := s.JoinAs(room.URL, proto.Join{Token: old.Token, RulesVersion: 2})
		if players := reloaded.View().Room.Players; players[1].ID != old.ID {
			t.Errorf("after a reload the players are %+v", players)
		}
	})
}
