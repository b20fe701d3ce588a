package socket_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest/socket"
	"github.com/rowfall/rowfall/proto"
)

// dial returns both ends of a socket. The server's is the library that Rowfall uses.
func dial(t *testing.T) (*socket.Conn, *websocket.Conn) {
	t.Helper()
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, _ := websocket.Accept(w, r, nil) // a failure shows in the dial
		accepted <- ws
	}))
	t.Cleanup(server.Close)
	conn, err := socket.Dial(t.Context(), server.URL, proto.BinaryProtocol)
	if err != nil {
		t.Fatal(err)
	}
	ws := <-accepted
	ws.SetReadLimit(-1)
	t.Cleanup(func() { _ = ws.CloseNow() })
	t.Cleanup(conn.Close)
	return conn, ws
}

func payload(size int) []byte { return bytes.Repeat([]byte("rowfall"), size)[:size] }

func TestMessagesOfEverySizeArrive(t *testing.T) {
	conn, ws := dial(t)
	sizes := []int{0, 1, 125, 126, 1023, 1025, 65535}
	go func() {
		for _, size := range sizes {
			_ = conn.Write(socket.Binary, payload(size))
		}
	}()
	for _, size := range sizes {
		if kind, got, err := ws.Read(t.Context()); kind != websocket.MessageBinary || !bytes.Equal(got, payload(size)) {
			t.Fatalf("sent %d bytes, and the server read %d of kind %v: %v", size, len(got), kind, err)
		}
	}
	sizes = append(sizes, 65536, proto.MaxServerMessage)
	go func() {
		for _, size := range append(sizes, proto.MaxServerMessage+1) {
			_ = ws.Write(t.Context(), websocket.MessageText, payload(size))
		}
	}()
	for _, size := range sizes {
		if kind, got, err := conn.Read(); kind != socket.Text || !bytes.Equal(got, payload(size)) {
			t.Fatalf("was sent %d bytes, and read %d of kind %v: %v", size, len(got), kind, err)
		}
	}
	if _, got, err := conn.Read(); err == nil {
		t.Errorf("read %d bytes, which no server may send", len(got))
	}
}

func TestReadingInBulkMissesNothing(t *testing.T) {
	conn, ws := dial(t)
	conn.ReadInBulk()
	const messages = 300
	ctx := ws.CloseRead(t.Context())
	go func() {
		for range messages {
			w, _ := ws.Writer(ctx, websocket.MessageBinary)
			_, _ = w.Write([]byte("in two "))
			_, _ = w.Write([]byte("fragments"))
			_ = w.Close()
		}
		if ws.Ping(ctx) == nil {
			_ = ws.Close(proto.CloseRoomGone, "")
		}
	}()
	for i := range messages {
		if kind, got, err := conn.Read(); kind != socket.Binary || string(got) != "in two fragments" {
			t.Fatalf("message %d is %q of kind %v: %v", i, got, kind, err)
		}
	}
	if _, _, err := conn.Read(); !errors.Is(err, socket.Closed(proto.CloseRoomGone)) {
		t.Errorf("want the close that follows an answered ping, got %v", err)
	}
}

func TestAnAnswerThatIsNoUpgradeIsNamed(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	if _, err := socket.Dial(t.Context(), server.URL, proto.BinaryProtocol); err == nil || !strings.Contains(err.Error(), "404 Not Found") {
		t.Errorf("got %v", err)
	}
}
