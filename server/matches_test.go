package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func matchPath(id uuid.UUID) string { return "/api/v1/matches/" + id.String() }

// A contest is a first-to-2 of Ann, the host, and Bob.
type contest struct {
	*harness.Server
	room     proto.CreatedRoom
	ann, bob *harness.Player
}

// leading starts a contest, and returns in its second round. Ann won the first.
func leading(s *harness.Server, settings string) *contest {
	c := &contest{Server: s, room: s.Create(`{"settings":{` + settings + `"first_to":2,"countdown":1,"gravity":"fixed","gravity_rate":1000}}`)}
	c.ann, c.bob = s.Duel(c.room)
	c.ann.PlayUntil(harness.Placed(3))
	c.bob.TopOut()
	c.bob.Until("the second round is on", func(v harness.View) bool { return v.Start.Number == 2 && v.InPlay() })
	return c
}

func (c *contest) live() proto.Match {
	c.T.Helper()
	return harness.Fetch[proto.Match](c.As(c.room.HostKey), "/api/v1/rooms/"+c.room.Code)
}

func (c *contest) close() {
	c.T.Helper()
	if a := c.As(harness.AdminToken).Request(http.MethodDelete, "/api/v1/admin/rooms/"+c.room.Code, ""); a.Status != http.StatusNoContent {
		c.T.Fatalf("closing the room answered %d %s", a.Status, a.Body)
	}
}

func (c *contest) wantStored(id uuid.UUID, want string) proto.StoredMatch {
	c.T.Helper()
	m := harness.Fetch[proto.StoredMatch](c.Site, matchPath(id))
	got := fmt.Sprintf("revision %d, %s by %v in %d rounds:", m.Revision, m.Ending, m.Winners, len(m.Rounds))
	for _, p := range m.Score {
		got += fmt.Sprintf(" %s %d", p.Name, p.Wins)
	}
	if got != want {
		c.T.Errorf("the match is %q, want %q", got, want)
	}
	return m
}

func TestAMatchOutlivesItsRoomHoweverItEnds(t *testing.T) {
	t.Parallel()
	for want, end := range map[string]func(*contest){
		"revision 1, won by [0] in 2 rounds: Ann 2 Bob 0":     func(c *contest) { c.bob.TopOut() },
		"revision 1, forfeit by [1] in 2 rounds: Ann 1 Bob 1": func(c *contest) { c.ann.Send(&proto.Leave{}) },
		"revision 1, awarded by [1] in 1 rounds: Ann 1 Bob 2": func(c *contest) { c.ann.Must(&proto.SetScore{Seat: 1, Wins: 2}) },
		"revision 1, ended by [] in 1 rounds: Ann 1 Bob 0":    func(c *contest) { c.ann.Must(&proto.EndMatch{}) },
	} {
		t.Run(strings.Fields(want)[2], func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
				c := leading(s, "")
				id := c.live().ID
				harness.WantError(t, s.Get(matchPath(id)), http.StatusNotFound, proto.CodeNotFound, "once it has ended")
				end(c)
				if told := c.bob.Until("the match is over", func(v harness.View) bool { return v.Room.Phase == proto.Lobby }); told.Room.Match != id {
					t.Errorf("Bob was told of match %v, and the host of %v", told.Room.Match, id)
				}
				c.wantStored(id, want)

				c.close()
				c.Server = c.Restart()
				m := c.wantStored(id, want)
				pieces := 0
				for _, round := range m.Rounds {
					r := c.Round(round)
					pieces += r.Standings[slices.IndexFunc(r.Standings, func(s proto.Standing) bool { return s.ID == c.ann.ID })].Pieces
					storetest.Same(t, "a round's match", r.Match, id)
				}
				storetest.Same(t, "Ann's pieces", m.Score[0].Figures.Pieces, pieces)
				if listed := c.Me(c.bob.Token).Matches; len(listed) != 1 || listed[0].ID != id || listed[0].Ending != m.Ending || listed[0].Rival != "Ann" {
					t.Errorf("Bob's matches are %+v", listed)
				}
			})
		})
	}
}

