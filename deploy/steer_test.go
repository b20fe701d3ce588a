package deploy

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

const hops = "rowfall_proxied_connections"

// A balancer is a front with a cluster behind it. It takes the nodes in turn, so
// of as many sockets in a row as there are nodes, all but one reach a wrong node first.
type balancer struct {
	front
	file  string
	nodes harness.Cluster[*harness.Process]
}

func (p proxy) balance(t *testing.T, nodes harness.Cluster[*harness.Process]) balancer {
	var sites []harness.Site
	for _, node := range nodes {
		sites = append(sites, node.Site)
	}
	return balancer{p.open(t, sites...), p.file, nodes}
}

// The cases share a cluster and read its gauges, so they run one at a time.
func TestSteering(t *testing.T) {
	t.Parallel()
	nodes := harness.StartProcessCluster(t, 3, pgtest.Database(t), "--steer", "--trusted-proxies=127.0.0.1", "--exempt-networks=127.0.0.1")
	var balancers []balancer
	for i, p := range proxies {
		b := p.balance(t, nodes)
		balancers = append(balancers, b)
		t.Run(p.file, func(t *testing.T) {
			t.Run("players and watchers reach their rooms' nodes", b.testRooms)
			t.Run("searchers reach the queue's node and then their room's", b.testQuickMatch)
			t.Run("a match is played from an invite", b.testMatch)
			t.Run("a visitor's own headers change nothing", b.testOwnHeaders)
			t.Run("the server's errors keep their bodies", b.testErrors)
			t.Run("the owner knows a client's address", func(t *testing.T) { b.testBan(t, fmt.Sprint("127.0.1.", i+1)) })
			t.Run("sockets hop if the balancer does not ask", func(t *testing.T) { testUnsteered(t, p, nodes) })
		})
	}
	t.Run("players follow their room when its node stops", func(t *testing.T) { testHandover(t, balancers) })
}

// wantNoHop checks that no node passes on any of these sockets. It waits, since
// the end of an earlier socket or request is counted late.
func (b balancer) wantNoHop(t *testing.T, open ...*harness.Player) {
	t.Helper()
	for _, node := range b.nodes {
		node.In(t).AwaitMetric(hops, 0)
	}
	for _, p := range open {
		p.Ping()
	}
}

// joinByEachNode opens as many sockets in a row as there are nodes.
func (b balancer) joinByEachNode(browser harness.Site, link, name string) (joined []*harness.Player) {
	for i := range b.nodes {
		joined = append(joined, browser.Join(link, fmt.Sprint(name, i)))
	}
	return joined
}

func (b balancer) testRooms(t *testing.T) {
	browser := b.browser(t, "127.0.0.1")
	var open []*harness.Player
	for _, node := range b.nodes {
		room := node.In(t).Create(``)
		open = append(open, b.joinByEachNode(browser, browser.Link(room.Code), "Ann")...)
		open = append(open, b.joinByEachNode(browser, b.base+"/w/"+room.WatchKey, "Cy")...)
	}
	b.wantNoHop(t, open...)
}

func (b balancer) testQuickMatch(t *testing.T) {
	browser := b.browser(t, "127.0.0.1")
	for range b.nodes {
		alone := browser.Search(proto.Join{Name: "Cy"})
		b.wantNoHop(t, alone)
		alone.Send(&proto.Leave{})
		alone.Closed()
	}
	ann, bob := browser.Search(proto.Join{Name: "Ann"}), browser.Search(proto.Join{Name: "Bob"})
	ann, bob = browser.TakeSeat(ann), browser.TakeSeat(bob)
	b.wantNoHop(t, ann, bob)
}

func (b balancer) testOwnHeaders(t *testing.T) {
	browser := b.browser(t, "127.0.0.1")
	room := browser.Create(``)
	for _, visitor := range []harness.Site{
		browser.With("Rowfall-Steer", "ask"),
		browser.With("Rowfall-Steer", "no"),
		browser.With("Rowfall-Owner", harness.ReserveAddr(t)),
	} {
		b.wantNoHop(t, b.joinByEachNode(visitor, room.URL, "Ann")...)
		for range b.nodes {
			b.wantDiscreetUpgrade(t, visitor, room.Code)
		}
	}
}

