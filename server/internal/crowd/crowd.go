package crowd

import (
	"cmp"
	"context"
	"runtime/debug"
	"sync"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/socket"
)

// openTimeout is how long a crowd's first watchers wait for their room to answer.
const openTimeout = 3 * time.Second

var errNoAnswer = proto.Refuse(proto.CodeUnavailable, "room_silent", "The room did not answer. Try again in a moment.")

// A crowd runs one mirror, as a hub runs a room.
type crowd struct {
	crowds  *Crowds
	key     string
	holders int // guarded by the lock of crowds
	inbox   inbox
	stop    context.CancelFunc
	stopped chan struct{}

	settle  func()        // closes settled, once
	settled chan struct{} // closed once watchers can join, or never will

	mu      sync.Mutex
	mirror  room.Mirror
	out     room.Output
	sockets map[room.Conn]*socket.Socket
	common  proto.Boards // to write the frame that most watchers share as JSON, once
	over    error        // why it takes no more watchers
}

func startCrowd(cs *Crowds, key string) *crowd {
	ctx, stop := context.WithCancel(context.Background())
	c := &crowd{
		crowds: cs, key: key, stop: stop, stopped: make(chan struct{}), settled: make(chan struct{}),
		sockets: map[room.Conn]*socket.Socket{},
	}
	c.settle = sync.OnceFunc(func() { close(c.settled) })
	go c.run(ctx)
	return c
}

func (c *crowd) run(ctx context.Context) {
	defer close(c.stopped)
	opening, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	delegate, err := c.crowds.Subscribe(opening, c.key, &c.inbox)
	if err != nil {
		c.do(func() { c.refuse(err) })
		return
	}
	defer delegate.Disconnect()
	ticker := time.NewTicker(time.Second / engine.TickRate)
	defer ticker.Stop()
	for {
		var toRoom any
		if !c.do(func() { toRoom = c.tick(opening.Err() != nil) }) {
			return
		}
		if toRoom != nil {
			_ = delegate.Handle(toRoom) // a delegate that fails is closed
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (c *crowd) tick(overdue bool) (toRoom any) {
	waiting, end := c.inbox.take()
	for _, m := range waiting {
		if err := c.mirror.Show(&c.out, m.data, m.frame); err != nil {
			c.crowds.Log.Error("a crowd cannot read what its room sent", "error", err)
			end = &ending{code: proto.CloseRestart}
			break
		}
	}
	switch {
	case end != nil:
		c.end(*end)
	case c.mirror.Ready():
		c.settle()
	case overdue:
		c.refuse(errNoAnswer)
	}
	return c.mirror.Tick(&c.out)
}

// do runs f under the crowd's lock, and sends what it put out. It reports whether
// the crowd goes on, and runs nothing once it does not. A panic ends this crowd alone.
func (c *crowd) do(f func()) (goesOn bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.over != nil {
		return false
	}
	defer func() {
		if cause := recover(); cause != nil {
			c.crowds.Metrics.Panics.Inc()
			c.crowds.Log.Error("a crowd panicked", "panic", cause, "stack", string(debug.Stack()))
			c.out.Reset()
			c.end(ending{code: proto.CloseRestart})
		}
	}()
	f()
	c.dispatch()
	return c.over == nil
}

// end closes the watchers' sockets as the delegate's was closed.
func (c *crowd) end(e ending) {
	c.dispatch()
	why := cmp.Or(e.why, c.mirror.Refusal())
	for _, s := range c.sockets {
		s.Close(e.code, why)
	}
	c.refuse(cmp.Or(why, errNoAnswer))
}

func (c *crowd) refuse(why error) {
	c.over = why
	c.crowds.mu.Lock()
	c.crowds.unlist(c)
	c.crowds.mu.Unlock()
	c.settle()
}
