package harness

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"testing"
)

// Loopback is the network that every test is on.
var Loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

// ReserveAddr returns an address that stays the test's own while nothing listens
// on it, so that a server can be restarted there. Its port is below those that
// the system hands out, and other tests keep off it while the next one is held.
func ReserveAddr(t *testing.T) string {
	t.Helper()
	for range 100 {
		port := 10_000 + 2*rand.N(10_000)
		claim, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port+1))
		if err != nil {
			continue
		}
		t.Cleanup(func() { claim.Close() })
		addr := fmt.Sprint("127.0.0.1:", port)
		// Listening would be no test: a child that is forked meanwhile keeps the port a moment longer.
		other, err := net.Dial("tcp", addr)
		if err != nil {
			return addr
		}
		other.Close()
	}
	t.Fatal("loopback has no free port")
	return ""
}

// dialFrom returns a dialer from one of loopback's addresses, or any for nil.
func dialFrom(local net.Addr) func(string) (net.Conn, error) {
	return func(addr string) (net.Conn, error) {
		if to, err := netip.ParseAddrPort(addr); err != nil || !to.Addr().IsLoopback() {
			return nil, fmt.Errorf("%s is not on loopback", addr)
		}
		return (&net.Dialer{LocalAddr: local}).Dial("tcp", addr)
	}
}

// DialingFrom returns the site as another of loopback's addresses reaches it.
func (s Site) DialingFrom(ip string) Site {
	s.T.Helper()
	probe, err := net.Listen("tcp", ip+":0")
	Need(s.T, "a second loopback address", err)
	probe.Close()
	s.Dial = dialFrom(&net.TCPAddr{IP: net.ParseIP(ip)})
	return s
}

// Need skips a test if err says that the machine lacks something. In CI it fails it.
func Need(t *testing.T, what string, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("it needs %s: %v", what, err)
	}
	t.Skipf("it needs %s: %v", what, err)
}
