package socket

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"

	"github.com/coder/websocket"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/metrics"
)

// connect returns both ends of a real socket.
func connect(t *testing.T) (*Socket, *websocket.Conn) {
	accepted := make(chan *Socket, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s, _ := Accept(w, r, metrics.New()) // the dial reports a failure
		accepted <- s
	}))
	t.Cleanup(site.Close)
	client, _, err := websocket.Dial(t.Context(), site.URL, &websocket.DialOptions{Subprotocols: []string{proto.BinaryProtocol}})
	if err != nil {
		t.Fatal(err)
	}
	client.SetReadLimit(-1)
	s := <-accepted
	t.Cleanup(func() {
		_ = client.CloseNow()
		s.Finish()
	})
	return s, client
}

func (s *Socket) hasWriter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writing
}

func TestMessagesArriveWholeAndInOrderThoughTheKernelFillsUp(t *testing.T) {
	t.Parallel()
	s, client := connect(t)
	random, pacer := rand.New(rand.NewPCG(1, 2)), &Pacer{}
	sizes := []int{0, 1, 125, 126, 127, 1<<16 - 1, 1 << 16}
	n := 0
	for range 20 {
		var sent [][]byte
		// Three more follow the one that finds no room.
		for more := 3; more > 0; n++ {
			data := bytes.Repeat([]byte{'a' + byte(n%26)}, sizes[random.IntN(len(sizes))])
			if random.IntN(4) == 0 {
				pacer.Send(s, data, len(sent)%2 == 0)
			} else {
				s.Send(data, len(sent)%2 == 0)
			}
			sent = append(sent, data)
			if s.hasWriter() {
				more--
			}
		}
		for i, want := range sent {
			kind, got, err := client.Read(t.Context())
			if err != nil || !bytes.Equal(got, want) || (kind == websocket.MessageBinary) != (i%2 == 0) {
				t.Fatalf("message %d of %d bytes came as %v of %d: %v", i, len(want), kind, len(got), err)
			}
		}
	}
}

func TestAFrameForAClientThatKeepsUpNeedsNoWriterAndMakesNoGarbage(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is written to directly")
	}
	s, _ := connect(t)
	frame := make([]byte, 20)
	if n := testing.AllocsPerRun(200, func() { s.Send(frame, true) }); n > 0 || s.hasWriter() {
		t.Errorf("a frame takes %v allocations; there is a writer: %v", n, s.hasWriter())
	}
}
