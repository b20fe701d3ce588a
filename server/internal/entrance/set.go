package entrance

import (
	"sync"
	"sync/atomic"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/socket"
)

var errDraining = proto.Refuse(proto.CodeUnavailable, "shutting_down", "The server is shutting down.")

// A joined is a socket that has its place.
type joined struct {
	socket *socket.Socket
	who    identity.Principal
	place  participant
}

// A socketSet holds the open sockets, which http.Server forgets at the upgrade.
type socketSet struct {
	draining atomic.Bool

	mu      sync.Mutex
	sockets map[*socket.Socket]*joined // nil until it has joined
	running sync.WaitGroup
}

// add returns false once the set is draining.
func (set *socketSet) add(s *socket.Socket) bool {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.draining.Load() {
		return false
	}
	if set.sockets == nil {
		set.sockets = map[*socket.Socket]*joined{}
	}
	set.sockets[s] = nil
	set.running.Add(1)
	return true
}

func (set *socketSet) note(j *joined) {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.sockets[j.socket] = j
}

func (set *socketSet) remove(s *socket.Socket) {
	set.mu.Lock()
	defer set.mu.Unlock()
	delete(set.sockets, s)
	set.running.Done()
}

func (set *socketSet) joined() (list []*joined) {
	set.mu.Lock()
	defer set.mu.Unlock()
	for _, j := range set.sockets {
		if j != nil {
			list = append(list, j)
		}
	}
	return list
}

// Drain tells every client to come back. Nothing that they send counts after it.
func (s *Sockets) Drain() {
	s.open.mu.Lock()
	defer s.open.mu.Unlock()
	s.open.draining.Store(true)
	for sock := range s.open.sockets {
		sock.Close(proto.CloseRestart, nil)
	}
}

// Serving returns a *proto.Error once the sockets have been drained.
func (s *Sockets) Serving() error {
	if s.open.draining.Load() {
		return errDraining
	}
	return nil
}

// Wait returns once every socket has ended. Call it after Drain.
func (s *Sockets) Wait() { s.open.running.Wait() }
