package socket

import (
	"encoding/binary"
	"math"
)

// The library reads, but it can write only by waiting, and one message at a time.
// So the few bytes that a server puts before a message (RFC 6455, 5.2) are made here.

// An opcode is the first of those bytes.
type opcode byte

const (
	opFramed opcode = 0 // the library has put them there
	opText   opcode = 0x81
	opBinary opcode = 0x82
	opClose  opcode = 0x88
	opPing   opcode = 0x89
)

type message struct {
	data []byte
	op   opcode
}

func newMessage(data []byte, frame bool) message {
	if frame {
		return message{data, opBinary}
	}
	return message{data, opText}
}

func closeMessage(code int) message {
	return message{append(binary.BigEndian.AppendUint16(nil, uint16(code)), reasons[code]...), opClose}
}

// JSON reports whether the client takes its frames as JSON.
func (s *Socket) JSON() bool { return s.boards != nil }

func (s *Socket) transcodes(m message) bool { return m.op == opBinary && s.JSON() }

// Screen has the socket drop each JSON message for which hides is true. hides must not wait.
func (s *Socket) Screen(hides func(message []byte) bool) { s.screen.Store(&hides) }

// render appends a message as it goes on the wire. It belongs to the writer, or
// without one to whoever holds the lock.
func (s *Socket) render(dst []byte, m message) []byte {
	if hides := s.screen.Load(); m.op == opText && hides != nil && (*hides)(m.data) {
		return dst
	}
	if s.transcodes(m) {
		text, err := s.boards.Transcode(m.data)
		if err != nil {
			s.line.Close() // the client comes back for keyframes
			return dst
		}
		m = message{text, opText}
	}
	if m.op == opText || m.op == opBinary {
		s.metrics.Out.Count(len(m.data))
	}
	switch n := len(m.data); {
	case m.op == opFramed:
	case n < 126:
		dst = append(dst, byte(m.op), byte(n))
	case n <= math.MaxUint16:
		dst = binary.BigEndian.AppendUint16(append(dst, byte(m.op), 126), uint16(n))
	default:
		dst = binary.BigEndian.AppendUint64(append(dst, byte(m.op), 127), uint64(n))
	}
	return append(dst, m.data...)
}
