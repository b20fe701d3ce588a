package socket

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/server/internal/metrics"
)

// The server's own tests cover what a client can bring about.

type pipeResponse struct {
	http.ResponseWriter
	conn net.Conn
}

func (w pipeResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.conn, bufio.NewReadWriter(bufio.NewReader(w.conn), bufio.NewWriter(w.conn)), nil
}

func TestASlowCommandIsNotTheClientsSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, conn := net.Pipe()
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header = http.Header{
			"Connection": {"Upgrade"}, "Upgrade": {"websocket"},
			"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
		}
		s, err := Accept(pipeResponse{httptest.NewRecorder(), conn}, r, metrics.New())
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			_, _ = io.WriteString(client, "\x81\x82\x00\x00\x00\x00{}") // a text frame with a mask of zero
			_, _ = io.Copy(io.Discard, client)
		}()
		s.KeepAlive(func(time.Duration) {})
		_, _, _ = s.Read()

		time.Sleep(3 * pongTimeout)
		if s.closing.Load() {
			t.Error("the socket closed while nobody read its pongs")
		}
		_, _, _ = s.Read()
		if why := s.Finish(); why != metrics.Silent {
			t.Errorf("once it was read again, it ended as %s", why)
		}
	})
}
