package network

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

// virtual lists how the names of container, VM and VPN interfaces begin. A
// phone on the same Wi-Fi cannot reach those.
var virtual = []string{"docker", "br-", "veth", "virbr", "vmnet", "vbox", "vmware", "virtualbox", "tun", "utun", "wg", "tailscale", "zt", "bridge"}

// lanAddr returns the IPv4 address that a neighbour is most likely to reach.
func lanAddr() (best netip.Addr) {
	interfaces, _ := net.Interfaces()
	bestRank := 0
	for _, face := range interfaces {
		if face.Flags&net.FlagUp == 0 {
			continue
		}
		addrs, _ := face.Addrs()
		for _, a := range addrs {
			prefix, _ := netip.ParsePrefix(a.String())
			if rank := lanRank(face.Name, prefix.Addr()); rank > bestRank {
				best, bestRank = prefix.Addr(), rank
			}
		}
	}
	return best
}

func lanRank(name string, addr netip.Addr) int {
	switch {
	case !addr.Is4() || !addr.IsGlobalUnicast():
		return 0
	case slices.ContainsFunc(virtual, func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) }):
		return 1
	case !addr.IsPrivate():
		return 2
	default:
		return 3
	}
}
