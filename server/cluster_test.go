package server_test

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// nodesAddress is the one that nodes dial from.
var nodesAddress = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestEachNodeListsThePublicRoomsOfAll(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 3, server.Config{DatabaseURL: pgtest.Database(t)})
	var want []proto.Listing
	for i, node := range c {
		node.Create(``)
		room := node.Create(`{"public":true,"settings":{"seats":4}}`)
		next := c[(i+1)%len(c)]
		next.Join(next.Link(strings.ToLower(room.Code)), "Ann") // a code is read in any case, on any node
		want = append(want, proto.Listing{Code: room.Code, Host: "Ann", Phase: proto.Lobby, Mode: "match", Preset: "versus", Seats: 4, Players: 1})
	}
	slices.SortFunc(want, func(a, b proto.Listing) int { return strings.Compare(a.Code, b.Code) })
	for _, node := range c {
		harness.Eventually(t, "each node lists the public rooms of all, and no others", func() bool {
			return slices.Equal(harness.Fetch[proto.RoomList](node.Site, "/api/v1/rooms").Rooms, want)
		})
	}
}

func TestAMatchIsPlayedAndWatchedThroughAnyNode(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 3, server.Config{DatabaseURL: pgtest.Database(t)})
	d := harness.StartSpreadDuel(c[0], c[1])
	watcher := c[2].Join(c[2].URL+"/w/"+d.WatchKey, "")
	watcher.Until("the round is on", func(v harness.View) bool { return v.Start.Round == d.Round })
	result := d.Finish()
	if seen := watcher.Result(); seen.Round != d.Round {
		t.Errorf("the watcher saw %+v, want %+v", seen, result)
	}
	c.WantOnRecord(d, result)

	for _, node := range c {
		_, err := client.GetMatch(node.Context(), node.URL, d.Code, "wrong", node.Options())
		harness.WantRefusal(t, err, proto.CodeWrongKey, "")
		_, err = client.GetMatch(node.Context(), node.URL, "ZZZZZZ", d.HostKey, node.Options())
		harness.WantRefusal(t, err, proto.CodeRoomNotFound, "")
		for _, nowhere := range []string{"/r/ZZZZZZ", "/r/%00%ff", "/w/nothing"} {
			node.WantNoEntry(node.URL+nowhere, proto.Join{Name: "Cy"}, proto.CodeRoomNotFound, "")
		}
	}
}

func TestSearchersMeetThroughNodesWithoutTheQueue(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 3, server.Config{DatabaseURL: pgtest.Database(t)})
	slices.Reverse(c) // the oldest has the queue
	c.WantQuickMatch()
}

func TestOnlyNodesSpeakForOthers(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t), MetricsNetworks: nodesAddress})
	claiming := c[0].With("Rowfall-Client", "127.0.0.9")
	if a := claiming.With("Rowfall-Node-Secret", "guess").Get("/api/v1/rooms"); a.Status != http.StatusForbidden {
		t.Errorf("a forged secret got %d %s", a.Status, a.Body)
	}
	if status := claiming.Get("/metrics").Status; status != http.StatusOK {
		t.Errorf("a claimed address was believed without the secret: %d", status)
	}

	room := c[0].Create(``)
	for _, node := range c {
		for origin, want := range map[string]int{node.URL: http.StatusOK, "https://elsewhere.example": http.StatusForbidden} {
			if a := node.As(room.HostKey).With("Origin", origin).Get("/api/v1/rooms/" + room.Code); a.Status != want {
				t.Errorf("a page of %s got %d %s, want %d", origin, a.Status, a.Body, want)
			}
		}
	}
}

// guessUntilBarred returns how many wrong guesses were answered.
func guessUntilBarred(from harness.Site, code string) (answered int) {
	from.T.Helper()
	for ; answered < 1000; answered++ {
		_, err := from.TryJoin(from.Link(code), proto.Join{Name: "Eve", HostKey: "wrong"})
		if harness.RefusalCode(err) == proto.CodeRateLimited {
			return answered
		}
	}
	from.T.Fatal("the guesses were never cut off")
	return answered
}

