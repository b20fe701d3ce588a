package botcmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

const (
	// silenceLimit is how long the server may take to let us in, to take a
	// message, or to send one. It answers a ping every second.
	silenceLimit = 10 * time.Second
	leaveLimit   = 2 * time.Second
)

// errLost is wrapped by the error for a connection that is worth making again.
var errLost = errors.New("lost the connection")

// A connection is a socket, with a goroutine that reads it.
type connection struct {
	client *client.Client
	clock  clock
	events chan event // closed once err is set
	err    error
}

// An event is a message, and for a frame our own board after it, if we have one.
type event struct {
	message any
	own     *proto.Board
}

func connect(ctx context.Context, link string, join proto.Join) (*connection, proto.Welcome, error) {
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	socket, err := client.Dial(ctx, link, join, client.Options{})
	if err != nil {
		return nil, proto.Welcome{}, err
	}
	c := &connection{client: socket, clock: clock{opened: time.Now()}, events: make(chan event)}
	welcome := socket.Welcome
	go c.read()
	return c, welcome, nil
}

// read runs until the socket closes. It outlives the command's context, so that
// an interrupted bot can still say that it leaves.
func (c *connection) read() {
	defer close(c.events)
	silence := time.AfterFunc(silenceLimit, c.client.Close)
	defer silence.Stop()
	var refusal *proto.Error // the message before a close says why
	for {
		message, err := c.client.Next(context.Background())
		if err != nil {
			c.err = explain(err, refusal)
			return
		}
		silence.Reset(silenceLimit)
		refusal, _ = message.(*proto.Error)
		e := event{message: message}
		if _, ok := message.(*proto.Frame); ok {
			if b, ok := c.client.Own(); ok {
				e.own = &b
			}
		}
		c.events <- e
	}
}

func explain(err error, refusal *proto.Error) error {
	switch {
	case client.CloseCode(err) < proto.CloseRefused:
		return fmt.Errorf("%w: %w", errLost, err)
	case refusal != nil:
		return refusal
	default:
		return fmt.Errorf("the server closed the connection: %w", err)
	}
}

// send returns no error: the reader learns of a broken socket too, and of why.
func (c *connection) send(message any) {
	ctx, cancel := context.WithTimeout(context.Background(), silenceLimit)
	defer cancel()
	_ = c.client.Send(ctx, message)
}

// leave gives up the seat, if the socket is still open, and closes it.
func (c *connection) leave() {
	force := time.AfterFunc(leaveLimit, c.client.Close)
	defer force.Stop()
	c.send(&proto.Leave{})
	for range c.events { // until the server closes
	}
	c.client.Close()
}
