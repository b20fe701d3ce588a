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

func (f front) upgrade(t *testing.T, path string) harness.Answer {
	return f.browser(t, "127.0.0.1").With("Connection", "Upgrade").With("Upgrade", "websocket").Get(path)
}

func TestOwnerGetsTheSameRequest(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		t.Run(p.file, func(t *testing.T) {
			owner, _ := startStandIn(t, "owner", "")
			first, asked := startStandIn(t, "first", owner.Addr())
			f := p.open(t, first)
			for _, path := range []string{"/ws/ABCDEF?a=%20&b", "/ws/a%0D%0Ab:%20c", "/ws/a%3Fb%2541+%23$1", "/ws/%C3%A9%2F", "/blocks/ws/a"} {
				got := f.upgrade(t, path)
				if len(asked) == 0 {
					t.Fatalf("%s answered %d, and no node was asked", path, got.Status)
				}
				if want := "owner: " + <-asked; got.Body != want {
					t.Errorf("%s answered %d\n%swant\n%s", path, got.Status, got.Body, want)
				}
			}
		})
	}
}

// The client comes back, and is steered to the new owner. If any node took the
// socket instead, it would keep that hop.
func TestDeadOwnerIsABadGateway(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		t.Run(p.file, func(t *testing.T) {
			dead := harness.ReserveAddr(t)
			first, _ := startStandIn(t, "first", dead)
			got := p.open(t, first).upgrade(t, "/ws/ABCDEF")
			if got.Status != http.StatusBadGateway || strings.Contains(fmt.Sprint(got), dead) {
				t.Errorf("the visitor got %+v", got)
			}
		})
	}
}
