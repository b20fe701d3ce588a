// Package socket wraps a client's WebSocket in what a game server needs: writes
// that never block, limits on what is read, a keepalive, and a close that ends
// in time whatever the peer does.
package socket

import (
	"bufio"
	"cmp"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
)

const (
	closeGrace = 2 * time.Second

	// It holds any control frame and nearly every message. The defaults would be a
	// third of a connection's memory.
	bufferSize = 128
)

// A Socket is one client's connection. Read and Finish belong to one goroutine.
// The other methods are safe for concurrent use, and do not block.
type Socket struct {
	ws      *websocket.Conn
	line    *network.Line
	metrics *metrics.Metrics
	boards  *proto.Boards // to write frames as JSON; nil on the binary subprotocol
	writer  sync.WaitGroup
	screen  atomic.Pointer[func([]byte) bool]

	mu        sync.Mutex
	closeCode int // 0 while open
	outbox
	keepalive

	reader
}

// Accept upgrades a request whose Origin has been checked. On an error, it has
// answered the request.
func Accept(w http.ResponseWriter, r *http.Request, m *metrics.Metrics) (*Socket, error) {
	s := &Socket{metrics: m}
	s.messages = *rate.NewLimiter(messagesPerSecond, messagesPerSecond*burstSeconds)
	s.actions = *rate.NewLimiter(actionsPerSecond, actionsPerSecond*actionBurstSeconds)
	ws, err := websocket.Accept(&hijacker{w, s}, r, &websocket.AcceptOptions{
		Subprotocols:       []string{proto.BinaryProtocol, proto.JSONProtocol},
		InsecureSkipVerify: true,
		OnPingReceived:     func(_ context.Context, payload []byte) bool { return s.allowMessage(payload) },
		OnPongReceived: func(_ context.Context, payload []byte) {
			if s.allowMessage(payload) {
				s.notePong(payload)
			}
		},
	})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(-1) // Read has its own, which can say what is wrong
	if s.ws = ws; ws.Subprotocol() != proto.BinaryProtocol {
		s.boards = &proto.Boards{}
	}
	return s, nil
}

// A hijacker keeps the connection that the upgrade takes over.
type hijacker struct {
	http.ResponseWriter
	socket *Socket
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.socket.line = network.NewLine(conn)
	beneath := &underside{Conn: conn, socket: h.socket}
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(beneath, bufferSize)
	}
	return beneath, bufio.NewReadWriter(reader, bufio.NewWriterSize(beneath, bufferSize)), nil
}

// An underside is the connection as the library has it.
type underside struct {
	net.Conn
	socket *Socket
}

func (u *underside) Read(p []byte) (int, error) {
	n, err := u.socket.line.Read(p)
	u.socket.meter(n)
	return n, err
}

// Write takes the library's answer to a ping or a close, which it flushes whole.
func (u *underside) Write(p []byte) (int, error) {
	u.socket.mu.Lock()
	defer u.socket.mu.Unlock()
	u.socket.send(message{p, opFramed})
	if opcode(p[0]) == opClose {
		u.socket.close(closedByPeer) // nothing may follow it
	}
	return len(p), nil
}

// Close only ends the reading, as the last words may still be on their way.
func (u *underside) Close() error { return u.SetReadDeadline(time.Now()) }

// Close sends what is queued, then why if it is not nil, then the close code.
// Only the first call counts. Read fails within two seconds.
func (s *Socket) Close(code int, why *proto.Error) {
	if why != nil {
		s.Send(proto.Encode(why), false)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.close(code)
}

func (s *Socket) close(code int) {
	if s.closeCode != 0 {
		return
	}
	s.closeCode = code
	s.closing.Store(true)
	_ = s.line.SetDeadline(time.Now().Add(closeGrace))
	if code != closedByPeer {
		s.queue = append(s.queue, closeMessage(code))
		s.startWriter(nil)
	}
}

func (s *Socket) tooSlow() {
	s.queue = nil
	s.line.DropQueue()
	s.close(proto.CloseTooSlow)
}

const closedByPeer = -1

// Finish releases the socket after Read has failed, and returns why it closed.
func (s *Socket) Finish() metrics.Reason {
	s.mu.Lock()
	s.close(closedByPeer)
	if s.timer != nil {
		s.timer.Stop()
	}
	if !s.writing {
		s.queue = nil // what waits for a Pacer
	}
	s.mu.Unlock()
	s.writer.Wait()
	s.line.Close()
	_ = s.ws.CloseNow()
	why := cmp.Or(reasons[s.closeCode], metrics.Closed)
	s.metrics.Disconnected(why)
	return why
}

var reasons = map[int]metrics.Reason{
	proto.CloseLeft:     metrics.Left,
	proto.CloseRestart:  metrics.Shutdown,
	proto.CloseTooSlow:  metrics.TooSlow,
	proto.CloseSilent:   metrics.Silent,
	proto.CloseBusy:     metrics.Limited,
	proto.CloseRefused:  metrics.Refused,
	proto.CloseReplaced: metrics.Replaced,
	proto.CloseRemoved:  metrics.Removed,
	proto.CloseRoomGone: metrics.RoomClosed,
}
