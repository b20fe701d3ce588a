// Package client is a Go client for a Rowfall server, for bots, scripts and
// tests. It keeps the room's state and boards up to date as messages are read.
package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
)

// Options change how a server is reached. The zero value is the usual way.
type Options struct {
	JSON bool         // use the JSON subprotocol instead of the binary one
	HTTP *http.Client // nil for http.DefaultClient
}

// A Client is one socket in one room.
//
// Send and Close are safe for concurrent use. Next, and the fields that it
// updates, belong to one goroutine. Keep calling Next: reading is also what
// answers the server's keepalive.
type Client struct {
	Welcome proto.Welcome
	You     proto.You
	Room    proto.Room
	Start   proto.Start // of the latest round
	Boards  proto.Boards
	// Received counts the payload bytes that have been read.
	Received int

	ws     *websocket.Conn
	binary bool
	buf    []byte
	frame  proto.Frame

	sending sync.Mutex
	out     []byte
}

// Dial joins the room that a link names: a room link, with any host or seat key
// in its fragment, or a watch link. A refusal is a *proto.Error.
func Dial(ctx context.Context, link string, join proto.Join, o Options) (*Client, error) {
	address, err := socketURL(link, &join)
	if err != nil {
		return nil, err
	}
	protocol := proto.BinaryProtocol
	if o.JSON {
		protocol = proto.JSONProtocol
	}
	ws, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: o.HTTP, Subprotocols: []string{protocol}})
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	ws.SetReadLimit(proto.MaxServerMessage)
	c := &Client{ws: ws, binary: !o.JSON}
	if err := c.join(ctx, &join); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) join(ctx context.Context, join *proto.Join) error {
	if err := c.Send(ctx, join); err != nil {
		return err
	}
	for {
		msg, err := c.Next(ctx)
		if err != nil {
			return err
		}
		switch msg := msg.(type) {
		case *proto.Welcome:
			return nil
		case *proto.Error:
			return msg
		}
	}
}

// Send sends a pointer to one of proto's messages. If ctx ends meanwhile, the
// connection is lost.
func (c *Client) Send(ctx context.Context, msg any) error {
	in, ok := msg.(*proto.Input)
	if !ok || !c.binary {
		return c.ws.Write(ctx, websocket.MessageText, proto.Encode(msg))
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	c.out, _ = in.AppendBinary(c.out[:0])
	return c.ws.Write(ctx, websocket.MessageBinary, c.out)
}

// Next waits for the next message, applies it to the client's fields, and
// returns it. A *proto.Frame is good until the next call. An error means that
// the connection is over, as it is when ctx ends; see [CloseCode].
func (c *Client) Next(ctx context.Context) (any, error) {
	for {
		kind, data, err := c.read(ctx)
		if err != nil {
			return nil, err
		}
		var msg any = &c.frame
		if kind == websocket.MessageText {
			msg, err = proto.DecodeServer(data)
		}
		if err == nil {
			err = c.apply(msg, data)
		}
		if !errors.Is(err, proto.ErrUnknownType) {
			return msg, err
		}
	}
}

func (c *Client) read(ctx context.Context) (websocket.MessageType, []byte, error) {
	kind, r, err := c.ws.Reader(ctx)
	for c.buf = c.buf[:0]; err == nil; {
		c.buf = slices.Grow(c.buf, 256)
		var n int
		n, err = r.Read(c.buf[len(c.buf):cap(c.buf)])
		c.buf = c.buf[:len(c.buf)+n]
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is the socket's, not the message's
			c.Received += len(c.buf)
			return kind, c.buf, nil
		}
	}
	return 0, nil, err
}

func (c *Client) apply(msg any, data []byte) error {
	switch msg := msg.(type) {
	case *proto.Welcome:
		c.Welcome = *msg
	case *proto.You:
		c.You = *msg
	case *proto.Room:
		c.Room = *msg
	case *proto.Start:
		c.Start, c.Boards = *msg, proto.Boards{}
	case *proto.Frame:
		err := c.Boards.Apply(data)
		msg.Tick = c.Boards.Tick
		return err
	}
	return nil
}

// Own returns a copy of the client's own board, with its rules set so that its
// game can be played forward. It returns false if the client has none.
func (c *Client) Own() (proto.Board, bool) {
	if c.Start.Seat == nil || c.Boards.Seat(*c.Start.Seat) == nil {
		return proto.Board{}, false
	}
	b := *c.Boards.Seat(*c.Start.Seat)
	b.Rules = new(c.Start.Rules.Rules)
	return b, b.Own
}

// Close drops the connection at once. The seat is held for a while; send
// [proto.Leave] first to give it up.
func (c *Client) Close() { _ = c.ws.CloseNow() }

// CloseCode returns the close code behind an error from Next, or -1 if the
// connection ended without one.
func CloseCode(err error) int { return int(websocket.CloseStatus(err)) }
