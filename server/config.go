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
	"unicode/utf8"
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
	DefaultBackupInterval  = 24 * time.Hour
	DefaultBackupKeep      = 7

	// These count with a Domain.
	DefaultPrivateAddr   = "127.0.0.1:8080"
	DefaultHTTPSAddr     = ":443"
	DefaultHTTPAddr      = ":80"
	DefaultACMEDirectory = "https://acme-v02.api.letsencrypt.org/directory"
)

// Config says how to run a server. The zero value of each field is its default.
type Config struct {
	// Addr is where to listen, unless a Listener is given. Run closes it.
	Addr     string
	Listener net.Listener

	// Name and Notice are plain text, for the home page and the previews of links.
	Name   string
	Notice string

	// Domain has the server get a certificate for that name, and serve players at
	// HTTPSAddr. HTTPAddr, unless it is [Off], redirects there. Addr is then for the
	// operator and the other nodes, and on a lone server is DefaultPrivateAddr by default.
	Domain    string
	HTTPSAddr string
	HTTPAddr  string
	// ACMEDirectory is the authority to ask, whose terms that accepts. ACMECA is a PEM
	// file of the roots that vouch for it, if not the system's.
	ACMEDirectory string
	ACMECA        string
	ACMEEmail     string

	// DataDir is this server's own folder. It holds the SQLite database, unless
	// DatabaseURL names a PostgreSQL. Servers that share one of those are a cluster,
	// and reach each other at their AdvertiseURL, which by default follows from Addr.
	DataDir      string
	DatabaseURL  string
	AdvertiseURL string
	// ReplayRetention is how long a replay is kept that no leaderboard needs.
	ReplayRetention time.Duration
	// ResultRetention is the same for rounds and matches, which by default stay.
	ResultRetention time.Duration

	// BackupDir, if given, gets a backup in each BackupInterval, and keeps the last BackupKeep.
	BackupDir      string
	BackupInterval time.Duration
	BackupKeep     int

	// PublicURL is the address in invite links, sub-path included. Without it
	// links follow the Domain, or else the request.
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

	// MembersOnly keeps out all who were not let in by an invite or by SignIn, but for watch links.
	MembersOnly bool
	SignIn      SignIn
	// RefusedWords is a file of words, one a line, that no name, title or chat may have.
	RefusedWords string

	AdminToken string // turns the operator's API on
	DebugAddr  string // where to serve Go's profiles, if anywhere

	Version string       // reported by the API
	Logger  *slog.Logger // slog.Default() by default

	// OnReady is called once the server takes requests, with its address on this
	// machine and, if it has one, on the local network.
	OnReady func(localURL, lanURL string)
}

func (c Config) withDefaults() Config {
	if c.Domain != "" && c.DatabaseURL == "" {
		c.Addr = cmp.Or(c.Addr, DefaultPrivateAddr)
	}
	c.Addr = cmp.Or(c.Addr, DefaultAddr)
	c.HTTPSAddr = cmp.Or(c.HTTPSAddr, DefaultHTTPSAddr)
	c.HTTPAddr = cmp.Or(c.HTTPAddr, DefaultHTTPAddr)
	c.ACMEDirectory = cmp.Or(c.ACMEDirectory, DefaultACMEDirectory)
	c.BackupInterval = cmp.Or(c.BackupInterval, DefaultBackupInterval)
	c.BackupKeep = cmp.Or(c.BackupKeep, DefaultBackupKeep)
	c.Name = strings.TrimSpace(c.Name)
	c.Notice = strings.TrimSpace(strings.ReplaceAll(c.Notice, "\r\n", "\n"))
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

const (
	minAdminToken     = 16
	maxName           = 60
	maxNotice         = 500
	minBackupInterval = time.Minute
	// A room may live for a day, and its match be corrected.
	minResultRetention = 24 * time.Hour
)

func (c *Config) check() error {
	switch {
	case min(c.MaxConnections, c.MaxRooms, c.MaxBots) < 0 || c.ReplayRetention < 0:
		return errors.New("the limits and the replay retention cannot be negative")
	case c.ResultRetention != 0 && c.ResultRetention < minResultRetention:
		return errors.New("the result retention must be at least a day, or 0 to keep results for good")
	case c.BackupInterval < minBackupInterval || c.BackupKeep < 1:
		return errors.New("backups need an interval of at least a minute, and at least 1 to keep")
	case c.BackupDir == "" && (c.BackupInterval != DefaultBackupInterval || c.BackupKeep != DefaultBackupKeep):
		return errors.New("there are settings for backups, and no folder for them")
	case !isLine(c.Name, maxName):
		return fmt.Errorf("the name must be one line of text, of at most %d characters", maxName)
	case !isLine(strings.ReplaceAll(c.Notice, "\n", " "), maxNotice):
		return fmt.Errorf("the notice must be text of at most %d characters, with no control characters but line breaks", maxNotice)
	case c.Domain == "" && (c.ACMECA != "" || c.ACMEEmail != ""):
		return errors.New("there are settings for ACME, and no domain")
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

func isLine(text string, most int) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && !strings.ContainsFunc(text, unicode.IsControl)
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
