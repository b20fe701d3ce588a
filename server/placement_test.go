package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// busyNode returns the first node of a cluster, with a room full of spectators.
func busyNode(t *testing.T, config server.Config) *harness.Server {
	node := harness.Start(t, config)
	room := node.Create(``)
	for range 20 {
		node.Join(room.WatchURL, "")
	}
	return node
}

// announce writes a node's row as if it had just renewed its lease, and goes on doing so.
func announce(db storetest.DB, url string, load int) {
	db.Exec(fmt.Sprintf("INSERT INTO nodes (id, url, busy, lease_until) VALUES ('~%s', '%s', %d, 1e15)", url, url, load))
}

func TestNewRoomsAndQuickMatchesGoToTheLeastLoadedNode(t *testing.T) {
	t.Parallel()
	config := server.Config{DatabaseURL: pgtest.Database(t), AdminToken: harness.AdminToken}
	busy, idle := busyNode(t, config), harness.Start(t, config)
	harness.Cluster[*harness.Server]{busy, idle}.AwaitEachOther()
	// A node that a busy machine holds up is passed over for as long.
	until := func(what string, open func() (code string)) {
		harness.Eventually(t, what+" opens on the idle node", func() bool { return busy.OpenRoom(open()).Node == idle.URL })
	}

	var room proto.CreatedRoom
	until("a room", func() string {
		room = busy.Create(`{"public":true,"settings":{"preset":"casual","first_to":3},"reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
		return room.Code
	})
	if !strings.HasPrefix(room.URL, busy.URL) {
		t.Errorf("the invite is %s, and it was asked of %s", room.URL, busy.URL)
	}
	v := busy.Join(room.Seats[1].URL, "").Until("Bob is seated", func(v harness.View) bool { return len(v.Room.Players) == 1 })
	if s := v.Room.Settings; !v.Room.Public || s.Preset != "casual" || s.FirstTo != 3 || v.Room.Players[0].Name != "Bob" {
		t.Errorf("the room is %+v", v.Room)
	}

	var ann *harness.Player
	until("a quick match", func() string {
		ann = busy.Search(proto.Join{Name: "Ann"})
		return busy.Search(proto.Join{Name: "Bob"}).Matched().Code
	})
	if v := busy.TakeSeat(ann).View(); !v.Room.Rated {
		t.Errorf("the quick match is %+v", v.Room)
	}
}

func TestARoomStaysWhereItWasAskedForIfTheOthersCannotHaveIt(t *testing.T) {
	t.Parallel()
	config := server.Config{DatabaseURL: pgtest.Database(t), AdminToken: harness.AdminToken}
	busy, db := busyNode(t, config), storetest.BesideURL(t, config.DatabaseURL)
	config.MaxRooms = 1
	full := harness.Start(t, config)
	full.Create(``)
	announce(db, "http://"+harness.ReserveAddr(t), 0) // nobody answers there
	busy.AwaitMetric("rowfall_cluster_nodes", 3)
	for range 6 {
		if node := busy.OpenRoom(busy.Create(``).Code).Node; node != busy.URL {
			t.Errorf("a room opened on %s", node)
		}
	}
}

func TestOnlyAnAskingBalancerIsSteered(t *testing.T) {
	t.Parallel()
	config := server.Config{DatabaseURL: pgtest.Database(t), TrustedProxies: nodesAddress}
	owner := harness.Start(t, config)
	room, plain := owner.Create(``), harness.Start(t, config)
	config.Steer = true
	steering := harness.Start(t, config)
	upgrade := func(s harness.Site) harness.Answer { // without a key, so the owner refuses it
		return s.With("Connection", "Upgrade").With("Upgrade", "websocket").Get("/ws/" + room.Code)
	}
	harness.Eventually(t, "a balancer is told the owner", func() bool {
		a := upgrade(steering.With("Rowfall-Steer", "ask"))
		return a.Status == http.StatusMisdirectedRequest && a.Header.Get("Rowfall-Owner") == owner.Addr()
	})
	for who, s := range map[string]harness.Site{
		"a balancer that does not ask":  steering.Site,
		"a visitor":                     steering.DialingFrom("127.0.0.2").With("Rowfall-Steer", "ask"),
		"one of a node without --steer": plain.With("Rowfall-Steer", "ask"),
	} {
		if a := upgrade(s); a.Status != http.StatusBadRequest || a.Header.Get("Rowfall-Owner") != "" {
			t.Errorf("%s got %d %v", who, a.Status, a.Header)
		}
	}
}

func TestASocketWaitsForARoomThatIsMoving(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	var room proto.CreatedRoom
	harness.Simulate(t, server.Config{DatabaseURL: url}, func(_ *testing.T, s *harness.Server) { room = s.Create(``) })
	db := storetest.BesideURL(t, url)
	db.Exec("UPDATE rooms SET owner = 'dead'")
	harness.Simulate(t, server.Config{DatabaseURL: url}, func(_ *testing.T, s *harness.Server) {
		s.WantMetric("rowfall_rooms", 0) // a new node takes nothing over for a lease
		s.Join(s.Link(room.Code), "Ann")
	})

	db.Exec("UPDATE rooms SET owner = '~nowhere'")
	announce(db, "nowhere", -1)
	harness.Simulate(t, server.Config{DatabaseURL: url}, func(t *testing.T, s *harness.Server) {
		asked := time.Now()
		s.WantNoEntry(s.Link(room.Code), proto.Join{Name: "Ann"}, proto.CodeUnavailable, "moving")
		if waited := time.Since(asked); waited != 8*time.Second {
			t.Errorf("the socket waited for %v", waited)
		}
	})
}
