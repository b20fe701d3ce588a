package socket

import (
	"context"
	"encoding/binary"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
)

const (
	// maxQueued bytes may wait for a client. Past that it is closed with "come
	// back", and gets keyframes when it does.
	maxQueued = 512 << 10
	// A larger buffer than this is not kept for the next message.
	maxSpare = 512

	// Each queued message follows a head of its length<<1 | whether it is a frame.
	headSize = 4
)

// Send queues a copy of a message: JSON, or a frame in binary.
func (s *Socket) Send(data []byte, frame bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.enqueue(data, frame) {
		s.wake()
	}
}

func (s *Socket) enqueue(data []byte, frame bool) (ok bool) {
	if s.closeCode != 0 {
		return false
	}
	if len(s.queue)+len(data) > maxQueued {
		s.queue = nil
		s.close(proto.CloseTooSlow)
		return false
	}
	head := uint32(len(data)) << 1
	if frame {
		head |= 1
	}
	s.queue = append(binary.LittleEndian.AppendUint32(s.queue, head), data...)
	return true
}

// wake starts a writer unless one is running. An idle socket has none, which
// saves a stack for each connection.
func (s *Socket) wake() {
	if s.takeTurn() {
		go s.writer()
	}
}

// takeTurn reports whether there was no writer. If so, the caller must drain.
func (s *Socket) takeTurn() bool {
	if s.writing {
		return false
	}
	s.writing = true
	s.busy.Add(1)
	return true
}

func (s *Socket) drain() {
	defer s.busy.Done()
	var batch []byte
	for {
		var closeCode int
		if batch, closeCode = s.swap(batch); len(batch) == 0 {
			if closeCode > 0 {
				_ = s.ws.Close(websocket.StatusCode(closeCode), string(reasons[closeCode]))
			}
			return
		}
		if s.writeAll(batch) != nil {
			_ = s.raw.Close() // Read fails in turn
			return
		}
	}
}

// swap hands back a written batch and takes the next. An empty one ends the
// writer's turn.
func (s *Socket) swap(written []byte) (batch []byte, closeCode int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if written != nil && cap(written) <= maxSpare {
		s.spare = written[:0]
	}
	if len(s.queue) == 0 {
		s.writing = s.closeCode != 0 // after the close there is no next turn
		return nil, s.closeCode
	}
	batch, s.queue, s.spare = s.queue, s.spare, nil
	return batch, 0
}

func (s *Socket) writeAll(batch []byte) (err error) {
	for len(batch) > 0 && err == nil {
		head := binary.LittleEndian.Uint32(batch)
		end := headSize + int(head>>1)
		err = s.write(batch[headSize:end], head&1 != 0)
		batch = batch[end:]
	}
	return err
}

func (s *Socket) write(data []byte, frame bool) (err error) {
	kind := websocket.MessageText
	if frame && s.boards == nil {
		kind = websocket.MessageBinary
	} else if frame {
		if data, err = s.boards.Transcode(data); err != nil {
			return err
		}
	}
	s.metrics.Out.Count(len(data))
	// A context that ends would kill the connection without a close frame.
	return s.ws.Write(context.Background(), kind, data)
}
