package crowd

import (
	"time"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
)

// A Watcher is one socket's place in a crowd.
type Watcher struct {
	crowd *crowd
	conn  room.Conn
}

// Join lets in a visitor by a watch link. An error is a *proto.Error, or the store's.
func (cs *Crowds) Join(v *hub.Visitor) (_ *Watcher, err error) {
	c := cs.hold(v.Room.WatchKey)
	<-c.settled
	w := &Watcher{c, room.Conn(cs.lastConn.Add(1))}
	goesOn := c.do(func() {
		c.sockets[w.conn] = v.Socket
		err = c.mirror.Join(&c.out, room.Entry{Conn: w.conn, ID: v.Who.ID, Address: limit.Key(v.Who.From).String()})
	})
	cs.size.Add(1)
	if !goesOn {
		err = c.over // it changes no more
	}
	if err != nil {
		w.Disconnect()
		return nil, err
	}
	return w, nil
}

// Handle carries out a message. An error is a *proto.Error.
func (w *Watcher) Handle(msg any) (err error) {
	c := w.crowd
	c.do(func() { err = c.mirror.Handle(&c.out, w.conn, msg) })
	return err
}

// SetPing does nothing: only players' pings are shown.
func (*Watcher) SetPing(time.Duration) {}

// Disconnect notes that the socket has closed.
func (w *Watcher) Disconnect() {
	c := w.crowd
	c.do(func() {
		c.mirror.Disconnect(w.conn)
		delete(c.sockets, w.conn)
	})
	c.crowds.size.Add(-1)
	c.crowds.release(c)
}
