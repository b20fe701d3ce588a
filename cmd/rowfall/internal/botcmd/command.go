// Package botcmd is `rowfall bot`: a player that joins a room from outside,
// with the built-in bot or with a program that speaks the Tetris Bot Protocol.
package botcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/botcmd/tbp"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// Command holds the command's arguments.
type Command struct {
	URL     string   `arg:"" help:"The room's invite link."`
	Program []string `arg:"" optional:"" name:"command" help:"After --, a program that speaks the Tetris Bot Protocol, to play instead of the built-in bot."`

	Level    int           `default:"5" help:"From 1 to 5: the built-in bot's strength, or a program's pace."`
	Name     string        `help:"The name to play under. The default is the bot's own."`
	Password string        `help:"The room's password."`
	Invite   string        `placeholder:"LINK" help:"An invite to the server, if it is for members only."`
	Rounds   int           `help:"Leave after this many rounds. The default is to play on."`
	Timeout  time.Duration `default:"10s" help:"How long a program may take over any one answer."`
}

// Run plays until the rounds are played, something fails, or ctx ends. The end
// of ctx is not an error.
func (c *Command) Run(ctx context.Context) error { return c.run(ctx, os.Stdout, os.Stderr) }

func (c *Command) run(ctx context.Context, stdout, stderr io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	p := &player{
		out: stdout, link: c.URL, level: c.Level, rounds: c.Rounds,
		join: proto.Join{
			Name:     cmp.Or(c.Name, fmt.Sprint("Level ", c.Level, " bot")),
			Password: c.Password, Predicts: true, Program: true, RulesVersion: proto.LatestRulesVersion,
		},
	}
	var err error
	if c.Invite != "" {
		accepting, cancel := context.WithTimeout(ctx, silenceLimit)
		defer cancel()
		if p.join.Token, err = client.AcceptInvite(accepting, c.Invite, client.Options{}); err != nil {
			return fmt.Errorf("--invite: %w", err)
		}
	}
	if len(c.Program) == 0 {
		err = p.run(ctx)
	} else {
		err = c.runProgram(ctx, p, stderr)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (c *Command) check() error {
	switch {
	case c.Level < bot.MinLevel || c.Level > bot.MaxLevel:
		return fmt.Errorf("--level must be from %d to %d, not %d", bot.MinLevel, bot.MaxLevel, c.Level)
	case c.Rounds < 0:
		return errors.New("--rounds cannot be negative")
	case c.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	}
	return nil
}

func (c *Command) runProgram(ctx context.Context, p *player, stderr io.Writer) error {
	program, err := tbp.Start(ctx, c.Program, stderr, c.Timeout)
	if err != nil {
		return err
	}
	p.say("Started %.80q.", program.Name)
	p.join.Name = cmp.Or(c.Name, program.Name, "Bot")
	p.adviser = &adviser{program: program, level: c.Level, say: p.say}
	defer p.adviser.close()
	return p.run(ctx)
}
