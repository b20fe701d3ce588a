package cluster

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
)

const (
	secretHeader       = "Rowfall-Node-Secret"
	clientHeader       = "Rowfall-Client" // an address, or itself
	barredHeader       = "Rowfall-Barred" // an error's code, a space, and its message
	barredReasonHeader = "Rowfall-Barred-Reason"

	itself = "node"
)

type fromNode struct{}

// WasPassedOn reports whether a request comes from another node.
func WasPassedOn(r *http.Request) bool { return r.Context().Value(fromNode{}) != nil }

// IsOwn reports whether a request is another node's own, and not one that it
// passes on for a client.
func IsOwn(r *http.Request) bool { return WasPassedOn(r) && r.Header.Get(clientHeader) == itself }

// ownHeader marks a request as this node's own.
func (n *Node) ownHeader() http.Header {
	return http.Header{secretHeader: {n.secret}, clientHeader: {itself}}
}

// vouch leaves in a request's headers only what this node can say of its client.
func (n *Node) vouch(h http.Header, client netip.Addr, barred error) {
	for _, settled := range []string{ // by this node, which knows the proxies before it
		"Origin", "Via", "Forwarded", "X-Real-Ip", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", barredHeader, barredReasonHeader,
	} {
		h.Del(settled)
	}
	// A proxy between the nodes would drop any header that a client named here.
	h.Del("Connection")
	if h.Get("Upgrade") != "" {
		h.Set("Connection", "Upgrade")
	}
	h.Set(secretHeader, n.secret)
	h.Set(clientHeader, client.String())
	if why, ok := errors.AsType[*proto.Error](barred); ok {
		h.Set(barredHeader, why.Code+" "+why.Message)
		h.Set(barredReasonHeader, why.Reason+" "+string(why.Params))
	}
}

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
	r = r.WithContext(context.WithValue(r.Context(), fromNode{}, true))
	r.RemoteAddr = r.Header.Get(clientHeader)
	return r, true
}

// Barred returns the refusal that a request was passed on with, or nil.
func Barred(r *http.Request) error {
	code, message, ok := strings.Cut(r.Header.Get(barredHeader), " ")
	if !ok || !WasPassedOn(r) {
		return nil
	}
	reason, params, _ := strings.Cut(r.Header.Get(barredReasonHeader), " ") // an earlier release sends none
	return &proto.Error{Code: code, Message: message, Reason: cmp.Or(reason, code), Params: proto.Params(params)}
}
