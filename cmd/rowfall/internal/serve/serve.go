// Package serve holds the commands that run, check and maintain a server.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/common/model"

	"github.com/rowfall/rowfall/server"
)

// Version is the binary's version.
type Version string

// Defaults fills in the flags' defaults from the server's.
var Defaults = kong.Vars{
	"addr":             server.DefaultAddr,
	"data_dir":         server.DefaultDataDir,
	"replay_retention": model.Duration(server.DefaultReplayRetention).String(),
	"max_connections":  strconv.Itoa(server.DefaultMaxConnections),
	"max_rooms":        strconv.Itoa(server.DefaultMaxRooms),
	"max_bots":         strconv.Itoa(server.DefaultMaxBots),
	"quick_preset":     server.DefaultQuickPreset,
	"private_addr":     server.DefaultPrivateAddr,
	"https_addr":       server.DefaultHTTPSAddr,
	"http_addr":        server.DefaultHTTPAddr,
	"acme_directory":   server.DefaultACMEDirectory,
	"backup_interval":  model.Duration(server.DefaultBackupInterval).String(),
	"backup_keep":      strconv.Itoa(server.DefaultBackupKeep),
}

// Command is `rowfall serve`.
type Command struct {
	Addr      string `placeholder:"ADDR" help:"Where to listen (default: ${addr}, or ${private_addr} for a lone server with --domain)."`
	PublicURL string `placeholder:"URL" help:"The address in invite links, sub-path included. By default links follow the request."`

	ServerName string `placeholder:"TEXT" help:"What the server is called on its pages and in the previews of links."`
	Notice     string `placeholder:"TEXT" help:"A few words for everybody who comes, such as the house rules."`

	Domain        string `placeholder:"NAME" help:"Serve HTTPS under this name, with a certificate that the server gets and renews. This accepts the authority's terms."`
	HTTPSAddr     string `name:"https-addr" default:"${https_addr}" help:"With --domain, where players come."`
	HTTPAddr      string `name:"http-addr" default:"${http_addr}" help:"With --domain, where plain HTTP is redirected from, or off."`
	ACMEDirectory string `name:"acme-directory" default:"${acme_directory}" help:"The authority that issues the certificate."`
	ACMECA        string `name:"acme-ca" placeholder:"FILE" help:"The roots, in PEM, that vouch for a private authority's directory."`
	ACMEEmail     string `name:"acme-email" placeholder:"ADDRESS" help:"Where the authority may write to you."`

	Club

	Database
	AdvertiseURL    string        `placeholder:"URL" help:"How the other nodes of a cluster reach this one. By default it follows from --addr."`
	ReplayRetention time.Duration `default:"${replay_retention}" help:"How long to keep a replay that is on no leaderboard."`
	ResultRetention time.Duration `placeholder:"TIME" help:"How long to keep rounds and matches, such as 365d. By default, for good."`

	BackupDir      string        `placeholder:"DIR" help:"Write scheduled backups to this folder."`
	BackupInterval time.Duration `default:"${backup_interval}" help:"How often."`
	BackupKeep     int           `default:"${backup_keep}" help:"How many to keep."`

	TrustedProxies  networks `placeholder:"CIDR,…" help:"Networks whose forwarding headers count."`
	Steer           bool     `help:"In a cluster, tell a trusted proxy that asks which node has a room, to save the hop."`
	MetricsNetworks networks `placeholder:"CIDR,…" help:"Who may read /metrics. By default, this machine."`
	ExemptNetworks  networks `placeholder:"CIDR,…" help:"Networks free of the limits for one address, such as a venue or a load test."`

	MaxConnections int `default:"${max_connections}" help:"The most sockets that the server holds."`
	MaxRooms       int `default:"${max_rooms}" help:"The most rooms that the server holds."`
	MaxBots        int `default:"${max_bots}" help:"The most built-in bots that the server runs."`

	QuickPreset string `default:"${quick_preset}" help:"The preset that quick matches are played by, such as league."`

	WebhookURL    string `placeholder:"URL" help:"Where to post the events of tournaments, such as a Discord webhook. Best set in the environment."`
	WebhookSecret string `placeholder:"SECRET" help:"Signs the webhook's requests: whsec_ and base64. By default the server makes one."`

	AdminToken string `placeholder:"TOKEN" help:"Turns on the operator's API. At least 16 characters; best set in the environment."`
	DebugAddr  string `placeholder:"ADDR" help:"Where to serve Go's profiles. Keep it on loopback."`

	LogLevel  slog.Level `default:"info" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"The form of the log on standard error: text or json."`
}

// Validate is called by the parser.
func (c *Command) Validate() error {
	if min(c.MaxConnections, c.MaxRooms, c.MaxBots) < 1 {
		return errors.New("--max-connections, --max-rooms and --max-bots must be at least 1")
	}
	if c.ReplayRetention <= 0 {
		return errors.New("--replay-retention must be more than 0, such as 30d")
	}
	if c.BackupInterval <= 0 || c.BackupKeep < 1 {
		return errors.New("--backup-interval and --backup-keep must be more than 0")
	}
	return nil
}

// Play makes little garbage, so half of Go's usual headroom costs next to no time.
const gcPercent = 50

// Run serves until ctx ends.
func (c *Command) Run(ctx context.Context, version Version) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	err := server.Run(ctx, server.Config{
		Addr:            c.Addr,
		Name:            c.ServerName,
		Notice:          c.Notice,
		Domain:          c.Domain,
		HTTPSAddr:       c.HTTPSAddr,
		HTTPAddr:        c.HTTPAddr,
		ACMEDirectory:   c.ACMEDirectory,
		ACMECA:          c.ACMECA,
		ACMEEmail:       c.ACMEEmail,
		ResultRetention: c.ResultRetention,
		BackupDir:       c.BackupDir,
		BackupInterval:  c.BackupInterval,
		BackupKeep:      c.BackupKeep,
		DataDir:         c.DataDir,
		DatabaseURL:     c.DatabaseURL,
		AdvertiseURL:    c.AdvertiseURL,
		ReplayRetention: c.ReplayRetention,
		WebhookURL:      c.WebhookURL,
		WebhookSecret:   c.WebhookSecret,
		MembersOnly:     c.Access == "members",
		SignIn:          c.signIn(),
		RefusedWords:    c.RefusedWords,
		AdminToken:      c.AdminToken,
		DebugAddr:       c.DebugAddr,
		PublicURL:       c.PublicURL,
		TrustedProxies:  c.TrustedProxies,
		Steer:           c.Steer,
		MetricsNetworks: c.MetricsNetworks,
		ExemptNetworks:  c.ExemptNetworks,
		MaxConnections:  c.MaxConnections,
		MaxRooms:        c.MaxRooms,
		MaxBots:         c.MaxBots,
		QuickPreset:     c.QuickPreset,
		Version:         string(version),
		Logger:          c.logger(),
		OnReady:         c.greet,
	})
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "listen" {
		return fmt.Errorf("%w; choose another address with --addr, such as --addr :8081", err)
	}
	return err
}

func (c *Command) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (c *Command) greet(local, lan string) {
	text := "\nRowfall is running. Open it in a browser:\n\n  Local: " + local + "\n"
	if lan != "" {
		text += "  LAN:   " + lan + "\n"
	}
	if c.Domain != "" {
		text += "  HTTPS: " + c.Domain + ", once it has its certificate\n"
	}
	if c.PublicURL != "" {
		text += "  Links: " + c.PublicURL + "\n"
	}
	fmt.Println(text)
}
