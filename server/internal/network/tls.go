package network

import (
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"sync/atomic"
)

// ServeTLS returns a listener of TLS connections, whose Lines can be offered to
// like any other.
func ServeTLS(inner net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(spooling{inner}, config)
}

type spooling struct{ net.Listener }

func (l spooling) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	s := &spool{Conn: conn}
	s.idle.L = &s.mu
	return s, nil
}

const (
	// maxSealed bytes are encrypted at a time, and only when the last have gone.
	maxSealed = sendQueue
	// So the rest of maxTail is for what TLS says by itself.
	maxTail = 2 * maxSealed
)

var errUnread = errors.New("the peer does not read what it asks for")

// A spool lies under TLS, which cannot take back the part of a record that the
// kernel has no room for. Once it has a line no write waits: that part is kept,
// and a goroutine sends it.
type spool struct {
	net.Conn
	line atomic.Pointer[Line]

	mu      sync.Mutex
	idle    sync.Cond
	sending bool
	tail    []byte
	err     error
}

func (s *spool) Read(p []byte) (int, error) {
	if line := s.line.Load(); line != nil {
		return line.Read(p)
	}
	return s.Conn.Read(p)
}

func (s *spool) Write(p []byte) (int, error) {
	line := s.line.Load()
	if line == nil {
		return s.Conn.Write(p)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil && len(s.tail) > maxTail {
		s.err = errUnread
	}
	switch {
	case s.err != nil:
		return 0, s.err
	case s.sending:
		s.tail = append(s.tail, p...)
	default:
		if taken := line.Offer(p); taken < len(p) {
			s.tail = append(s.tail, p[taken:]...)
			s.sending = true
			go s.send()
		}
	}
	return len(p), nil
}

func (s *spool) send() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.tail) > 0 && s.err == nil {
		tail := s.tail
		s.tail = nil
		s.mu.Unlock()
		_, err := s.Conn.Write(tail)
		s.mu.Lock()
		if err != nil {
			s.err = err
		}
	}
	s.sending = false
	s.idle.Broadcast()
}

func (s *spool) busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sending
}

// wait returns once the kernel has all that was written.
func (s *spool) wait() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.sending {
		s.idle.Wait()
	}
	return s.err
}

func (l *Line) offerSealed(p []byte) (taken int) {
	if !l.spool.busy() {
		taken, _ = l.Conn.Write(p[:min(len(p), maxSealed)]) // the next write has the same error
	}
	return taken
}

func (l *Line) writeSealed(p []byte) (written int, err error) {
	for err = l.spool.wait(); err == nil && written < len(p); err = l.spool.wait() {
		n, err := l.Conn.Write(p[written:min(len(p), written+maxSealed)])
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, err
}