func TestOwnAddressCountsBehindTheHop(t *testing.T) {
	t.Parallel()
	const eve, neighbour = "127.0.0.2", "127.0.0.3"
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t), ExemptNetworks: nodesAddress})
	room := c[0].Create(``)

	allowance := guessUntilBarred(c[1].DialingFrom(eve), room.Code)
	if more := guessUntilBarred(c[0].DialingFrom(eve), room.Code); more >= allowance {
		t.Errorf("after %d guesses through another node, the owner answered %d more", allowance, more)
	}
	c[1].DialingFrom(neighbour).Join(c[1].Link(room.Code), "Ann")
}

func TestWrongCodesBarNewcomersButNoResume(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	room, school := c[0].Create(``), c[1].DialingFrom("127.0.0.2")
	ann := school.Join(school.Link(room.Code), "Ann")

	guessUntilBarred(school, "ZZZZZZ")
	school.Resume(ann.Link, ann)
	// An allowance comes back with time, so it may take more than one try.
	harness.Eventually(t, "a right code is refused like the wrong ones", func() bool {
		guessUntilBarred(school, "ZZZZZZ")
		_, joining := school.TryJoin(ann.Link, proto.Join{Name: "Eve"})
		_, asking := client.GetMatch(school.Context(), school.URL, room.Code, "wrong", school.Options())
		return harness.RefusalCode(joining) == proto.CodeRateLimited && harness.RefusalCode(asking) == proto.CodeRateLimited
	})
}

func TestFullNodePassesOnlyResumesOn(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	owner := harness.Start(t, server.Config{DatabaseURL: database})
	full := harness.Start(t, server.Config{DatabaseURL: database, MaxConnections: 1})
	room := owner.Create(``)
	ann := owner.Join(room.URL, "Ann")
	link := full.Link(room.Code)
	full.Join(link, "Bob")

	full.WantNoEntry(link, proto.Join{Name: "Cy"}, proto.CodeUnavailable, "")
	full.AwaitMetric(harness.Unjoined, 1) // the refused socket has gone
	full.Resume(link, ann)
}

func TestADrainingNodeIsNotReady(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{DatabaseURL: pgtest.Database(t)}, func(t *testing.T, node *harness.Server) {
		room := node.Create(``)
		// A client that does not answer the close keeps the drain going.
		node.Open("/ws/" + room.Code).Say(`{"type":"join","name":"Silent"}`)
		ann := node.Join(room.URL, "Ann")
		if status := node.Get("/readyz").Status; status != http.StatusOK {
			t.Fatalf("/readyz gave %d before the drain", status)
		}
		var stopping sync.WaitGroup
		defer stopping.Wait()
		stopping.Go(node.Stop)
		ann.WantClosed(proto.CloseRestart, "", "")
		harness.WantError(t, node.Get("/readyz"), http.StatusServiceUnavailable, proto.CodeUnavailable, "shutting down")
	})
}

func TestASocketThatPassesThroughAStoppingNodeIsToldToComeBack(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	through := c[1].Join(c[1].Link(c[0].Create("{}").Code), "Ann")
	c[1].Stop()
	through.WantClosed(proto.CloseRestart, "", "")
}

func TestJoinsFromOneAddressWaitForTheDatabaseTogether(t *testing.T) {
	t.Parallel()
	const joins = 3
	url := pgtest.Database(t)
	node, db := harness.Start(t, server.Config{DatabaseURL: url}), storetest.BesideURL(t, url)
	node.AllowErrors()
	stall, err := db.SQL.Begin()
	harness.Check(t, err)
	_, err = stall.Exec("LOCK TABLE rooms")
	harness.Check(t, err)
	var joining sync.WaitGroup
	var seen atomic.Bool
	for range joins {
		joining.Go(func() {
			for !seen.Load() { // each gives up after a while
				_, _ = node.TryRequest(http.MethodGet, "/api/v1/rooms/K7M2QX", "")
			}
		})
	}
	defer joining.Wait()
	defer func() { harness.Check(t, stall.Rollback()) }()
	defer seen.Store(true)
	harness.Eventually(t, "all are waiting at once", func() bool {
		return db.Count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'SELECT owner%'") >= joins
	})
}
