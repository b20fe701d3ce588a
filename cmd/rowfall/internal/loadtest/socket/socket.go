// Package socket is the load test's end of a WebSocket. A general library's locks
// and buffers for each message would make the test as costly as the server it measures.
package socket

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
)

// A Conn is one socket. Read belongs to one goroutine, and the rest is safe for concurrent use.
type Conn struct {
	stream io.ReadWriteCloser
	bulk   *bulkConn // beneath the stream, and any TLS

	buf       []byte
	unread    []byte // the part of buf that is not parsed yet
	fragments []byte

	writing sync.Mutex
	out     []byte
}

// Dial opens a socket at an http or https URL. The context bounds only that.
func Dial(ctx context.Context, url, protocol string) (*Conn, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	var key [16]byte
	rand.Read(key[:])
	req.Header.Set("Connection", "Upgrade")
	req.Header.Set("Upgrade", "websocket")
	req.Header.Set("Sec-WebSocket-Version", "13")
	req.Header.Set("Sec-WebSocket-Key", base64.StdEncoding.EncodeToString(key[:]))
	req.Header.Set("Sec-WebSocket-Protocol", protocol)

	c := &Conn{}
	client := http.Client{Transport: &http.Transport{DialContext: c.dial, DisableKeepAlives: true}}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	stream, upgraded := resp.Body.(io.ReadWriteCloser)
	if !upgraded {
		resp.Body.Close()
		return nil, fmt.Errorf("connect to %s: %s", url, resp.Status)
	}
	c.stream = stream
	return c, nil
}

func (c *Conn) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	c.bulk = &bulkConn{Conn: direct(conn)}
	return c.bulk, nil
}

// Close drops the connection at once.
func (c *Conn) Close() { _ = c.stream.Close() }
