package cluster

import "encoding/binary"

// A boundary follows the WebSocket frames of a server, to know when a frame of
// another's can be put between them.
type boundary struct {
	head    []byte // of a frame, until it is whole
	payload uint64 // bytes still to come
	closed  bool   // a close frame has passed
}

const closeFrame = 0x88

func (b *boundary) open() bool { return len(b.head) == 0 && b.payload == 0 && !b.closed }

func (b *boundary) follow(p []byte) {
	for len(p) > 0 {
		if b.payload > 0 {
			n := min(b.payload, uint64(len(p)))
			b.payload, p = b.payload-n, p[n:]
			continue
		}
		b.head, p = append(b.head, p[0]), p[1:]
		switch h := b.head; {
		case len(h) == 2 && h[1] < 126:
			b.payload = uint64(h[1])
		case len(h) == 4 && h[1] == 126:
			b.payload = uint64(binary.BigEndian.Uint16(h[2:]))
		case len(h) == 10:
			b.payload = binary.BigEndian.Uint64(h[2:])
		default:
			continue
		}
		b.closed = b.closed || b.head[0] == closeFrame
		b.head = b.head[:0]
	}
}
