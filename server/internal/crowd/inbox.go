package crowd

import (
	"bytes"
	"sync"

	"github.com/rowfall/rowfall/proto"
)

// maxInbox bytes may wait for a crowd's next tick. Past that its watchers are told to come back.
const maxInbox = 4 * proto.MaxServerMessage

// An inbox takes what a delegate is sent, so that its room never waits for the crowd.
type inbox struct {
	mu      sync.Mutex
	waiting []message
	size    int
	end     *ending
}

type message struct {
	data  []byte
	frame bool
}

// An ending is how a crowd's sockets are closed.
type ending struct {
	code int
	why  *proto.Error // or nil
}

func (in *inbox) Send(data []byte, frame bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.size += len(data)
	switch {
	case in.end != nil:
	case in.size > maxInbox:
		in.end = &ending{code: proto.CloseRestart}
	default:
		in.waiting = append(in.waiting, message{bytes.Clone(data), frame})
	}
}

func (in *inbox) Close(code int, why *proto.Error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.end == nil {
		in.end = &ending{code, why}
	}
}

func (in *inbox) take() (waiting []message, end *ending) {
	in.mu.Lock()
	defer in.mu.Unlock()
	waiting, in.waiting, in.size = in.waiting, nil, 0
	return waiting, in.end
}
