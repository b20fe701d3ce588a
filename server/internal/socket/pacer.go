package socket

import (
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// Ticks that are due run between two batches, which take some 0.2 ms each.
	pacedBatch = 16
	// Input is read in the pause after this many of them.
	batchesInARow = 8
	// Go's scheduler looks for input only when it has nothing else to do, so the
	// pause must outlast the small jobs that are due.
	pause = 300 * time.Microsecond
)

// A Pacer writes to a crowd a little at a time, and lets the server tick and read
// meanwhile. Writing to thousands at once would hold up the players for as long as
// that takes. A socket waits in it at most once, so the connections bound it. The
// zero value is ready to use.
type Pacer struct {
	mu      sync.Mutex
	waiting []*Socket
	next    int // in waiting
	workers int
}

// Send is [Socket.Send] for a message that can wait its turn. It keeps data,
// which many sockets can share.
func (p *Pacer) Send(s *Socket, data []byte, frame bool) {
	s.mu.Lock()
	joins := s.closeCode == 0 && s.enqueue(newMessage(data, frame)) && !s.paced
	s.paced = s.paced || joins
	s.mu.Unlock()
	if !joins {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, s)
	if len(p.waiting)-p.next > p.workers*pacedBatch*batchesInARow && p.workers < runtime.GOMAXPROCS(0) {
		p.workers++
		go p.work()
	}
}

func (p *Pacer) work() {
	var batch [pacedBatch]*Socket
	for done := 0; ; done++ {
		if done%batchesInARow != 0 {
			runtime.Gosched()
		} else {
			time.Sleep(pause) // the first too, as queueing for a crowd takes as long as a row
		}
		n := p.take(batch[:])
		if n == 0 {
			return
		}
		for _, s := range batch[:n] {
			s.mu.Lock()
			s.paced = false
			s.flush()
			s.mu.Unlock()
		}
	}
}

// take ends a worker if it has nothing for it.
func (p *Pacer) take(batch []*Socket) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n = copy(batch, p.waiting[p.next:])
	p.next += n
	if 2*p.next >= len(p.waiting) {
		p.waiting, p.next = slices.Delete(p.waiting, 0, p.next), 0
	}
	if n == 0 {
		p.workers--
	}
	return n
}
