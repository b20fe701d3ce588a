package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// The defaults of a [Config].
const (
	DefaultAddr            = ":8080"
	DefaultDataDir         = "rowfall-data"
	DefaultReplayRetention = 30 * 24 * time.Hour
	DefaultMaxConnections  = 10_000
	DefaultMaxRooms        = 5_000
	DefaultMaxBots         = 200
	DefaultQuickPreset     = "versus"
)

// Config says how to run a server. The zero value of each field is its default.
type Config struct {
	// Addr is where to listen, unless a Listener is given. Run closes it.
	Addr     string
	Listener net.Listener

	// DataDir is this server's own folder. It holds the SQLite database, unless
	// DatabaseURL names a PostgreSQL. Servers that share one of those are a cluster,
	// and reach each other at their AdvertiseURL, which by default follows from Addr.
	DataDir      string
	DatabaseURL  string
	AdvertiseURL string
	// ReplayRetention is how long a replay is kept that no leaderboard needs.
	ReplayRetention time.Duration

	// PublicURL is the address in invite links, sub-path included. Without it
	// links follow the request.
	PublicURL string

	TrustedProxies  []netip.Prefix // whose forwarding headers count
	MetricsNetworks []netip.Prefix // who may read /metrics; loopback by default
	ExemptNetworks  []netip.Prefix // free of the limits for one address

	// Steer lets the trusted proxies ask for the address of a room's node, so that
	// they can take its sockets straight there.
	Steer bool

	// The server's totals. Past them it refuses newcomers.
	MaxConnections int
	MaxRooms       int
	MaxBots        int

	QuickPreset string // the preset that quick matches are played by

	// WebhookURL is told what happens in tournaments, in requests that are signed with
	// WebhookSecret, or else with a secret that the server makes.
	WebhookURL    string
	WebhookSecret string

	AdminToken string // turns the operator's API on
	DebugAddr  string // where to serve Go's profiles, if anywhere

	Version string       // reported by the API
	Logger  *slog.Logger // slog.Default() by default

	// OnReady is called once the server takes requests, with its address on this
	// machine and, if it has one, on the local network.
	OnReady func(localURL, lanURL string)
}

func (c Config) withDefaults() Config {
	c.Addr = cmp.Or(c.Addr, DefaultAddr)
	c.DataDir = cmp.Or(c.DataDir, DefaultDataDir)
	c.ReplayRetention = cmp.Or(c.ReplayRetention, DefaultReplayRetention)
	c.MaxConnections = cmp.Or(c.MaxConnections, DefaultMaxConnections)
	c.MaxRooms = cmp.Or(c.MaxRooms, DefaultMaxRooms)
	c.MaxBots = cmp.Or(c.MaxBots, DefaultMaxBots)
	c.QuickPreset = cmp.Or(c.QuickPreset, DefaultQuickPreset)
	c.AdminToken = strings.TrimSpace(c.AdminToken) // as a header would be
	c.Logger = cmp.Or(c.Logger, slog.Default())
	c.WebhookURL, c.WebhookSecret = strings.TrimSpace(c.WebhookURL), strings.TrimSpace(c.WebhookSecret)
	if len(c.MetricsNetworks) == 0 {
		c.MetricsNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}
	}
	return c
}

func (c *Config) balancers() []netip.Prefix {
	if !c.Steer {
		return nil
	}
	return c.TrustedProxies
}

const minAdminToken = 16

func (c *Config) check() error {
	switch {
	case min(c.MaxConnections, c.MaxRooms, c.MaxBots) < 0 || c.ReplayRetention < 0:
		return errors.New("the limits and the replay retention cannot be negative")
	case c.Steer && len(c.TrustedProxies) == 0:
		return errors.New("only a trusted proxy can be steered, and there is none")
	case c.WebhookSecret != "" && c.WebhookURL == "":
		return errors.New("there is a secret for a webhook, and no URL")
	case c.AdminToken != "" && len(c.AdminToken) < minAdminToken:
		return fmt.Errorf("the admin token must be at least %d characters", minAdminToken)
	case strings.ContainsFunc(c.AdminToken, unicode.IsControl):
		return errors.New("the admin token has a line break or another control character in it, which no request can send")
	}
	_, err := parseBaseURL("advertised", c.AdvertiseURL)
	return err
}

// parseBaseURL returns nil for an empty text.
func parseBaseURL(what, text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("the %s URL must look like https://example.com/blocks, not %q", what, text)
	}
	return u, nil
}
