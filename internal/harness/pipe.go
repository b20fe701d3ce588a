package harness

import (
	"net"
	"sync"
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

func (l *pipeListener) dial(string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case l.arrivals <- pipeEnd{far}:
		return near, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}
