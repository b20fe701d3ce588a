package network

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
)

const (
	proxy    = "10.0.0.1:4000"
	stranger = "203.0.113.9:4000"
)

var proxies = Set{netip.MustParsePrefix("10.0.0.0/8")}

// request takes its headers as they are written on the wire.
func request(peer, host string, headers ...string) *http.Request {
	r := &http.Request{RemoteAddr: peer, Host: host, Header: http.Header{}}
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		r.Header.Add(name, value)
	}
	return r
}

func TestClient(t *testing.T) {
	edge := Edge{Proxies: proxies}
	for name, c := range map[string]struct {
		r        *http.Request
		want     string
		obscured bool
	}{
		"direct":                    {request(stranger, ""), "203.0.113.9", false},
		"IPv4 on an IPv6 socket":    {request("[::ffff:203.0.113.9]:1", ""), "203.0.113.9", false},
		"a zone":                    {request("[fe80::1%eth0]:1", ""), "fe80::1", false},
		"an untrusted header":       {request(stranger, "", "X-Forwarded-For: 127.0.0.1"), "203.0.113.9", true},
		"a trusted header":          {request(proxy, "", "X-Forwarded-For: 192.0.2.1"), "192.0.2.1", false},
		"a hop with a port":         {request(proxy, "", "X-Forwarded-For: [2001:db8::1]:55"), "2001:db8::1", false},
		"a made-up first hop":       {request(proxy, "", "X-Forwarded-For: 127.0.0.1, 192.0.2.1"), "192.0.2.1", false},
		"a made-up first line":      {request(proxy, "", "X-Forwarded-For: 127.0.0.1", "X-Forwarded-For: 192.0.2.1"), "192.0.2.1", false},
		"two proxies":               {request(proxy, "", "X-Forwarded-For: 192.0.2.1, 10.0.0.2"), "192.0.2.1", false},
		"a proxy that names nobody": {request(proxy, "", "X-Forwarded-Proto: https"), "10.0.0.1", true},
		"a proxy that names junk":   {request(proxy, "", "X-Forwarded-For: 192.0.2.1, unknown"), "10.0.0.1", true},
		"an empty first line":       {request(stranger, "", "X-Forwarded-For: ", "X-Forwarded-For: 192.0.2.1"), "203.0.113.9", true},
	} {
		if got, obscured := edge.Client(c.r).String(), edge.Obscured(c.r); got != c.want || obscured != c.obscured {
			t.Errorf("%s: got %s and obscured %v, want %s and %v", name, got, obscured, c.want, c.obscured)
		}
	}
}

func TestBaseURL(t *testing.T) {
	const lan = "http://192.168.1.5:8080"
	onLAN := Edge{Proxies: proxies, LAN: lan}
	forwarding := []string{"X-Forwarded-Host: games.example, inner", "X-Forwarded-Proto: https", "X-Forwarded-Prefix: /blocks/"}
	for name, c := range map[string]struct {
		edge Edge
		r    *http.Request
		want string
	}{
		"localhost":            {onLAN, request(stranger, "LocalHost:8080"), lan},
		"IPv4 loopback":        {onLAN, request(stranger, "127.0.0.1:8080"), lan},
		"IPv6 loopback":        {onLAN, request(stranger, "[::1]:8080"), lan},
		"the wildcard":         {onLAN, request(stranger, "0.0.0.0:8080"), lan},
		"no LAN":               {Edge{}, request(stranger, "localhost:8080"), "http://localhost:8080"},
		"a name of its own":    {onLAN, request(stranger, "den.local:8080"), "http://den.local:8080"},
		"a trusted proxy":      {onLAN, request(proxy, "localhost", forwarding...), "https://games.example/blocks"},
		"an untrusted proxy":   {onLAN, request(stranger, "localhost", forwarding...), "http://localhost"},
		"a configured address": {Edge{LAN: lan, Public: &url.URL{Scheme: "https", Host: "a.example", Path: "/b/"}}, request(stranger, "localhost"), "https://a.example/b"},
	} {
		if got, standIn := c.edge.BaseURL(c.r); got != c.want || standIn != (c.want == lan) {
			t.Errorf("%s: got %s and %v, want %s", name, got, standIn, c.want)
		}
	}
}

func TestSameOrigin(t *testing.T) {
	edge := Edge{Proxies: proxies, Public: &url.URL{Scheme: "https", Host: "public.example"}}
	for name, c := range map[string]struct {
		r    *http.Request
		want bool
	}{
		"not a browser":       {request(stranger, "a.example"), true},
		"its own page":        {request(stranger, "A.example:8080", "Origin: http://a.example:8080"), true},
		":443 added":          {request(stranger, "a.example:443", "Origin: https://a.example"), true},
		":443 stripped":       {request(stranger, "a.example", "Origin: https://a.example:443"), true},
		"the public URL":      {request(stranger, "backend:8080", "Origin: https://public.example"), true},
		"a trusted proxy":     {request(proxy, "backend", "Origin: https://a.example", "X-Forwarded-Host: a.example"), true},
		"an untrusted proxy":  {request(stranger, "backend", "Origin: https://a.example", "X-Forwarded-Host: a.example"), false},
		"another site":        {request(stranger, "a.example", "Origin: https://b.example"), false},
		"a longer name":       {request(stranger, "a.example", "Origin: https://a.example.b.example"), false},
		"another port":        {request(stranger, "a.example", "Origin: https://a.example:8443"), false},
		"a sandbox or a file": {request(stranger, "a.example", "Origin: null"), false},
	} {
		if got := edge.SameOrigin(c.r); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestURLs(t *testing.T) {
	wildcard := ""
	if addr := lanAddr(); addr.IsValid() {
		wildcard = "http://" + addr.String() + ":81"
	}
	for at, want := range map[string][2]string{
		"127.0.0.1:81":   {"http://127.0.0.1:81", ""},
		"[::1]:81":       {"http://[::1]:81", ""},
		"192.168.1.5:81": {"http://192.168.1.5:81", "http://192.168.1.5:81"},
		"[::]:81":        {"http://localhost:81", wildcard},
	} {
		if local, lan := URLs(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(at))); [2]string{local, lan} != want {
			t.Errorf("%s: got %s and %s, want %v", at, local, lan, want)
		}
	}
}

func TestLANPrefersAPrivateAddressOnARealInterface(t *testing.T) {
	rank := func(name, addr string) int { return lanRank(name, netip.MustParseAddr(addr)) }
	rising := []int{rank("lo", "127.0.0.1"), rank("docker0", "172.17.0.1"), rank("eth0", "203.0.113.9"), rank("wlan0", "192.168.1.5")}
	if !slices.IsSorted(rising) || len(slices.Compact(slices.Clone(rising))) != len(rising) {
		t.Errorf("the ranks are %v", rising)
	}
	for _, useless := range []string{"127.0.0.1", "169.254.3.4", "2001:db8::1"} {
		if rank("eth0", useless) != 0 {
			t.Errorf("%s would be offered", useless)
		}
	}
}