func (b balancer) wantDiscreetUpgrade(t *testing.T, visitor harness.Site, code string) {
	ws, answer, err := websocket.Dial(visitor.Context(), b.base+"/ws/"+code, &websocket.DialOptions{HTTPClient: visitor.Options().HTTP})
	harness.Check(t, err)
	harness.Check(t, ws.CloseNow())
	for _, node := range b.nodes {
		if strings.Contains(fmt.Sprint(answer.Header), node.Addr()) {
			t.Errorf("the visitor is shown a node's address in %v", answer.Header)
		}
	}
}

func (b balancer) testErrors(t *testing.T) {
	browser := b.browser(t, "127.0.0.1")
	for _, path := range []string{"/api/v1/rooms/ABCDEF", "/api/v1/admin/rooms", "/ws/quick"} {
		got, want := browser.Get(path), b.upstream.In(t).Get(path)
		if got.Status < http.StatusBadRequest || got.Status != want.Status || got.Body != want.Body {
			t.Errorf("%s answered %d %q, and the server %d %q", path, got.Status, got.Body, want.Status, want.Body)
		}
	}
}

// The ban comes after the joins, so that it goes by the address that the owner has.
func (b balancer) testBan(t *testing.T, banned string) {
	// This one's own address is trusted, so a proxy that passed its claim on would get it removed.
	innocent, disguised := b.browser(t, "127.0.0.1").From(banned), b.browser(t, banned).From("127.0.0.3")
	room := innocent.Create(``)
	staying, leaving := b.joinByEachNode(innocent, room.URL, "Ann"), b.joinByEachNode(disguised, room.URL, "Bob")
	harness.Command(t, "admin", "--server", b.upstream.In(t).OpenRoom(room.Code).Node, "--admin-token", harness.AdminToken, "ban", banned).Output()
	for _, p := range leaving {
		p.WantClosed(proto.CloseRemoved, proto.CodeBanned, "")
	}
	b.wantNoHop(t, staying...)
}

// This is also what an ingress does. It shows that the other cases can fail.
func testUnsteered(t *testing.T, p proxy, nodes harness.Cluster[*harness.Process]) {
	p.without = `(?m)^.*Rowfall-Steer [a$].*$`
	b := p.balance(t, nodes)
	browser := b.browser(t, "127.0.0.1")
	room := browser.Create(``)
	b.wantNoHop(t)
	b.joinByEachNode(browser, room.URL, "Ann")
	var total float64
	for _, node := range nodes {
		total += node.In(t).Metric(hops)
	}
	if want := float64(len(nodes) - 1); total != want {
		t.Errorf("%v sockets are passed on, want %v", total, want)
	}
}

// roomsOfOneNode makes rooms until some node has n of them.
func roomsOfOneNode(through harness.Site, n int) (url string, rooms []proto.CreatedRoom) {
	byNode := map[string][]proto.CreatedRoom{}
	for len(byNode[url]) < n {
		room := through.Create(harness.StillRoom)
		url = through.OpenRoom(room.Code).Node
		byNode[url] = append(byNode[url], room)
	}
	return url, byNode[url]
}

// One stop serves every balancer, each with a duel of its own on that node.
func testHandover(t *testing.T, balancers []balancer) {
	nodes := balancers[0].nodes
	url, rooms := roomsOfOneNode(nodes[0].In(t), len(balancers))
	var duels []*harness.SpreadDuel
	for i, b := range balancers {
		browser, d := b.browser(t, "127.0.0.1"), &harness.SpreadDuel{CreatedRoom: rooms[i]}
		d.URL = browser.Link(d.Code)
		d.Players[0], d.Players[1] = browser.Duel(d.CreatedRoom)
		duels = append(duels, d)
	}
	for _, d := range duels {
		d.PlayOn()
		d.Round = d.Players[0].View().Start.Round
	}

	isOwner := func(node *harness.Process) bool { return node.URL == url }
	nodes[slices.IndexFunc(nodes, isOwner)].Stop(syscall.SIGTERM)
	left := slices.DeleteFunc(slices.Clone(nodes), isOwner)
	for i, b := range balancers {
		t.Log(b.file)
		browser, d := b.browser(t, "127.0.0.1"), duels[i]
		for range nodes {
			harness.Check(t, answers(browser, "/healthz")) // one of these meets the stopped node
		}
		for seat, p := range d.Players {
			p.WantClosed(proto.CloseRestart, "", "")
			d.ComeBack(seat, browser)
		}
		b.nodes = left
		b.wantNoHop(t, d.Players[:]...)
	}
	for _, d := range duels {
		d.PlayOn()
	}
}
