package server

import (
	"cmp"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/socket"
)

const joinTimeout = 10 * time.Second

var (
	errDraining    = proto.Errorf(proto.CodeUnavailable, "The server is shutting down.")
	errJoinTimeout = proto.Errorf(proto.CodeJoinTimeout, "No join message came within %v.", joinTimeout)
	errJoinFirst   = proto.Errorf(proto.CodeBadMessage, "The first message must be a join.")
)

// resumeReserve is how many sockets a full server still takes, so that players
// who dropped can get back to their games.
func resumeReserve(maxConnections int) int { return maxConnections/10 + 1 }

// full returns the refusal for a newcomer, once only that reserve is left.
func (s *server) full() error {
	if s.limits.Held(limit.Connections) > s.config.MaxConnections {
		return limit.Full(limit.Connections)
	}
	return nil
}

func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	if err := cmp.Or(s.admit(r), checkUpgrade(r)); err != nil {
		writeError(w, s.explain(err))
		return
	}
	done, refusal := s.passSocketOn(w, r)
	if done {
		return
	}
	sock, err := socket.Accept(w, r, s.metrics)
	if err != nil {
		return
	}
	visitor := hub.Visitor{Socket: sock, From: s.client(r), Door: doorOf(r), Barred: cluster.Barred(r)}
	if !s.sockets.add(sock) {
		sock.Close(proto.CloseRestart, nil)
		finish(sock)
		return
	}
	// Returning from the handler frees the request and its goroutine's stack.
	go func() {
		defer s.sockets.remove(sock)
		s.converse(visitor, refusal)
	}()
}

func checkUpgrade(r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return proto.Errorf(proto.CodeBadMessage, "This route is a WebSocket. If a proxy is in front, it must pass on the Upgrade header.")
	}
	return nil
}

// A participant is a socket's place in a room, or in the quick-match queue.
type participant interface {
	Handle(msg any) error
	SetPing(time.Duration)
	Disconnect()
}

// converse runs a socket from its join to its close. Refusals go over the
// socket, since a browser cannot read why an upgrade failed.
func (s *server) converse(v hub.Visitor, err error) {
	sock := v.Socket
	defer finish(sock)
	if err == nil {
		err = s.limits.Take(v.From, limit.Connections, 1)
	}
	if err != nil {
		s.refuse(sock, err)
		return
	}
	defer s.limits.Adjust(v.From, limit.Connections, -1)
	v.Barred = cmp.Or(v.Barred, s.full())

	member, err := s.join(v)
	if member == nil {
		s.refuse(sock, err)
		return
	}
	defer member.Disconnect()
	sock.KeepAlive(member.SetPing)
	for {
		msg, bad, ok := sock.Read()
		if !ok {
			return
		}
		if bad == nil {
			if err := member.Handle(msg); err != nil {
				bad = s.explain(err)
			}
		}
		if bad != nil {
			sock.Send(proto.Encode(bad), false)
		}
	}
}

// join returns neither a member nor an error if the socket closed first.
func (s *server) join(v hub.Visitor) (participant, error) {
	timeout := time.AfterFunc(joinTimeout, func() { v.Socket.Close(proto.CloseSilent, errJoinTimeout) })
	msg, bad, ok := v.Socket.Read()
	timeout.Stop()
	switch join, isJoin := msg.(*proto.Join); {
	case !ok:
		return nil, nil
	case bad != nil:
		return nil, bad
	case !isJoin:
		return nil, errJoinFirst
	case v.Door == hub.Door{}:
		return s.search(v, join)
	default:
		member, err := s.hub.Join(v, join)
		if err != nil {
			return nil, s.goneMeanwhile(err)
		}
		return member, nil
	}
}

func (s *server) refuse(sock *socket.Socket, err error) {
	if err == nil {
		return
	}
	why, code := s.explain(err), proto.CloseRefused
	if why.Code == proto.CodeRateLimited || why.Code == proto.CodeUnavailable {
		code = proto.CloseBusy
	}
	s.log.Debug("socket refused", "reason", why.Code)
	sock.Close(code, why)
}

// finish reads a closing socket to its end, so that its last words arrive.
func finish(sock *socket.Socket) {
	for ok := true; ok; {
		_, _, ok = sock.Read()
	}
	sock.Finish()
}

// A socketSet holds the open sockets, which http.Server forgets at the upgrade.
type socketSet struct {
	draining atomic.Bool

	mu      sync.Mutex
	open    map[*socket.Socket]struct{}
	running sync.WaitGroup
}

// add returns false once the set is draining.
func (set *socketSet) add(s *socket.Socket) bool {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.draining.Load() {
		return false
	}
	if set.open == nil {
		set.open = map[*socket.Socket]struct{}{}
	}
	set.open[s] = struct{}{}
	set.running.Add(1)
	return true
}

func (set *socketSet) remove(s *socket.Socket) {
	set.mu.Lock()
	defer set.mu.Unlock()
	delete(set.open, s)
	set.running.Done()
}

// drain tells every client to come back. Nothing that they send counts after it.
func (set *socketSet) drain() {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.draining.Store(true)
	for s := range set.open {
		s.Close(proto.CloseRestart, nil)
	}
}
