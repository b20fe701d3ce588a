package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

const peerTimeout = 3 * time.Second

// ErrMoving is the refusal for a room that is between two nodes.
var ErrMoving = proto.Refuse(proto.CodeUnavailable, "room_moving", "The room is moving to another server. Try again in a moment.")

// No connection is kept idle, so a call that fails in dialling has surely not arrived.
var calls = &http.Transport{
	DialContext: func(ctx context.Context, kind, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: peerTimeout}).DialContext(ctx, kind, address)
		if err != nil {
			return nil, err
		}
		return network.NewLine(conn), nil
	},
	ResponseHeaderTimeout: peerTimeout,
	DisableKeepAlives:     true,
	DisableCompression:    true,
	ReadBufferSize:        bufferSize,
	WriteBufferSize:       bufferSize,
}

func (p *peer) address() string {
	return net.JoinHostPort(p.url.Hostname(), cmp.Or(p.url.Port(), "80"))
}

func (n *Node) unreached(ctx context.Context, p *peer, cause error) {
	if !errors.Is(ctx.Err(), context.Canceled) {
		n.logUnreached.Do(func() { n.Log.Warn("another node cannot be reached", "url", p.url, "error", cause) })
	}
}

// A Hop says where a request goes, and for whom.
type Hop struct {
	Node   string
	Client netip.Addr
	// Barred, if it is a *proto.Error, is for that node to tell anybody who turns
	// out not to be a member.
	Barred error
	// Body goes in place of the request's, since one that never came would hold the hop.
	Body []byte
	// Done is called when nothing more passes. For a socket that is after PassOn has returned.
	Done func()
}

// PassOn hands a request, or a socket for as long as it lasts, to another node.
// If it returns an error, it has written nothing.
func (n *Node) PassOn(w http.ResponseWriter, r *http.Request, hop Hop) error {
	p := n.engage(hop.Node)
	if p == nil {
		hop.Done()
		return ErrMoving
	}
	n.Metrics.Proxied.Inc()
	done := func() {
		n.Metrics.Proxied.Dec()
		hop.Done()
		n.hops.Done()
	}
	t, err := n.forward(w, r, p, &hop)
	if t == nil {
		done()
		return err
	}
	// Returning frees the request, and its goroutine's stack.
	go func() {
		defer done()
		t.run(p.ctx)
	}()
	return nil
}

// engage returns another node, which the caller has until it calls hops.Done, or nil.
func (n *Node) engage(node string) *peer {
	n.mu.Lock()
	defer n.mu.Unlock()
	p := n.peers[node]
	if p == nil || node == n.ID {
		return nil
	}
	n.hops.Add(1)
	return p
}

// forward passes on a request and its answer. If that is an upgrade, it returns the rest.
func (n *Node) forward(w http.ResponseWriter, r *http.Request, p *peer, hop *Hop) (*tunnel, error) {
	if WasPassedOn(r) {
		return nil, ErrMoving // a request takes one hop at most, so nodes that disagree make no loop
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	out := httputil.ProxyRequest{In: r, Out: r.Clone(ctx)}
	out.SetURL(p.url)
	out.Out.RequestURI, out.Out.Close = "", false
	out.Out.Body, out.Out.ContentLength, out.Out.TransferEncoding = nil, int64(len(hop.Body)), nil
	if len(hop.Body) > 0 {
		out.Out.Body = io.NopCloser(bytes.NewReader(hop.Body))
	}
	n.vouch(out.Out.Header, hop.Client, hop.Barred)
	resp, err := calls.RoundTrip(out.Out)
	if err != nil {
		n.unreached(r.Context(), p, err)
		return nil, ErrMoving
	}
	if owner, upgraded := resp.Body.(io.ReadWriteCloser); upgraded {
		return openTunnel(w, resp.Header, owner), nil
	}
	defer resp.Body.Close()
	maps.Copy(w.Header(), resp.Header)
	w.WriteHeader(resp.StatusCode)
	_, _ = io.Copy(w, resp.Body) // the client sees an answer that is cut short
	return nil, nil
}

// openTunnel answers an upgrade. It returns nil if the client has gone.
func openTunnel(w http.ResponseWriter, answer http.Header, owner io.ReadWriteCloser) *tunnel {
	maps.Copy(w.Header(), answer)
	w.WriteHeader(http.StatusSwitchingProtocols)
	conn, buffers, err := http.NewResponseController(w).Hijack()
	if err != nil {
		owner.Close()
		return nil
	}
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	_, _ = owner.Write(early) // a failure shows in the tunnel
	return &tunnel{client: network.NewLine(conn), owner: owner}
}
