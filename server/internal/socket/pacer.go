package socket

import (
	"runtime"
	"sync"
	"time"
)

// pacedBatch sockets are written to at once, for each core: about 3 ms of work.
const pacedBatch = 224

// A Pacer writes to a crowd in batches, and lets the server tick and read
// between them. Writing to thousands at once would hold up the players for as
// long as that takes. A socket waits in it at most once, so the connections bound
// it. The zero value is ready to use.
type Pacer struct {
	mu      sync.Mutex
	waiting []*Socket
	running bool
}

// Send is [Socket.Send] for a message that can wait its turn.
func (p *Pacer) Send(s *Socket, data []byte, frame bool) {
	s.mu.Lock()
	join := s.enqueue(data, frame) && !s.paced
	s.paced = s.paced || join
	s.mu.Unlock()
	if !join {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting = append(p.waiting, s); !p.running {
		p.running = true
		go p.run()
	}
}

func (p *Pacer) run() {
	for batch := p.next(); len(batch) > 0; batch = p.next() {
		var started sync.WaitGroup
		for _, s := range batch {
			s.whileOpen(func() {
				if s.paced = false; s.takeTurn() {
					started.Add(1)
					go func() {
						started.Done()
						s.drain()
					}()
				}
			})
		}
		// It waits for the writers to start and not to end, since one may be stuck.
		// The sleep then leaves Go's scheduler with nothing to do, which is when it
		// looks for input.
		started.Wait()
		time.Sleep(20 * time.Microsecond)
	}
}

func (p *Pacer) next() (batch []*Socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := min(len(p.waiting), pacedBatch*runtime.GOMAXPROCS(0))
	if batch, p.waiting = p.waiting[:n], p.waiting[n:]; n == 0 {
		p.waiting, p.running = nil, false
	}
	return batch
}