func TestClosingARoomEndsItsMatch(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(_ *testing.T, s *harness.Server) {
		c := leading(s, "")
		id := c.live().ID
		c.close()
		c.wantStored(id, "revision 1, ended by [] in 1 rounds: Ann 1 Bob 0")
	})
}

func TestEachCorrectionIsARevisionAndARematchIsANewMatch(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		c := leading(s, "")
		c.bob.TopOut()
		c.ann.UntilPhase(proto.Lobby)
		id := c.live().ID
		c.ann.Must(&proto.Void{})
		storetest.Same(t, "the room's match is over", c.live().Over, false)
		c.wantStored(id, "revision 2, reopened by [] in 1 rounds: Ann 1 Bob 0")

		c.Server = c.Restart()
		c.ann, c.bob = c.Resume(c.room.URL, c.ann), c.Resume(c.room.URL, c.bob)
		c.ann.Must(&proto.SetScore{Seat: 1, Wins: 2})
		storetest.Same(t, "the room's winners", c.live().Winners, []int{1})
		const awarded = "revision 3, awarded by [1] in 1 rounds: Ann 1 Bob 2"
		c.wantStored(id, awarded)

		harness.Ready(c.ann, c.bob)
		c.ann.UntilPhase(proto.Playing)
		c.ann.Must(&proto.EndMatch{})
		c.wantStored(c.live().ID, "revision 1, ended by [] in 0 rounds: Ann 0 Bob 0")
		c.wantStored(id, awarded)
	})
}

func TestOthersSeeAMatchOnlyAfterTheSpectatorDelay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		c := leading(s, `"spectator_delay":30,`)
		c.bob.TopOut()
		id := c.bob.Until("the match is over", func(v harness.View) bool { return v.Room.Phase == proto.Lobby }).Room.Match
		time.Sleep(29 * time.Second)
		harness.Fetch[proto.StoredMatch](s.As(c.bob.Token), matchPath(id))
		harness.WantError(t, s.Get(matchPath(id)), http.StatusNotFound, proto.CodeNotFound, "spectator delay")
		time.Sleep(time.Second)
		c.wantStored(id, "revision 1, won by [0] in 2 rounds: Ann 2 Bob 0")
	})
}

func TestTheAPINamesNoWinnerWhoIsNotStored(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		c, db := leading(s, ""), storetest.Beside(t, dir)
		db.Exec("CREATE UNIQUE INDEX jam ON contenders (match_id)") // no duel can be written
		c.bob.TopOut()
		storetest.Same(t, "the players are told that it is over", c.ann.Result().MatchOver, true)
		before := c.live()
		if before.Over || before.Winner != nil || len(before.Rounds) != 1 || before.Score[0].Wins != 1 {
			t.Errorf("during the outage the room's match is %+v", before)
		}
		round := harness.RoundPath(c.ann.Result().Round)
		for _, path := range []string{matchPath(before.ID), round, round + "/replay"} {
			harness.WantError(t, s.Get(path), http.StatusServiceUnavailable, proto.CodeUnavailable, "waiting for the server's database")
		}

		db.Exec("DROP INDEX jam")
		s.AwaitMetric("rowfall_results_waiting", 0)
		storetest.Same(t, "the winners after it", c.live().Winners, []int{0})
		c.wantStored(before.ID, "revision 1, won by [0] in 2 rounds: Ann 2 Bob 0")
	})
}

func TestABadPageOfMatchesIsNamed(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		a := s.Get("/api/v1/players/" + uuid.NewString() + "?matches_before=yesterday")
		harness.WantError(t, a, http.StatusBadRequest, proto.CodeBadMessage, `matches_before must be the "more_matches"`)
	})
}
