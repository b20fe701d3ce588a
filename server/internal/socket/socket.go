// Package socket wraps a client's WebSocket in what a game server needs: writes
// that never block, limits on what is read, a keepalive, and a close that ends
// in time whatever the peer does.
package socket

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
)

const (
	// Often enough for proxies that cut idle sockets, and to show a fresh ping.
	pingEvery   = 5 * time.Second
	pongTimeout = 10 * time.Second
	closeGrace  = 2 * time.Second

	// Nearly every message is smaller, and the defaults would be a third of a
	// connection's memory.
	bufferSize = 256
)

// A Socket is one client's connection. Read and Finish belong to one goroutine.
// The other methods are safe for concurrent use, and do not block.
type Socket struct {
	ws      *websocket.Conn
	raw     *network.Line // for deadlines, which alone can interrupt ws
	metrics *metrics.Metrics

	reader
	boards *proto.Boards // to write frames as JSON; nil on the binary subprotocol

	mu           sync.Mutex
	queue, spare []byte
	writing      bool   // a goroutine is draining the queue
	writer       func() // drain, bound once: binding it for each message would allocate
	paced        bool   // it waits in a Pacer
	closeCode    int    // 0 while open
	keepalive    *time.Timer
	silent       bool           // a ping went unanswered; read it once busy is done
	busy         sync.WaitGroup // the writer, and a ping in flight
}

// Accept upgrades a request whose Origin has been checked. On an error, it has
// answered the request.
func Accept(w http.ResponseWriter, r *http.Request, m *metrics.Metrics) (*Socket, error) {
	s := &Socket{metrics: m}
	s.writer = s.drain
	s.messages = rate.NewLimiter(messagesPerSecond, messagesPerSecond*burstSeconds)
	s.actions = rate.NewLimiter(actionsPerSecond, actionsPerSecond*actionBurstSeconds)
	ws, err := websocket.Accept(&hijacker{w, s}, r, &websocket.AcceptOptions{
		Subprotocols:       []string{proto.BinaryProtocol, proto.JSONProtocol},
		InsecureSkipVerify: true,
		OnPingReceived:     func(_ context.Context, payload []byte) bool { return s.allowMessage(payload) },
		OnPongReceived:     func(_ context.Context, payload []byte) { s.allowMessage(payload) },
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
	h.socket.raw = network.NewLine(conn)
	metered := &meteredConn{Conn: conn, socket: h.socket}
	if buffers.Reader.Buffered() == 0 {
		buffers.Reader = bufio.NewReaderSize(metered, bufferSize)
	}
	return metered, bufio.NewReadWriter(buffers.Reader, bufio.NewWriterSize(conn, bufferSize)), nil
}

// KeepAlive pings the client from now on, reports each round trip, and closes
// the socket if one goes unanswered while Read is there to see the answer.
func (s *Socket) KeepAlive(report func(time.Duration)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keepalive = time.AfterFunc(0, func() {
		if !s.whileOpen(func() { s.busy.Add(1) }) {
			return
		}
		defer s.busy.Done()
		ctx, cancel := context.WithTimeout(context.Background(), pongTimeout)
		defer cancel()
		start := time.Now()
		if s.ws.Ping(ctx) == nil {
			s.metrics.RoundTrip.Observe(time.Since(start).Seconds())
			report(time.Since(start))
		} else if time.Since(start) >= pongTimeout/2 && !s.handling.Load() {
			// A quicker failure is the reader's to report.
			s.silent = true
			s.Close(proto.CloseSilent, nil)
		}
		s.whileOpen(func() { s.keepalive.Reset(pingEvery) })
	})
}

// whileOpen runs f under the lock, unless the socket is closing.
func (s *Socket) whileOpen(f func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closeCode == 0 {
		f()
	}
	return s.closeCode == 0
}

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
	if s.closeCode == 0 {
		s.closeCode = code
		s.closing.Store(true)
		if code == proto.CloseTooSlow {
			s.raw.DropQueue()
		}
		_ = s.raw.SetDeadline(time.Now().Add(closeGrace))
		s.wake()
	}
}

// Finish releases the socket after Read has failed, and returns why it closed.
func (s *Socket) Finish() metrics.Reason {
	const closedByPeer = -1
	s.whileOpen(func() { s.closeCode = closedByPeer })
	_ = s.raw.Close()
	_ = s.ws.CloseNow()
	s.busy.Wait()
	if s.keepalive != nil {
		s.keepalive.Stop()
	}
	why, ok := reasons[s.closeCode]
	if !ok && s.silent {
		why = metrics.Silent // a ping that cannot be written ends Read before Close is called
	} else if !ok {
		why = metrics.Closed
	}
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
