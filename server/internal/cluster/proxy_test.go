package cluster

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/store"
)

var somebody = netip.MustParseAddr("203.0.113.7")

func toOwner(barred error) Hop {
	return Hop{Node: "owner", Client: somebody, Barred: barred, Done: func() {}}
}

// nodeBeside returns a node whose one peer, "owner", answers with serve.
func nodeBeside(t *testing.T, serve http.HandlerFunc) *Node {
	t.Helper()
	owner := httptest.NewServer(serve)
	t.Cleanup(owner.Close)
	n := &Node{ID: "entry", Metrics: metrics.New(), secret: "shared"}
	n.addPeers(map[string]store.Node{"owner": {URL: owner.URL, Lease: lease}})
	return n
}

// heardBy passes a request on, and returns it as the owner took it.
func heardBy(t *testing.T, r *http.Request, barred error) *http.Request {
	t.Helper()
	arrived := make(chan *http.Request, 1)
	n := nodeBeside(t, func(_ http.ResponseWriter, r *http.Request) { arrived <- r.Clone(context.Background()) })
	if err := n.PassOn(httptest.NewRecorder(), r, toOwner(barred)); err != nil {
		t.Fatal(err)
	}
	heard, _ := n.Receive(<-arrived)
	return heard
}

func TestOwnerHearsOnlyWhatTheNodeVouchesFor(t *testing.T) {
	forged := httptest.NewRequest(http.MethodGet, "/ws/K7M2QX", nil)
	for _, name := range []string{clientHeader, barredHeader, "X-Forwarded-For", "X-Real-Ip"} {
		forged.Header.Set(name, "198.51.100.1 x")
	}
	if Barred(forged) != nil {
		t.Error("a client's own header bars it")
	}
	heard := heardBy(t, forged, nil)
	if heard.RemoteAddr != somebody.String() || Barred(heard) != nil || heard.Header.Get("X-Forwarded-For")+heard.Header.Get("X-Real-Ip") != "" {
		t.Errorf("the owner heard from %s, with %v", heard.RemoteAddr, heard.Header)
	}
	if err := nodeBeside(t, http.NotFound).PassOn(httptest.NewRecorder(), heard, toOwner(nil)); !errors.Is(err, ErrMoving) {
		t.Errorf("a second hop gave %v", err)
	}

	why := proto.Errorf(proto.CodeRateLimited, "Wait a few seconds.")
	heard = heardBy(t, forged, why)
	if got, _ := errors.AsType[*proto.Error](Barred(heard)); got == nil || *got != *why {
		t.Errorf("the owner heard %v, want %v", got, why)
	}
}

func TestHopEndsWithTheOwnersSideThoughTheClientStays(t *testing.T) {
	const upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
	n := nodeBeside(t, func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\n"+upgrade+"last words")
			conn.Close()
		}
	})
	ended := make(chan error, 1)
	entry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hop := toOwner(nil)
		hop.Done = func() { ended <- nil }
		if err := n.PassOn(w, r, hop); err != nil {
			t.Error(err)
		}
	}))
	defer entry.Close()
	conn, err := net.Dial("tcp", entry.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, "GET /ws/K7M2QX HTTP/1.1\r\nHost: entry\r\n"+upgrade)

	select {
	case err = <-ended:
	case <-time.After(time.Minute):
		t.Fatal("the hop is still held")
	}
	answer := bufio.NewReader(conn)
	if resp, bad := http.ReadResponse(answer, nil); err != nil || bad != nil || resp.Body.Close() != nil {
		t.Fatal(err, bad)
	}
	if rest, _ := io.ReadAll(answer); string(rest) != "last words" {
		t.Errorf("the client got %q", rest)
	}
}

func TestTunnelGivesUpOnAClientThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		defer far.Close()
		start := time.Now()
		if _, err := (&tunnel{client: network.NewLine(near)}).Write([]byte("frame")); !errors.Is(err, os.ErrDeadlineExceeded) || time.Since(start) != stallTimeout {
			t.Errorf("the write gave %v after %v", err, time.Since(start))
		}
	})
}

func TestAClientIsNeverTakenForANodeAndSendsNoBodyOn(t *testing.T) {
	never, _ := io.Pipe()
	forged := httptest.NewRequest(http.MethodGet, "/ws/watch/key", never)
	forged.Header = http.Header{"Upgrade": {"websocket"}, "Connection": {"Upgrade, " + clientHeader}, clientHeader: {itself}}
	heard := heardBy(t, forged, nil)
	if IsOwn(forged) || IsOwn(heard) || heard.Header.Get("Connection") != "Upgrade" || heard.ContentLength != 0 {
		t.Errorf("the owner heard %v, with a body of %d", heard.Header, heard.ContentLength)
	}
	heard.Header.Del(clientHeader)
	if IsOwn(heard) {
		t.Error("a request that has lost its client is the node's own")
	}
}

func TestANodeOfTheFirstReleaseGetsNoOrderAndNoDelegate(t *testing.T) {
	n := &Node{ID: "entry", Metrics: metrics.New(), Load: func() int { return 3 }}
	live := map[string]store.Node{"entry": {Lease: lease}, "old": {Load: untold, Lease: lease}, "full": {Load: Full, Lease: lease}}
	live["suspect"] = store.Node{Lease: lease - suspectAfter}
	synctest.Test(t, func(t *testing.T) {
		n.addPeers(live)
		if p := n.lighter(); p != nil {
			t.Errorf("a room would go to %+v", p)
		}
		for node := range live {
			if got := n.TakesDelegates(node); got != (node == "full") {
				t.Errorf("%s takes delegates: %v", node, got)
			}
		}
		live["light"] = store.Node{Load: 1, Lease: lease}
		n.addPeers(live)
		if got := []*peer{n.lighter(), n.lighter(), n.lighter()}; got[0] == nil || got[1] == nil || got[2] != nil {
			t.Errorf("rooms would go to %v, want two to the node that has two fewer", got)
		}
	})
}

func TestAnOrderArrivesWhole(t *testing.T) {
	orders := make(chan hub.Order, 1)
	n := nodeBeside(t, func(w http.ResponseWriter, r *http.Request) {
		var o hub.Order
		_ = json.NewDecoder(r.Body).Decode(&o) // the comparison shows a failure
		orders <- o
		w.WriteHeader(http.StatusCreated)
		_ = json.NewEncoder(w).Encode(hub.Keys{Code: "K7M2QX"})
	})
	want := hub.Order{Password: "sesame", Creator: somebody, Contestants: []string{"ann"}, Lasting: true}
	want.Settings, want.Rated, want.Reserved = proto.DefaultSettings(), true, []proto.Reservation{{Name: "Ann", Team: 1}}
	keys, err := n.order(t.Context(), n.peers["owner"], want)
	if got := <-orders; err != nil || keys.Code != "K7M2QX" || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v arrived, and the answer was %+v, %v", got, keys, err)
	}
}
