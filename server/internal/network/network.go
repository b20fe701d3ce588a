// Package network works out who a request comes from, and by what address the
// server is reached, behind proxies or not.
package network

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// A Set is a list of networks.
type Set []netip.Prefix

// Contains reports whether one of the networks holds addr.
func (s Set) Contains(addr netip.Addr) bool {
	return slices.ContainsFunc(s, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// An Edge is how the server stands to the outside.
type Edge struct {
	Proxies Set      // whose forwarding headers count
	Public  *url.URL // the configured address, or nil
	LAN     string   // a base URL that other devices can reach, or empty
}

func parseAddr(s string) netip.Addr {
	s = strings.TrimSpace(s)
	if withPort, err := netip.ParseAddrPort(s); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	addr, _ := netip.ParseAddr(s)
	return addr.Unmap().WithZone("")
}

// Sent reports whether a request comes straight from one of the networks.
func (s Set) Sent(r *http.Request) bool { return s.Contains(parseAddr(r.RemoteAddr)) }

// Client returns the address that a request came from: the last one in its
// chain that is not a trusted proxy's. Those before it could be made up.
func (e *Edge) Client(r *http.Request) netip.Addr {
	client := parseAddr(r.RemoteAddr)
	for _, hop := range slices.Backward(hops(r)) {
		addr := parseAddr(hop)
		if !e.Proxies.Contains(client) || !addr.IsValid() {
			break
		}
		client = addr
	}
	return client
}

// hops returns a request's chain, nearest last. It has at least one entry.
func hops(r *http.Request) []string {
	return strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
}

// Obscured reports whether a request came through a proxy, and Client cannot
// tell from whom.
func (e *Edge) Obscured(r *http.Request) bool {
	chain := hops(r)
	return forwarded(r) && (!e.Proxies.Sent(r) || !parseAddr(chain[len(chain)-1]).IsValid())
}

func forwarded(r *http.Request) bool {
	return slices.ContainsFunc([]string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded", "Via"},
		func(name string) bool { return r.Header.Values(name) != nil })
}

// header returns a forwarding header's first value if it counts, or otherwise.
func (e *Edge) header(r *http.Request, name, otherwise string) string {
	if value, _, _ := strings.Cut(r.Header.Get(name), ","); value != "" && e.Proxies.Sent(r) {
		return strings.TrimSpace(value)
	}
	return otherwise
}

// BaseURL returns the address for links, without a trailing slash. A link to
// loopback is of no use to a friend, so the LAN address stands in for it.
func (e *Edge) BaseURL(r *http.Request) (base string, lan bool) {
	if e.Public != nil {
		return strings.TrimSuffix(e.Public.String(), "/"), false
	}
	host := e.header(r, "X-Forwarded-Host", r.Host)
	if e.LAN != "" && !forwarded(r) && isLoopback(host) {
		return e.LAN, true
	}
	prefix := strings.TrimSuffix(e.header(r, "X-Forwarded-Prefix", ""), "/")
	return e.header(r, "X-Forwarded-Proto", "http") + "://" + host + prefix, false
}

func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	addr := parseAddr(name)
	return strings.EqualFold(name, "localhost") || addr.IsLoopback() || addr.IsUnspecified()
}

// SameOrigin reports whether a request comes from one of the server's own
// pages, or from something that is not a browser.
func (e *Edge) SameOrigin(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, err := url.Parse(r.Header.Get("Origin"))
	if err != nil || origin.Host == "" {
		return false
	}
	// Proxies add and strip the default ports as they please.
	bare := func(host string) string {
		return strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80"))
	}
	host := bare(origin.Host)
	return host == bare(r.Host) || host == bare(e.header(r, "X-Forwarded-Host", r.Host)) ||
		e.Public != nil && host == bare(e.Public.Host)
}

// URLs returns the base URLs by which a listener is reached from this machine,
// and from others. The second is empty if it cannot be.
func URLs(listener net.Addr) (local, lan string) {
	at, err := netip.ParseAddrPort(listener.String())
	if err != nil {
		return "http://" + listener.String(), ""
	}
	_, port, _ := net.SplitHostPort(listener.String())
	switch {
	case at.Addr().IsLoopback():
		return "http://" + at.String(), ""
	case !at.Addr().IsUnspecified():
		return "http://" + at.String(), "http://" + at.String()
	}
	if addr := lanAddr(); addr.IsValid() {
		lan = "http://" + net.JoinHostPort(addr.String(), port)
	}
	return "http://localhost:" + port, lan
}
