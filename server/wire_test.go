package server_test

import (
	"encoding/binary"
	"net"
	"sync"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A pipeListener is a network in memory, without buffers, on which everybody
// is at 127.0.0.1.
type pipeListener struct {
	arrivals chan net.Conn
	closed   chan struct{}
	closing  sync.Once
}

func newPipeListener() *pipeListener {
	return &pipeListener{arrivals: make(chan net.Conn), closed: make(chan struct{})}
}

var pipeAddr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}

type pipeEnd struct{ net.Conn }

func (pipeEnd) RemoteAddr() net.Addr { return pipeAddr }

func (l *pipeListener) Addr() net.Addr { return pipeAddr }

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

func (l *pipeListener) dial() (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case l.arrivals <- pipeEnd{far}:
		return near, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// A tap is a client's connection. It keeps every byte that the server sent.
type tap struct {
	net.Conn
	heard transcript
}

func (c *tap) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	_, _ = c.heard.Write(p[:n])
	return n, err
}

// tapped returns a site whose next connection goes through the tap.
func (s site) tapped() (site, *tap) {
	c, dial := &tap{}, s.dial
	s.dial = func() (_ net.Conn, err error) {
		c.Conn, err = dial()
		return c, err
	}
	return s, c
}

// The first byte of a WebSocket frame.
const (
	textFrame, binaryFrame, pingFrame, pongFrame = 0x81, 0x82, 0x89, 0x8A
	firstFragment, fragment, lastFragment        = 0x01, 0x00, 0x80
)

// frame returns a client's frame. Its mask is zero, which changes nothing.
func frame(first byte, payload string) []byte {
	const masked, twoByteLength = 0x80, 126
	head := []byte{first, masked | byte(min(len(payload), twoByteLength))}
	if len(payload) >= twoByteLength {
		head = binary.BigEndian.AppendUint16(head, uint16(len(payload)))
	}
	return append(append(head, 0, 0, 0, 0), payload...)
}

// A bareSocket has not joined, and reads only when it is told to.
type bareSocket struct {
	*websocket.Conn
	site site
	wire *tap
}

func (s site) open(path string, protocols ...string) bareSocket {
	s.t.Helper()
	through, wire := s.tapped()
	ws, _, err := websocket.Dial(s.context(), s.url+path, &websocket.DialOptions{HTTPClient: through.options().HTTP, Subprotocols: protocols})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = ws.CloseNow() })
	return bareSocket{ws, s, wire}
}

func (b bareSocket) say(text string) {
	b.site.t.Helper()
	if err := b.Write(b.site.context(), websocket.MessageText, []byte(text)); err != nil {
		b.site.t.Fatal(err)
	}
}

// lastWords reads to the end, and returns the close code and the last error.
func (b bareSocket) lastWords() (closeCode int, why error) {
	for ctx := b.site.context(); ; {
		_, data, err := b.Read(ctx)
		if err != nil {
			return client.CloseCode(err), why
		}
		msg, _ := proto.DecodeServer(data)
		if refusal, ok := msg.(*proto.Error); ok {
			why = refusal
		}
	}
}
