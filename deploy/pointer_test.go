package deploy

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

// These tests use stand-ins for the nodes, to see the very requests that a proxy sends.

// describe returns what must be the same in a request and its repeat.
func describe(r *http.Request) string {
	header := r.Header.Clone()
	header.Del("Rowfall-Steer")
	return fmt.Sprintln(r.Method, r.Host, r.RequestURI, header)
}

// startStandIn returns a node that answers with its name and the request. If it is
// asked about a socket, it points at the owner instead, and reports that request.
func startStandIn(t *testing.T, name, owner string) (node harness.Site, asked <-chan string) {
	requests := make(chan string, 1)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Rowfall-Steer") != "ask" || r.Header.Get("Upgrade") == "" {
			fmt.Fprint(w, name, ": ", describe(r))
			return
		}
		select {
		case requests <- describe(r):
		default:
			t.Errorf("%s was asked twice", name)
		}
		w.Header().Set("Rowfall-Owner", owner)
		w.WriteHeader(http.StatusMisdirectedRequest)
	}))
	t.Cleanup(s.Close)
	return harness.At(t, s.URL), requests
}

// wantRepeat checks that a socket's request is sent again, unchanged, to the named node.
func (f front) wantRepeat(t *testing.T, path string, asked <-chan string, name string) {
	t.Helper()
	got := f.browser(t, "127.0.0.1").With("Connection", "Upgrade").With("Upgrade", "websocket").Get(path)
	select {
	case first := <-asked:
		if want := name + ": " + first; got.Body != want {
			t.Errorf("%s answered %d\n%swant\n%s", path, got.Status, got.Body, want)
		}
	default:
		t.Errorf("%s answered %d, and no node was asked", path, got.Status)
	}
}

func TestOwnerGetsTheSameRequest(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		t.Run(p.file, func(t *testing.T) {
			owner, _ := startStandIn(t, "owner", "")
			first, asked := startStandIn(t, "first", owner.Addr())
			f := p.open(t, first)
			for _, path := range []string{"/ws/ABCDEF?a=%20&b", "/ws/a%0D%0Ab:%20c", "/ws/a%3Fb%2541+%23$1", "/ws/%C3%A9%2F", "/blocks/ws/a"} {
				f.wantRepeat(t, path, asked, "owner")
			}
		})
	}
}

func TestNginxFallsBackOnAnyNode(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		if !strings.Contains(p.file, "nginx") {
			continue
		}
		for why, owner := range map[string]string{
			"the owner is down":    harness.ReserveAddr(t),
			"the owner has a name": strings.Replace(harness.ReserveAddr(t), "127.0.0.1", "localhost", 1),
		} {
			t.Run(p.file+"/"+why, func(t *testing.T) {
				first, asked := startStandIn(t, "first", owner)
				p.open(t, first).wantRepeat(t, "/ws/ABCDEF", asked, "first")
			})
		}
	}
}
