package harness

import (
	"encoding/binary"
	"net"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A Tap is a client's connection. It keeps every byte that the server sent.
type Tap struct {
	net.Conn
	Heard Transcript
}

func (c *Tap) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	_, _ = c.Heard.Write(p[:n])
	return n, err
}

// Cut drops the connection without a word.
func (c *Tap) Cut() { _ = c.Close() }

// tapped returns a site whose next connection goes through the tap.
func (s Site) tapped() (Site, *Tap) {
	c, dial := &Tap{}, s.Dial
	s.Dial = func(addr string) (_ net.Conn, err error) {
		c.Conn, err = dial(addr)
		return c, err
	}
	return s, c
}

// The first byte of a WebSocket frame.
const (
	TextFrame     = 0x81
	BinaryFrame   = 0x82
	PingFrame     = 0x89
	PongFrame     = 0x8A
	FirstFragment = 0x01
	Fragment      = 0x00
	LastFragment  = 0x80
)

// Frame returns a client's frame. Its mask is zero, which changes nothing.
func Frame(first byte, payload string) []byte {
	const masked, twoByteLength = 0x80, 126
	head := []byte{first, masked | byte(min(len(payload), twoByteLength))}
	if len(payload) >= twoByteLength {
		head = binary.BigEndian.AppendUint16(head, uint16(len(payload)))
	}
	return append(append(head, 0, 0, 0, 0), payload...)
}

// A Socket has not joined, and reads only when it is told to.
type Socket struct {
	*websocket.Conn
	Wire *Tap

	site Site
}

// Open opens a socket that offers the given subprotocols.
func (s Site) Open(path string, protocols ...string) Socket {
	s.T.Helper()
	through, wire := s.tapped()
	ws, _, err := websocket.Dial(s.Context(), s.URL+path, &websocket.DialOptions{HTTPClient: through.Options().HTTP, Subprotocols: protocols})
	Check(s.T, err)
	s.T.Cleanup(func() { _ = ws.CloseNow() })
	return Socket{ws, wire, s}
}

// Say sends a text message.
func (s Socket) Say(text string) {
	s.site.T.Helper()
	Check(s.site.T, s.Write(s.site.Context(), websocket.MessageText, []byte(text)))
}

// LastWords reads to the end, and returns the close code and the last error.
func (s Socket) LastWords() (closeCode int, why error) {
	for ctx := s.site.Context(); ; {
		_, data, err := s.Read(ctx)
		if err != nil {
			return client.CloseCode(err), why
		}
		msg, _ := proto.DecodeServer(data)
		if refusal, ok := msg.(*proto.Error); ok {
			why = refusal
		}
	}
}
