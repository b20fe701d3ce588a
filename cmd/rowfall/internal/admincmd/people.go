package admincmd

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/rowfall/rowfall/proto"
)

type invite struct {
	Note string        `help:"Whom it is for, in the list of invites."`
	For  time.Duration `default:"7d" placeholder:"TIME" help:"How long it works (default: ${default})."`
	Uses int           `help:"How many it lets in. By default, any number."`
}

func (a *invite) Run(ctx context.Context, c *Command) error {
	var made proto.Invite
	err := c.call(ctx, http.MethodPost, "invites", proto.NewInvite{Note: a.Note, Seconds: seconds(a.For), MaxUses: a.Uses}, &made)
	return done(err, made.URL)
}

type moderator struct {
	Player string `arg:"" help:"The player's id, which ends the address of their profile."`
	Remove bool   `help:"Take the role away."`
}

func (a *moderator) Run(ctx context.Context, c *Command) error {
	var now proto.Dossier
	err := c.call(ctx, http.MethodPost, "players/"+url.PathEscape(a.Player), proto.PlayerChange{Moderator: new(!a.Remove)}, &now)
	who := fmt.Sprintf("%s %q", now.ID, now.Name)
	if now.Name == "" {
		who = now.ID + " (nobody has played or claimed a name under that id, so check it)"
	}
	if now.Moderator {
		return done(err, who, "is a moderator")
	}
	return done(err, who, "is no moderator")
}

type reissue struct {
	Player string `arg:"" help:"The player's id, which ends the address of their profile."`
}

func (a *reissue) Run(ctx context.Context, c *Command) error {
	var made proto.Credential
	err := c.call(ctx, http.MethodPost, "players/"+url.PathEscape(a.Player)+"/reissue", nil, &made)
	return done(err, made.Token)
}
