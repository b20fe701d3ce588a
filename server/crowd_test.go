package server_test

import (
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// A room takes its first watchers one by one. The server writes to the crowd behind
// them in batches of so many for each core.
const firstWatchers, watchersInABatch = 32, 128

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

// gather fills the front of a room through a node, and returns the next watcher.
func gather(s harness.Site, room proto.CreatedRoom) (inACrowd *harness.Player) {
	s.T.Helper()
	for range firstWatchers + 1 {
		inACrowd = s.Join(s.URL+"/w/"+room.WatchKey, "")
	}
	return inACrowd
}

// wherever runs a test with a crowd at its room's node, and again at another.
func wherever(t *testing.T, test func(t *testing.T, owner, through *harness.Server, room proto.CreatedRoom)) {
	t.Parallel()
	config := server.Config{TrustedProxies: harness.Loopback, AdminToken: harness.AdminToken}
	t.Run("here", func(t *testing.T) {
		t.Parallel()
		harness.Simulate(t, config, func(t *testing.T, s *harness.Server) { test(t, s, s, s.Create(harness.StillRoom)) })
	})
	t.Run("on another node", func(t *testing.T) {
		t.Parallel()
		config := config
		config.DatabaseURL = pgtest.Database(t)
		c := harness.StartCluster(t, 2, config)
		test(t, c[0], c[1], c[0].Create(harness.StillRoom))
	})
}

func TestACrowdIsOneSocketToItsRoomAndSeesTheRound(t *testing.T) {
	wherever(t, func(t *testing.T, owner, through *harness.Server, room proto.CreatedRoom) {
		link := through.URL + "/w/" + room.WatchKey
		crowd := []*harness.Player{gather(through.Site, room)}
		ann, bob := owner.Duel(room)
		ann.Must(&proto.Say{Text: "good luck"})
		ann.PlayUntil(harness.Placed(3))
		inJSON := through.Site
		inJSON.JSON = true
		crowd = append(crowd, through.Join(link, ""), inJSON.Join(link, ""))
		crowd[2].Must(&proto.Focus{Seats: []int{1}})
		harness.WantRefusal(t, crowd[1].Try(&proto.Say{Text: "hello"}), proto.CodeForbidden, "only watch")

		ann.Until("all are counted", func(v harness.View) bool { return v.Room.Spectators == firstWatchers+len(crowd) })
		if owner == through {
			owner.WantMetric(harness.Spectators, firstWatchers+3)
		} else {
			through.WantMetric(harness.Spectators, 3)
			owner.WantMetric(harness.Spectators, firstWatchers)
			owner.WantMetric(harness.Unjoined, 1)
		}
		ann.PlayUntil(harness.Placed(6))
		bob.TopOut()
		for i, watcher := range crowd {
			result, v := watcher.Result(), watcher.View()
			if result.Round != ann.Result().Round || v.Boards[0].Board != ann.View().Own.Board || v.Boards[1].End == engine.Playing {
				t.Errorf("watcher %d saw %+v end with %+v", i, result, v.Boards[:2])
			}
			if heard := watcher.Wire.Heard.String(); !strings.Contains(heard, "good luck") || strings.Contains(heard, room.Code) {
				t.Errorf("watcher %d must hear the chat, and not the code", i)
			}
			watcher.Send(&proto.Leave{})
			watcher.WantClosed(proto.CloseLeft, "", "")
		}
		ann.Until("the crowd has gone", func(v harness.View) bool { return v.Room.Spectators == firstWatchers })
	})
}

func TestACrowdIsSentAwayWithItsLinkAndKeepsOutTheBanned(t *testing.T) {
	wherever(t, func(_ *testing.T, owner, through *harness.Server, room proto.CreatedRoom) {
		const troll, outcast = "192.0.2.1", "192.0.2.2"
		link := through.URL + "/w/" + room.WatchKey
		watcher, host := gather(through.Site, room), owner.Join(room.HostURL, "Host")
		host.Must(&proto.Kick{Member: owner.From(troll).Join(room.URL, "Troll").ID, Ban: true, ByAddress: true})
		watcher.Until("the ban is known", func(v harness.View) bool { return v.Room.Bans == 1 })
		through.From(troll).WantNoEntry(link, proto.Join{}, proto.CodeBanned, "")
		if strings.Contains(watcher.Wire.Heard.String(), troll) {
			host.T.Error("a watcher heard an address")
		}

		removed := through.From(outcast).Join(link, "")
		owner.As(harness.AdminToken).Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"`+outcast+`"}`)
		removed.WantClosed(proto.CloseRemoved, proto.CodeBanned, "")

		host.Must(&proto.Access{NewWatchKey: true})
		watcher.WantClosed(proto.CloseRemoved, proto.CodeKicked, "revoked")
	})
}

func TestACrowdIsToldWhenItsRoomClosesOrItsNodeStops(t *testing.T) {
	wherever(t, func(_ *testing.T, owner, through *harness.Server, room proto.CreatedRoom) {
		watcher := gather(through.Site, room)
		owner.As(harness.AdminToken).Request(http.MethodDelete, "/api/v1/admin/rooms/"+room.Code, "")
		watcher.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "")

		watcher = gather(through.Site, owner.Create(``))
		through.Stop()
		watcher.WantClosed(proto.CloseRestart, "", "")
	})
}

func TestACrowdComesBackWhenItsRoomMoves(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	room := c[0].Create(``)
	watcher := gather(c[1].Site, room)
	c[0].Stop()
	watcher.WantClosed(proto.CloseRestart, "", "")
	gather(c[1].Site, room)
}

func TestWrongGuessesShutOutOfACrowdToo(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(_ *testing.T, s *harness.Server) {
		room := s.Create(``)
		gather(s.Site, room)
		guessUntilBarred(s.Site, room.Code)
		s.WantNoEntry(room.WatchURL, proto.Join{}, proto.CodeRateLimited, "wrong codes")
	})
}

func TestACrowdThatStopsReadingHoldsUpNobody(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(_ *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		watcher := gather(s.Site, room)
		s.Open("/ws/watch/" + room.WatchKey).Say(`{"type":"join"}`)
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(3))
		bob.TopOut()
		watcher.Result()
		s.AwaitMetric(harness.Disconnects("silent"), 1)
		s.AwaitMetric(harness.Spectators, firstWatchers+1)
	})
}
