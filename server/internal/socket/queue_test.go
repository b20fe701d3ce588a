package socket

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"

	"github.com/rowfall/rowfall/server/internal/metrics"
)

func TestWhatAStalledReaderWasSentDiesWithItsSocket(t *testing.T) {
	t.Parallel()
	ended := make(chan metrics.Reason)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s, err := Accept(w, r, metrics.New())
		if err != nil {
			t.Error(err)
			close(ended)
			return
		}
		for message := make([]byte, maxQueued/2); !s.closing.Load(); {
			s.Send(message, false)
		}
		_, _, _ = s.Read()
		ended <- s.Finish()
	}))
	defer site.Close()
	conn, err := net.Dial("tcp", site.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	if why := <-ended; why != metrics.TooSlow {
		t.Fatalf("it ended as %s", why)
	}
	if n, err := io.Copy(io.Discard, conn); !errors.Is(err, syscall.ECONNRESET) {
		t.Errorf("the kernel went on to deliver %d bytes, and then %v", n, err)
	}
}
