package cluster

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
)

const (
	secretHeader = "Rowfall-Node-Secret"
	clientHeader = "Rowfall-Client"
	barredHeader = "Rowfall-Barred" // an error's code, a space, and its message

	peerTimeout = 3 * time.Second
)

// ErrMoving is the refusal for a room that is between two nodes.
var ErrMoving = proto.Errorf(proto.CodeUnavailable, "The room is moving to another server. Try again in a moment.")

// A hop is made for a socket, and is rare otherwise, so none is kept idle.
var hops = &http.Transport{
	DialContext:           (&net.Dialer{Timeout: peerTimeout}).DialContext,
	ResponseHeaderTimeout: peerTimeout,
	DisableKeepAlives:     true,
	ReadBufferSize:        bufferSize,
	WriteBufferSize:       bufferSize,
}

type passedOn struct{}

// Receive makes a request from another node look as if its client had sent it.
// It returns false for one that only claims to be from a node.
func (n *Node) Receive(r *http.Request) (*http.Request, bool) {
	claim := r.Header.Get(secretHeader)
	if claim == "" {
		return r, true
	}
	if !secret.DigestOf(n.secret).Matches(claim) {
		return r, false
	}
	r = r.WithContext(context.WithValue(r.Context(), passedOn{}, true))
	r.RemoteAddr = r.Header.Get(clientHeader)
	return r, true
}

// Barred returns the refusal that a request was passed on with, or nil.
func Barred(r *http.Request) error {
	code, message, ok := strings.Cut(r.Header.Get(barredHeader), " ")
	if !ok || r.Context().Value(passedOn{}) == nil {
		return nil
	}
	return &proto.Error{Code: code, Message: message}
}

// PassOn hands a request, or a socket for as long as it lasts, to another node.
// If barred is a *proto.Error, it is for that node to tell anybody who turns out
// not to be a member. If PassOn returns an error, it has written nothing.
func (n *Node) PassOn(w http.ResponseWriter, r *http.Request, node string, client netip.Addr, barred error) (err error) {
	n.mu.Lock()
	p := n.peers[node]
	if p != nil {
		n.hops.Add(1)
		defer n.hops.Done()
	}
	n.mu.Unlock()
	// A request takes one hop at most, so nodes that disagree make no loop.
	if p == nil || node == n.ID || r.Context().Value(passedOn{}) != nil {
		return ErrMoving
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	n.Metrics.Proxied.Inc()
	defer n.Metrics.Proxied.Dec()

	proxy := httputil.ReverseProxy{
		Transport: hops,
		Rewrite: func(pr *httputil.ProxyRequest) {
			pr.SetURL(p.url)
			for _, settled := range []string{"Origin", "Via", "X-Real-Ip", barredHeader} {
				pr.Out.Header.Del(settled) // by this node, which knows the proxies before it
			}
			pr.Out.Header.Set(secretHeader, n.secret)
			pr.Out.Header.Set(clientHeader, client.String())
			if why, ok := errors.AsType[*proto.Error](barred); ok {
				pr.Out.Header.Set(barredHeader, why.Code+" "+why.Message)
			}
		},
		ModifyResponse: func(*http.Response) error {
			clear(w.Header()) // the owner has set the same ones
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, cause error) {
			if err = ErrMoving; r.Context().Err() == nil {
				n.logUnreached.Do(func() { n.Log.Warn("another node cannot be reached", "url", p.url, "error", cause) })
			}
		},
	}
	proxy.ServeHTTP(tunnelWriter{w}, r.WithContext(ctx))
	return err
}
