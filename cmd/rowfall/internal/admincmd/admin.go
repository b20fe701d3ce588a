// Package admincmd is `rowfall admin`: the operator's API on the command line.
package admincmd

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"os"
	"text/tabwriter"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// Command is `rowfall admin`.
type Command struct {
	Server     string `default:"http://localhost:8080" placeholder:"URL" help:"The server, or any node of a cluster (default: ${default})."`
	AdminToken string `required:"" placeholder:"TOKEN" help:"The token that the server was started with."`

	Rooms  rooms     `cmd:"" help:"List every open room."`
	Close  closeRoom `cmd:"" help:"Close a room."`
	Ban    ban       `cmd:"" help:"Ban a player, an address or a network, and remove them from their rooms."`
	Unban  unban     `cmd:"" help:"Lift a ban."`
	Bans   bans      `cmd:"" help:"List the bans."`
	Unrank unrank    `cmd:"" help:"Remove a player's entry from a leaderboard."`

	Invite    invite    `cmd:"" help:"Print a link that makes its bearers members."`
	Moderator moderator `cmd:"" help:"Make a player a moderator, or no longer one."`
	Reissue   reissue   `cmd:"" help:"Print a new token for a player, and kill all their others."`

	DeleteTournament deleteTournament `cmd:"" help:"Delete a tournament."`
	WebhookSecret    webhookSecret    `cmd:"" help:"Print the secret that signs the webhook's requests."`

	Standing standingCommands `embed:""`
}

// Validate is called by the parser.
func (c *Command) Validate() error {
	if u, err := url.Parse(c.Server); err != nil || u.Host == "" {
		return fmt.Errorf("--server must look like http://localhost:8080, not %q", c.Server)
	}
	return nil
}

func table(header string, rows func(row func(format string, args ...any))) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, header)
	rows(func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) })
	return w.Flush()
}

type rooms struct{}

func (rooms) Run(ctx context.Context, c *Command) error {
	var answer struct{ Rooms []proto.OpenRoom }
	if err := c.call(ctx, http.MethodGet, "rooms", nil, &answer); err != nil {
		return err
	}
	return table("CODE\tPHASE\tMODE\tSEATS\tWATCHING\tPUBLIC\tNODE\tHOST\tPLAYER IDS", func(row func(string, ...any)) {
		for _, r := range answer.Rooms {
			row("%s\t%s\t%s\t%d/%d\t%d\t%t\t%s\t%q\t%s", r.Code, r.Phase, r.Mode, r.Players, r.Seats, r.Spectators, r.Public, r.Node, r.Host, people(r.Seated))
		}
	})
}

func people(seated []proto.Entrant) (text string) {
	for _, e := range seated {
		if e.Bot == 0 && e.ID != "" {
			text += fmt.Sprintf("%s %q  ", e.ID, e.Name)
		}
	}
	return text
}

type closeRoom struct {
	Code string `arg:"" help:"The room's code."`
}

func (a *closeRoom) Run(ctx context.Context, c *Command) error {
	return done(c.call(ctx, http.MethodDelete, "rooms/"+url.PathEscape(a.Code), nil, nil), "Closed", a.Code)
}

type ban struct {
	Target string        `arg:"" help:"A player's id, an address, or a network such as 203.0.113.0/24."`
	Reason string        `help:"A note for the list of bans. The player does not see it."`
	For    time.Duration `placeholder:"TIME" help:"How long it lasts, such as 90m or 7d. By default, until it is lifted."`
}

func (a *ban) Run(ctx context.Context, c *Command) error {
	b := proto.Ban{Target: a.Target, Reason: a.Reason, Seconds: seconds(a.For)}
	err := c.call(ctx, http.MethodPost, "bans", b, &b)
	return done(err, "Banned", b.Target)
}

// seconds rounds away from zero, since 0 means no end.
func seconds(d time.Duration) int {
	return int(math.Copysign(math.Ceil(d.Abs().Seconds()), float64(d)))
}

type unban struct {
	Target string `arg:"" help:"As in the list of bans."`
}

func (a *unban) Run(ctx context.Context, c *Command) error {
	return done(c.call(ctx, http.MethodDelete, "bans/"+url.PathEscape(a.Target), nil, nil), "Lifted the ban on", a.Target)
}

type bans struct{}

func (bans) Run(ctx context.Context, c *Command) error {
	var answer struct{ Bans []proto.Ban }
	if err := c.call(ctx, http.MethodGet, "bans", nil, &answer); err != nil {
		return err
	}
	return table("TARGET\tSINCE\tREASON\tUNTIL", func(row func(string, ...any)) {
		for _, b := range answer.Bans {
			var until string
			if !b.Until.IsZero() {
				until = b.Until.Format(time.DateTime)
			}
			row("%s\t%s\t%s\t%s", b.Target, b.BannedAt.Format(time.DateTime), b.Reason, until)
		}
	})
}

type unrank struct {
	Board  string `arg:"" enum:"sprint,ultra,marathon,dig10,dig18,dig100,rating" help:"sprint, ultra, marathon, dig10, dig18, dig100 or rating."`
	Player string `arg:"" help:"The player's id, which ends the address of their profile."`
}

func (a *unrank) Run(ctx context.Context, c *Command) error {
	path := "leaderboards/" + a.Board + "/" + url.PathEscape(a.Player)
	return done(c.call(ctx, http.MethodDelete, path, nil, nil), "Removed", a.Player, "from", a.Board)
}

type deleteTournament struct {
	ID string `arg:"" help:"The tournament's id, which ends the address of its page."`
}

func (a *deleteTournament) Run(ctx context.Context, c *Command) error {
	return done(c.call(ctx, http.MethodDelete, "tournaments/"+url.PathEscape(a.ID), nil, nil), "Deleted", a.ID)
}

type webhookSecret struct{}

func (webhookSecret) Run(ctx context.Context, c *Command) error {
	var answer proto.WebhookSecret
	err := c.call(ctx, http.MethodGet, "webhook", nil, &answer)
	return done(err, answer.Secret)
}

func done(err error, words ...any) error {
	if err == nil {
		fmt.Println(words...)
	}
	return err
}
