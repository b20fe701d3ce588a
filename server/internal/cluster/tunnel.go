package cluster

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/rowfall/rowfall/server/internal/network"
)

const (
	// Nearly every message is smaller. The proxy's own buffers would make a socket
	// that is passed on cost more memory than two that are served.
	bufferSize = 1 << 10
	// A client that takes nothing for this long has missed a keepalive, and its
	// room's owner has let it go.
	stallTimeout = 15 * time.Second
)

// A tunnelWriter makes a tunnel of the connection that an upgrade takes over.
type tunnelWriter struct{ http.ResponseWriter }

func (w tunnelWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	network.BoundQueue(conn)
	return tunnel{conn}, buffers, err
}

// A tunnel is the client's end of a socket that is passed on. It ends when the
// owner's end does, whatever the client does: it cannot be left half closed, and
// no write waits for ever.
type tunnel struct{ net.Conn }

func (t tunnel) Write(p []byte) (int, error) {
	_ = t.SetWriteDeadline(time.Now().Add(stallTimeout))
	n, err := t.Conn.Write(p)
	if err != nil {
		network.DropQueue(t.Conn)
	}
	return n, err
}

func (t tunnel) ReadFrom(r io.Reader) (int64, error) { return copySmall(t, r) }
func (t tunnel) WriteTo(w io.Writer) (int64, error)  { return copySmall(w, t) }

// copySmall hides the methods by which io.CopyBuffer would go round its buffer.
func copySmall(w io.Writer, r io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{r}, make([]byte, bufferSize))
}
