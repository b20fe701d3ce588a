package server

import (
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
)

const maxPlainConnections = 20_000

// limitConnections returns a hook that bounds the connections that have not
// become sockets: idle ones, and those whose headers come slowly.
func limitConnections(limits *limit.Table, proxies network.Set) func(net.Conn, http.ConnState) {
	var charged sync.Map // the address that each connection counts against
	var turnstile network.Turnstile
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			turnstile.Pass() // the next one waits in the kernel
			peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
			from := peer.Addr().Unmap().WithZone("")
			if proxies.Contains(from) {
				from = netip.Addr{} // it speaks for many, and meets only the total
			}
			if limits.Take(from, limit.PlainConnections, 1) != nil {
				conn.Close()
				return
			}
			charged.Store(conn, from)
		case http.StateHijacked, http.StateClosed:
			if from, ok := charged.LoadAndDelete(conn); ok {
				limits.Adjust(from.(netip.Addr), limit.PlainConnections, -1)
			}
		}
	}
}
