package socket

import (
	"bytes"
	"time"

	"github.com/rowfall/rowfall/proto"
)

const (
	// Often enough for proxies that cut idle sockets, and to show a fresh ping.
	pingEvery   = 5 * time.Second
	pongTimeout = 10 * time.Second
)

// The socket's lock guards a keepalive.
type keepalive struct {
	timer    *time.Timer // for the next ping, or for giving up on the last
	report   func(time.Duration)
	ping     [1]byte   // the last one's payload, which its pong repeats
	pingedAt time.Time // zero once it has been answered
}

// KeepAlive pings the client from now on, has Read report each round trip, and
// closes the socket if one goes unanswered while Read is there to see the answer.
func (s *Socket) KeepAlive(report func(time.Duration)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report, s.timer = report, time.AfterFunc(0, s.pingOrGiveUp)
}

func (s *Socket) pingOrGiveUp() {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closeCode != 0:
	case !s.pingedAt.IsZero() && !s.handling.Load():
		s.close(proto.CloseSilent)
	default:
		s.ping[0]++
		s.pingedAt = time.Now()
		s.send(message{s.ping[:], opPing})
		s.timer.Reset(pongTimeout)
	}
}

func (s *Socket) notePong(payload []byte) {
	s.mu.Lock()
	answers := !s.pingedAt.IsZero() && bytes.Equal(payload, s.ping[:])
	took := time.Since(s.pingedAt)
	if answers {
		s.pingedAt = time.Time{}
		s.timer.Reset(pingEvery)
	}
	s.mu.Unlock()
	if answers {
		s.metrics.RoundTrip.Observe(took.Seconds())
		s.report(took)
	}
}
