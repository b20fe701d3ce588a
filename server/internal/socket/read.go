package socket

import (
	"context"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/proto"
)

// The fastest people reach 10 pieces and some 60 actions a second. The bursts
// leave room for the backlog of a connection that stalled.
const (
	messagesPerSecond  = 150 // pings and pongs count too
	burstSeconds       = 4
	actionsPerSecond   = 600
	actionBurstSeconds = 2

	// maxUnparsed bytes may arrive beyond those that messages account for: each
	// twice its size, and maxFraming. It is what stops a flood of empty fragments.
	maxUnparsed = 16 * proto.MaxClientMessage
	maxFraming  = 64

	// A larger buffer than this is not kept for the next message.
	maxSpare = 256
)

type reader struct {
	messages, actions rate.Limiter
	closing           atomic.Bool
	handling          atomic.Bool // between two calls of Read, when no pong can be seen
	unparsed          int
	buf               []byte
	input             proto.Input
	wasJSON           bool
}

// meter counts the bytes beneath the WebSocket's framing.
func (s *Socket) meter(bytes int) {
	if s.unparsed += bytes; s.unparsed > maxUnparsed {
		s.refuse(proto.CloseRefused, errTooBig)
		// Reading on until the close lets the error arrive, but not at full speed.
		s.unparsed = 0
		time.Sleep(10 * time.Millisecond)
	}
}

var (
	errTooBig = proto.Refuse(proto.CodeBadMessage, "message_too_large", "A message may be at most {max} bytes.", "max", proto.MaxClientMessage)
	errFlood  = proto.Refuse(proto.CodeRateLimited, "flooding", "A client may send at most {messages} messages and {actions} actions a second.",
		"messages", messagesPerSecond, "actions", actionsPerSecond)
)

func (s *Socket) refuse(code int, why *proto.Error) {
	if !s.closing.Load() {
		s.Close(code, why)
	}
}

func (s *Socket) allowMessage(payload []byte) bool {
	if s.closing.Load() {
		return false
	}
	s.unparsed = max(s.unparsed-2*len(payload)-maxFraming, 0)
	if !s.messages.Allow() {
		s.refuse(proto.CloseBusy, errFlood)
		return false
	}
	return true
}

// Read waits for the next message. A *proto.Input is good until the next call.
// If the message cannot be read, bad says why and the socket stays open. Once
// the socket has closed, ok is false: call Finish.
func (s *Socket) Read() (msg any, bad *proto.Error, ok bool) {
	s.handling.Store(false)
	defer func() { s.handling.Store(ok) }()
	for {
		kind, data, err := s.next()
		if err != nil {
			return nil, nil, false
		}
		if !s.allowMessage(data) {
			continue
		}
		s.metrics.In.Count(len(data))
		s.wasJSON = kind != websocket.MessageBinary
		if !s.wasJSON {
			msg, err = &s.input, s.input.UnmarshalBinary(data)
		} else {
			msg, err = proto.DecodeClient(data)
		}
		if err != nil {
			return nil, proto.Refuse(proto.CodeBadMessage, "malformed", "{cause}", "cause", err.Error()), true
		}
		if in, is := msg.(*proto.Input); is && !s.actions.AllowN(time.Now(), len(in.Actions)) {
			s.refuse(proto.CloseBusy, errFlood)
			continue
		}
		return msg, nil, true
	}
}

// ReadJSON reports whether the last message was JSON.
func (s *Socket) ReadJSON() bool { return s.wasJSON }

// next reads one whole message. One that is too big closes the socket, and is
// read to its end without being kept.
func (s *Socket) next() (websocket.MessageType, []byte, error) {
	if cap(s.buf) > maxSpare {
		s.buf = nil
	}
	kind, r, err := s.ws.Reader(context.Background())
	for s.buf = s.buf[:0]; err == nil; {
		s.buf = slices.Grow(s.buf, 64)
		var n int
		n, err = r.Read(s.buf[len(s.buf):cap(s.buf)])
		if s.buf = s.buf[:len(s.buf)+n]; len(s.buf) > proto.MaxClientMessage {
			s.refuse(proto.CloseRefused, errTooBig)
			s.buf = s.buf[:0]
		}
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is the socket's, not the message's
			return kind, s.buf, nil
		}
	}
	return 0, nil, err
}
