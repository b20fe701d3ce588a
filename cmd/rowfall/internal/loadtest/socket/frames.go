package socket

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/rowfall/rowfall/proto"
)

// A Kind is a frame's opcode.
type Kind byte

// The kinds of message.
const (
	Text   Kind = 1
	Binary Kind = 2
)

const (
	continuation Kind = 0
	closing      Kind = 8
	ping         Kind = 9
	pong         Kind = 10
)

// The parts of a frame's first two bytes, from RFC 6455.
const (
	finalBit  = 0x80
	kindBits  = 0x0f
	maskedBit = 0x80
	length16  = 126
	length64  = 127
)

const minBuffer = 1 << 10

var errTooLarge = errors.New("the message is too large")

// Closed is the code that the server closed a socket with.
type Closed int

func (c Closed) Error() string { return fmt.Sprint("socket closed with code ", int(c)) }

// Write sends a message of less than 64 KiB.
func (c *Conn) Write(kind Kind, payload []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	out := c.out[:0]
	out = append(out, finalBit|byte(kind))
	switch n := len(payload); {
	case n < length16:
		out = append(out, maskedBit|byte(n))
	case n <= math.MaxUint16:
		out = binary.BigEndian.AppendUint16(append(out, maskedBit|length16), uint16(n))
	default:
		return errTooLarge
	}
	out = binary.BigEndian.AppendUint32(out, rand.Uint32())
	mask := [4]byte(out[len(out)-4:])
	for i, b := range payload {
		out = append(out, b^mask[i%4])
	}
	c.out = out
	_, err := c.stream.Write(out)
	return err
}

// Read waits for a message, and answers pings meanwhile. The payload is good
// until the next call. After an error the socket is of no more use.
func (c *Conn) Read() (Kind, []byte, error) {
	var first Kind
	c.fragments = c.fragments[:0]
	for {
		head, payload, err := c.frame()
		if err != nil {
			return 0, nil, err
		}
		switch kind, final := Kind(head&kindBits), head&finalBit != 0; {
		case kind == ping:
			_ = c.Write(pong, payload) // a dead socket shows in the next read
		case kind == pong:
		case kind == closing && len(payload) < 2:
			return 0, nil, Closed(1005) // the code for none
		case kind == closing:
			return 0, nil, Closed(binary.BigEndian.Uint16(payload))
		case kind != continuation && final:
			return kind, payload, nil
		case len(c.fragments)+len(payload) > proto.MaxServerMessage:
			return 0, nil, errTooLarge
		default:
			first = max(first, kind)
			c.fragments = append(c.fragments, payload...)
			if final {
				return first, c.fragments, nil
			}
		}
	}
}

// frame returns the next frame's first byte and its payload.
func (c *Conn) frame() (byte, []byte, error) {
	start, err := c.take(2)
	if err != nil {
		return 0, nil, err
	}
	head, size := start[0], uint64(start[1])
	switch size {
	case length16:
		size, err = c.number(2)
	case length64:
		size, err = c.number(8)
	}
	if err != nil {
		return 0, nil, err
	}
	if size > proto.MaxServerMessage {
		return 0, nil, errTooLarge
	}
	payload, err := c.take(int(size))
	return head, payload, err
}

func (c *Conn) number(bytes int) (n uint64, err error) {
	digits, err := c.take(bytes)
	for _, b := range digits {
		n = n<<8 | uint64(b)
	}
	return n, err
}

// take returns the next n bytes, which are good until the next call.
func (c *Conn) take(n int) ([]byte, error) {
	for len(c.unread) < n {
		if len(c.buf) < n {
			c.buf = make([]byte, max(n, minBuffer))
		}
		kept := copy(c.buf, c.unread)
		read, err := c.stream.Read(c.buf[kept:])
		c.unread = c.buf[:kept+read]
		if read == 0 && err != nil {
			return nil, err
		}
	}
	taken := c.unread[:n]
	c.unread = c.unread[n:]
	return taken, nil
}
