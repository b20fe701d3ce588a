// Command rowfall runs a Rowfall server, and the tools that go with one.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/admincmd"
	"github.com/rowfall/rowfall/cmd/rowfall/internal/botcmd"
	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
	"github.com/rowfall/rowfall/cmd/rowfall/internal/replaycmd"
	"github.com/rowfall/rowfall/cmd/rowfall/internal/serve"
)

type commands struct {
	Serve       serve.Command     `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Healthcheck serve.Healthcheck `cmd:"" help:"Exit with 0 if the server on this machine answers."`
	Bot         botcmd.Command    `cmd:"" help:"Join a room as a bot: the built-in one, or a program of your own."`
	Loadtest    loadtest.Command  `cmd:"" help:"Load a server of your own with players who really play."`
	Replay      replaycmd.Command `cmd:"" help:"Work with replay files."`
	Backup      serve.Backup      `cmd:"" help:"Copy the database to a file, while the server runs."`
	Restore     serve.Restore     `cmd:"" help:"Fill an empty database from a backup or another SQLite file. This also moves one to PostgreSQL."`
	Admin       admincmd.Command  `cmd:"" help:"Look after a running server: its rooms, players, invites and leaderboards."`
	Version     versionCommand    `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	tidyEnvironment()
	cli := kong.Parse(&commands{},
		kong.Name("rowfall"),
		kong.Description("A multiplayer falling-blocks game server. See `rowfall serve --help` for the server's flags."),
		kong.DefaultEnvars(envPrefix),
		durations,
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(serve.Version(version())),
		serve.Defaults,
	)
	cli.FatalIfErrorf(cli.Run())
}

type versionCommand struct{}

func (versionCommand) Run(v serve.Version) error {
	_, err := fmt.Println("rowfall", v)
	return err
}

// release is set by the linker, for archives and images.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
