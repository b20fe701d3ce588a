package cluster

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

const (
	// Nearly every message is smaller. The proxy's own buffers would make a socket
	// that is passed on cost more memory than two that are served.
	bufferSize = 1 << 10
	// A client that takes nothing for this long has missed a keepalive, and its
	// room's owner has let it go.
	stallTimeout = 15 * time.Second
	// partingTime is how long a client has to take a close frame, and answer it.
	partingTime = time.Second
)

// A tunnelWriter makes a tunnel of the connection that an upgrade takes over.
type tunnelWriter struct{ http.ResponseWriter }

func (w tunnelWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	network.BoundQueue(conn)
	return &tunnel{Conn: conn}, buffers, err
}

// A tunnel is the client's end of a socket that is passed on. It ends when the
// owner's end does, whatever the client does: it cannot be left half closed, and
// no write waits for ever.
type tunnel struct {
	net.Conn

	writing sync.Mutex
	frames  boundary
}

func (t *tunnel) Write(p []byte) (int, error) {
	t.writing.Lock()
	defer t.writing.Unlock()
	_ = t.SetWriteDeadline(time.Now().Add(stallTimeout))
	n, err := t.Conn.Write(p)
	t.frames.follow(p[:n])
	if err != nil {
		network.DropQueue(t.Conn)
	}
	return n, err
}

// Close tells the client to come back, unless the owner has had the last word.
func (t *tunnel) Close() error {
	giveUp := time.AfterFunc(partingTime, func() { t.Conn.Close() })
	defer giveUp.Stop()
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.frames.open() {
		t.frames.closed = true
		if _, err := t.Conn.Write(binary.BigEndian.AppendUint16([]byte{closeFrame, 2}, proto.CloseRestart)); err == nil {
			t.linger()
		}
	}
	return t.Conn.Close()
}

// linger reads to the end. Closing over unread input would reset the connection,
// and could take the last frame with it.
func (t *tunnel) linger() {
	if tcp, ok := t.Conn.(*net.TCPConn); ok && tcp.CloseWrite() == nil {
		_, _ = copySmall(io.Discard, tcp)
	}
}

func (t *tunnel) ReadFrom(r io.Reader) (int64, error) { return copySmall(t, r) }
func (t *tunnel) WriteTo(w io.Writer) (int64, error)  { return copySmall(w, t) }

// copySmall hides the methods by which io.CopyBuffer would go round its buffer.
func copySmall(w io.Writer, r io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{r}, make([]byte, bufferSize))
}
