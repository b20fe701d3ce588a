package socket

import (
	"bytes"
	"sync"
)

const (
	// maxQueued bytes may wait for a client. Past that it is closed with "come
	// back", and gets keyframes when it does.
	maxQueued = 512 << 10
	// A message's place in the queue counts as this many of them.
	placeSize = 32
	// A longer queue than this is not kept for the next messages.
	maxSpareQueue = 4
	// A writer renders about this much at a time, as JSON is many times the size of a frame.
	writeSize = 16 << 10
	// A frame of this size, a board or two, is transcoded in about the time that its
	// write takes. A larger one is left to a writer, to keep that work off the tick.
	maxQuickFrame = 128
)

// An outbox holds what a socket has yet to write. The socket's lock guards it.
type outbox struct {
	queue   []message
	queued  int  // bytes
	writing bool // a goroutine is draining the queue
	paced   bool // it waits in a Pacer
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Send writes a message, or queues a copy of it: JSON, or a frame in binary.
func (s *Socket) Send(data []byte, frame bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.send(newMessage(data, frame))
}

// send nearly always finds room in the kernel, and so needs no goroutine.
func (s *Socket) send(m message) {
	switch {
	case s.closeCode != 0:
	case !s.writing && len(s.queue) == 0 && (!s.transcodes(m) || len(m.data) <= maxQuickFrame):
		s.offer(m)
	default:
		m.data = bytes.Clone(m.data)
		if s.enqueue(m) {
			s.startWriter(nil)
		}
	}
}

func (s *Socket) enqueue(m message) (ok bool) {
	if s.queued += len(m.data) + placeSize; s.queued > maxQueued {
		s.tooSlow()
		return false
	}
	s.queue = append(s.queue, m)
	return true
}

// flush offers what is queued, unless a writer will come to it.
func (s *Socket) flush() {
	if !s.writing && len(s.queue) > 0 {
		s.offer(s.queue...)
		clear(s.queue)
		s.queue, s.queued = s.queue[:0], 0
		if cap(s.queue) > maxSpareQueue {
			s.queue = nil
		}
	}
}

// offer writes at once what the connection takes, and leaves the rest to a writer.
func (s *Socket) offer(batch ...message) {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = (*buf)[:0]
	for _, m := range batch {
		*buf = s.render(*buf, m)
	}
	if taken := s.line.Offer(*buf); taken < len(*buf) {
		s.startWriter(bytes.Clone((*buf)[taken:]))
	}
}

// startWriter has a goroutine write rest and then the queue, unless one is running.
func (s *Socket) startWriter(rest []byte) {
	if !s.writing {
		s.writing = true
		s.writer.Go(func() { s.drain(rest) })
	}
}

func (s *Socket) drain(rest []byte) {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	var batch []message
	for {
		if len(rest) > 0 {
			if _, err := s.line.Write(rest); err != nil {
				s.line.Close() // Read fails in turn
				return
			}
		}
		if len(batch) == 0 {
			batch = s.takeQueue()
		}
		if len(batch) == 0 {
			return
		}
		for *buf = (*buf)[:0]; len(batch) > 0 && len(*buf) < writeSize; batch = batch[1:] {
			*buf = s.render(*buf, batch[0])
		}
		rest = *buf
	}
}

// takeQueue ends the writer's turn if there is nothing to take.
func (s *Socket) takeQueue() (batch []message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch, s.queue, s.queued = s.queue, nil, 0
	s.writing = len(batch) > 0
	return batch
}
