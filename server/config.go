package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
)

// The defaults of a [Config].
const (
	DefaultAddr           = ":8080"
	DefaultMaxConnections = 10_000
	DefaultMaxRooms       = 5_000
	DefaultMaxBots        = 200
)

// Config says how to run a server. The zero value of each field is its default.
type Config struct {
	// Addr is where to listen, unless a Listener is given. Run closes it.
	Addr     string
	Listener net.Listener

	// PublicURL is the address in invite links, sub-path included. Without it
	// links follow the request.
	PublicURL string

	TrustedProxies  []netip.Prefix // whose forwarding headers count
	MetricsNetworks []netip.Prefix // who may read /metrics; loopback by default
	ExemptNetworks  []netip.Prefix // free of the limits for one address

	// The server's totals. Past them it refuses newcomers.
	MaxConnections int
	MaxRooms       int
	MaxBots        int

	Version string       // reported by the API
	Logger  *slog.Logger // slog.Default() by default

	// OnReady is called once the server takes requests, with its address on this
	// machine and, if it has one, on the local network.
	OnReady func(localURL, lanURL string)
}

func (c Config) withDefaults() Config {
	c.Addr = cmp.Or(c.Addr, DefaultAddr)
	c.MaxConnections = cmp.Or(c.MaxConnections, DefaultMaxConnections)
	c.MaxRooms = cmp.Or(c.MaxRooms, DefaultMaxRooms)
	c.MaxBots = cmp.Or(c.MaxBots, DefaultMaxBots)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if len(c.MetricsNetworks) == 0 {
		c.MetricsNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}
	}
	return c
}

func (c Config) publicURL() (*url.URL, error) {
	if c.PublicURL == "" {
		return nil, nil
	}
	u, err := url.Parse(c.PublicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("the public URL must look like https://example.com/blocks, not %q", c.PublicURL)
	}
	return u, nil
}
