package cluster

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
)

// A Delegate is this node's one socket in another node's room, for a whole crowd.
type Delegate struct {
	ws     *websocket.Conn
	ctx    context.Context
	cancel context.CancelFunc
	ended  chan struct{}
}

// Subscribe is [hub.Hub.Subscribe] for another node's room. The delegate outlasts ctx,
// and ends with that node's lease.
func (n *Node) Subscribe(ctx context.Context, node, key string, to hub.Outlet) (*Delegate, error) {
	p := n.engage(node)
	if p == nil {
		return nil, ErrMoving
	}
	ws, _, err := websocket.Dial(ctx, p.url.JoinPath("ws/watch", url.PathEscape(key)).String(), &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: calls}, HTTPHeader: n.ownHeader(),
		Subprotocols: []string{proto.BinaryProtocol},
	})
	if err != nil {
		n.hops.Done()
		n.unreached(ctx, p, withoutURL(err))
		return nil, ErrMoving
	}
	ws.SetReadLimit(proto.MaxServerMessage)
	r := &Delegate{ws: ws, ended: make(chan struct{})}
	r.ctx, r.cancel = context.WithCancel(p.ctx)
	go func() {
		defer n.hops.Done()
		r.listen(to)
	}()
	_ = r.Handle(&proto.Join{}) // a failure shows in the reading
	return r, nil
}

// withoutURL keeps a watch key out of the log.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func (r *Delegate) listen(to hub.Outlet) {
	defer close(r.ended)
	defer r.ws.CloseNow() //nolint:errcheck // it has ended
	for {
		kind, data, err := r.ws.Read(r.ctx)
		if err == nil {
			to.Send(data, kind == websocket.MessageBinary)
			continue
		}
		// Only "do not come back" is about the room. The rest is about this socket.
		code := int(websocket.CloseStatus(err))
		if code < proto.CloseRefused {
			code = proto.CloseRestart
		}
		to.Close(code, nil)
		return
	}
}

// Handle sends a message to the room.
func (r *Delegate) Handle(msg any) error {
	return r.ws.Write(r.ctx, websocket.MessageText, proto.Encode(msg))
}

// Disconnect closes the socket.
func (r *Delegate) Disconnect() {
	r.cancel()
	<-r.ended
}
