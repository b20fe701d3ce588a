package cluster

import (
	"context"
	"encoding/binary"
	"io"
	"sync"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

const (
	// Nearly every message is smaller.
	bufferSize = 512
	// A client that takes nothing for this long has missed a keepalive, and its
	// room's owner has let it go.
	stallTimeout = 15 * time.Second
	// partingTime is how long a client has to take a close frame, and answer it.
	partingTime = time.Second
)

// A tunnel is a socket that is passed on. It ends when either end does: it cannot
// be left half closed, and no write waits for ever.
type tunnel struct {
	client *network.Line
	owner  io.ReadWriteCloser
	frames boundary // of those to the client
}

// run returns once both ends are closed. It closes them when ctx ends.
func (t *tunnel) run(ctx context.Context) {
	var giveUp *time.Timer
	part := sync.OnceFunc(func() {
		t.owner.Close()
		giveUp = time.AfterFunc(partingTime, func() { t.client.Close() })
	})
	defer context.AfterFunc(ctx, part)()
	var inbound sync.WaitGroup
	inbound.Go(func() {
		carry(t.owner, t.client)
		part()
		// Closing over unread input would reset the connection, and could take the last frame with it.
		carry(io.Discard, t.client)
	})
	carry(t, t.owner)
	part()
	t.sayComeBack()
	inbound.Wait()
	giveUp.Stop()
	t.client.Close()
}

// carry is io.Copy with a small buffer, which that would go round.
func carry(to io.Writer, from io.Reader) {
	_, _ = io.CopyBuffer(struct{ io.Writer }{to}, struct{ io.Reader }{from}, make([]byte, bufferSize))
}

// Write passes on what the owner sent.
func (t *tunnel) Write(p []byte) (n int, err error) {
	if n = t.client.Offer(p); n < len(p) {
		_ = t.client.SetWriteDeadline(time.Now().Add(stallTimeout))
		var rest int
		rest, err = t.client.Write(p[n:])
		n += rest
		_ = t.client.SetWriteDeadline(time.Time{})
	}
	t.frames.follow(p[:n])
	if err != nil {
		t.client.DropQueue()
	}
	return n, err
}

// sayComeBack ends what the client is sent, unless the owner has had the last word.
func (t *tunnel) sayComeBack() {
	if t.frames.open() {
		_, _ = t.Write(binary.BigEndian.AppendUint16([]byte{closeFrame, 2}, proto.CloseRestart))
	}
	if half, ok := t.client.Conn.(interface{ CloseWrite() error }); !ok || half.CloseWrite() != nil {
		t.client.Close()
	}
}
