package loadtest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest/socket"
	"github.com/rowfall/rowfall/proto"
)

const dialTimeout = 15 * time.Second

// A Route says how a client reaches its room.
type Route struct {
	URL  string // of a node or a proxy
	JSON bool   // the JSON subprotocol, and not the binary one
}

// A member is one socket in one room. It decodes only what it is asked to.
type member struct {
	*socket.Conn
	token   string
	release func() bool
}

// join returns once the room has welcomed the member, who lasts as long as ctx.
// A refusal is a *proto.Error.
func (r Route) join(ctx context.Context, path string, join proto.Join) (*member, error) {
	attempt, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	protocol := proto.BinaryProtocol
	if r.JSON {
		protocol = proto.JSONProtocol
	}
	conn, err := socket.Dial(attempt, strings.TrimSuffix(r.URL, "/")+path, protocol)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(attempt, conn.Close)()
	m := &member{Conn: conn, release: context.AfterFunc(ctx, conn.Close)}
	m.send(&join)
	if err := m.awaitWelcome(); err != nil {
		m.leave()
		return nil, cmp.Or(attempt.Err(), err)
	}
	return m, nil
}

func (m *member) awaitWelcome() error {
	for {
		_, data, err := m.Read()
		if err != nil {
			return err
		}
		switch msg, _ := proto.DecodeServer(data); msg := msg.(type) {
		case *proto.Welcome:
			m.token = msg.Token
			return nil
		case *proto.Error:
			return msg
		}
	}
}

func (m *member) leave() {
	m.release()
	m.Close()
}

// send leaves a dead socket to show in the next read.
func (m *member) send(msg any) { _ = m.Write(socket.Text, proto.Encode(msg)) }

// receive hands on each message with its type, until the socket closes or a
// message cannot be handled. It counts their bytes, and the refusals among them.
func (m *member) receive(ctx context.Context, run *Run, received *atomic.Int64, handle func(name, data []byte) error) error {
	defer m.leave()
	for {
		kind, data, err := m.Read()
		if err != nil {
			return err
		}
		received.Add(int64(len(data)))
		name := frameType
		if kind == socket.Text {
			name = typeOf(data)
		}
		if string(name) == "error" {
			var refusal proto.Error
			err = proto.Unmarshal(data, &refusal)
			run.Fail(ctx, refusal.Code)
		} else {
			err = handle(name, data)
		}
		if err != nil {
			return err
		}
	}
}

var frameType = []byte("frame")

// typeOf spares the parsing of a message whose type comes first, as the server's does.
func typeOf(message []byte) []byte {
	if rest, ok := bytes.CutPrefix(message, []byte(`{"type":"`)); ok {
		name, _, _ := bytes.Cut(rest, []byte(`"`))
		return name
	}
	var head struct{ Type string }
	_ = proto.Unmarshal(message, &head) // what has no type is skipped
	return []byte(head.Type)
}

// closeOf returns how a socket ended, with the code -1 if the server gave none.
func closeOf(err error) socket.Closed {
	if code, ok := errors.AsType[socket.Closed](err); ok {
		return code
	}
	return -1
}
