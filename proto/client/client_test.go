package client

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
)

// These tests are of what a real server never does. The server's own tests use
// this client for the rest.

// recite answers a join with the messages, then closes with 1001. One that does
// not start with a brace is binary.
func recite(t *testing.T, messages ...string) (link string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		_, _, _ = ws.Read(t.Context())
		for _, msg := range messages {
			kind := websocket.MessageBinary
			if msg[0] == '{' {
				kind = websocket.MessageText
			}
			_ = ws.Write(t.Context(), kind, []byte(msg))
		}
		_ = ws.Close(proto.CloseRestart, "")
	}))
	t.Cleanup(server.Close)
	return server.URL + "/r/K7M2QX"
}

func dial(t *testing.T, afterWelcome ...string) *Client {
	t.Helper()
	link := recite(t, append([]string{`{"type":"welcome","id":"me"}`}, afterWelcome...)...)
	c, err := Dial(t.Context(), link, proto.Join{Name: "Ann"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func TestWhatANewerServerAddsIsSkipped(t *testing.T) {
	padding := strings.Repeat("x", proto.MaxServerMessage/2)
	c := dial(t, `{"type":"weather"}`, "\x7f\x00", `{"type":"room","host":"me","motto":"`+padding+`"}`)
	if msg, err := c.Next(t.Context()); err != nil || c.Room.Host != c.Welcome.ID {
		t.Errorf("got %T (%v), want the room", msg, err)
	}
	if _, err := c.Next(t.Context()); CloseCode(err) != proto.CloseRestart {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestABrokenMessageIsAnError(t *testing.T) {
	for _, broken := range []string{`{"type":"room"`, "\x02\x07", `{"type":"frame","boards":[{"seat":0}]}`} {
		if _, err := dial(t, broken).Next(t.Context()); err == nil || CloseCode(err) != -1 {
			t.Errorf("%q gave %v", broken, err)
		}
	}
}

func TestAProxysErrorPageIsNotARefusal(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<h1>Oops</h1>", http.StatusBadGateway)
	}))
	defer server.Close()
	_, err := CreateRoom(t.Context(), server.URL+"/", proto.NewRoom{}, Options{})
	if _, refused := errors.AsType[*proto.Error](err); err == nil || refused || !strings.Contains(err.Error(), "/api/v1/rooms: 502") {
		t.Errorf("got %v, want the URL and the status", err)
	}
}
