package harness

import (
	"net"
	"sync"
	"testing"
	"time"
)

// A Relay is a line to an address on loopback, which can be slow, cut or down.
type Relay struct {
	Addr string

	mu    sync.Mutex
	conns []net.Conn
	down  bool
}

// StartRelay returns one that holds all bytes up by delay, in each direction.
func StartRelay(t *testing.T, target string, delay time.Duration) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	r := &Relay{Addr: listener.Addr().String()}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := dialFrom(nil)(target)
			if err != nil {
				near.Close()
				continue
			}
			r.carry(near, far)
			running.Go(func() { copyLate(far, near, delay) })
			running.Go(func() { copyLate(near, far, delay) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		r.SetDown(true)
		running.Wait()
	})
	return r
}

func (r *Relay) carry(near, far net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = append(r.conns, near, far)
	if r.down {
		r.cut()
	}
}

// Cut drops the connections that it has, and goes on taking new ones.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut()
}

// SetDown drops every connection, old or new, for as long as down holds.
func (r *Relay) SetDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = down
	if down {
		r.cut()
	}
}

func (r *Relay) cut() {
	for _, conn := range r.conns {
		conn.Close()
	}
	r.conns = nil
}

func copyLate(to, from net.Conn, delay time.Duration) {
	type parcel struct {
		data []byte
		due  time.Time
	}
	underway := make(chan parcel, 1024)
	go func() {
		defer close(underway)
		for {
			data := make([]byte, 4096)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			underway <- parcel{data[:n], time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for p := range underway {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the other direction sees the same break
	}
}
