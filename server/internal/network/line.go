package network

import (
	"crypto/tls"
	"net"
)

// sendQueue is many round trips of the busiest room. Left alone, the kernel lets
// a socket that is never read take megabytes.
const sendQueue = 64 << 10

// A Line is a long-lived connection that carries small messages. What two
// goroutines write to it at once can be mixed.
type Line struct {
	net.Conn
	direct *direct // nil where the system or the connection has no such calls
	spool  *spool  // nil without TLS
}

// NewLine takes a connection over, and limits what the kernel holds for it.
func NewLine(conn net.Conn) *Line {
	l := &Line{Conn: conn}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendQueue) // it fails only on a closed one
		l.direct = newDirect(tcp)
	}
	if secure, ok := conn.(*tls.Conn); ok {
		if l.spool, ok = secure.NetConn().(*spool); ok {
			l.spool.line.Store(NewLine(l.spool.Conn))
		}
	}
	return l
}

func (l *Line) Read(p []byte) (int, error) {
	if l.direct == nil {
		return l.Conn.Read(p)
	}
	return l.direct.read(p)
}

func (l *Line) Write(p []byte) (int, error) {
	if l.spool != nil {
		return l.writeSealed(p)
	}
	taken := l.Offer(p)
	if taken == len(p) {
		return taken, nil
	}
	rest, err := l.Conn.Write(p[taken:])
	return taken + rest, err
}

// Offer writes as much of p as it can without waiting, which may be nothing. It
// reports no error: writing the rest does.
func (l *Line) Offer(p []byte) (taken int) {
	switch {
	case l.spool != nil:
		return l.offerSealed(p)
	case l.direct != nil:
		return l.direct.offer(p)
	default:
		return 0
	}
}

// DropQueue has the close discard what is unsent. Otherwise the kernel goes on
// offering that for minutes, to a peer that does not read.
func (l *Line) DropQueue() {
	if l.spool != nil {
		l.spool.line.Load().DropQueue()
	}
	if tcp, ok := l.Conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // it fails only on a closed one
	}
}
