//go:build linux

package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest/socket"
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// serveRelay is the baseline: the least that moves the same bytes. It forwards
// each message to both members of its room, and has no game, queue or limit.
func serveRelay(addr string) error {
	var rooms sync.Map
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.Handler())
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /{room}/{seat}", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		found, _ := rooms.LoadOrStore(r.PathValue("room"), new([2]atomic.Pointer[websocket.Conn]))
		members := found.(*[2]atomic.Pointer[websocket.Conn])
		members[strings.Count(r.PathValue("seat"), "1")%2].Store(conn)
		go forward(conn, members)
	})
	return (&http.Server{Addr: addr, Handler: mux, ReadHeaderTimeout: time.Second}).ListenAndServe()
}

func forward(from *websocket.Conn, members *[2]atomic.Pointer[websocket.Conn]) {
	buf := make([]byte, 128)
	for {
		n, err := readSmall(from, buf)
		if err != nil {
			return
		}
		for i := range members {
			if to := members[i].Load(); to != nil {
				_ = to.Write(context.Background(), websocket.MessageBinary, buf[:n]) // its reader finds out
			}
		}
	}
}

// readSmall reads a message that fits in buf, without allocating.
func readSmall(conn *websocket.Conn, buf []byte) (n int, err error) {
	_, r, err := conn.Reader(context.Background())
	if err != nil {
		return 0, err
	}
	for read := 0; err == nil && n < len(buf); n += read {
		read, err = r.Read(buf[n:])
	}
	return n, nil
}

// connectToRelay returns players who send inputs of the same size and rate as
// the load test's. Each carries its seat as the piece.
func connectToRelay(ctx context.Context, run *loadtest.Run) ([]loadtest.Actor, error) {
	type player struct{ sentAt [64]atomic.Int64 }
	players, actors := make([]player, run.Players), make([]loadtest.Actor, run.Players)
	for i := range players {
		conn, err := socket.Dial(ctx, fmt.Sprintf("%s/%d/%d", run.URL, i/2, i%2), proto.BinaryProtocol)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, conn.Close)
		me, other := &players[i], &players[i^1]
		out := proto.Input{Actions: []engine.Action{engine.Left}, Round: uuid.New(), Stamped: true, Piece: i % 2}
		var message []byte
		actors[i] = func(now time.Time) {
			out.Seq, out.Tick = out.Seq+1, out.Tick+6
			me.sentAt[out.Seq%len(me.sentAt)].Store(now.UnixNano())
			message, _ = out.AppendBinary(message[:0])
			if conn.Write(socket.Binary, message) == nil {
				run.Inputs.Add(1)
			}
		}
		run.Clients.Go(func() {
			var in proto.Input
			for {
				_, data, err := conn.Read()
				if err != nil || in.UnmarshalBinary(data) != nil {
					run.Fail(ctx, "socket closed")
					return
				}
				run.PlayerBytes.Add(int64(len(data)))
				if in.Piece != i%2 {
					run.Latency.Add(time.Since(time.Unix(0, other.sentAt[in.Seq%len(other.sentAt)].Load())))
				}
			}
		})
	}
	return actors, nil
}
