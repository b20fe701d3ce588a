package challenge

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// errAway is the same for somebody who hides or blocks, so that it tells neither.
var errAway = proto.Refuse(proto.CodeNotFound, "player_away", "That player is not here to be challenged.")

// Send opens a challenge.
func (d *Desk) Send(ctx context.Context, who identity.Principal, asked proto.NewChallenge) (proto.Challenge, error) {
	c, err := d.draft(who, asked)
	if err != nil {
		return proto.Challenge{}, err
	}
	if err := d.address(ctx, c); err != nil {
		return proto.Challenge{}, err
	}
	err = d.change(ctx, c.players(), func(kept []*challenge) ([]*challenge, error) {
		return []*challenge{c}, checkSending(c, kept)
	})
	return c.seenBy(who), err
}

// draft checks all that needs no lookup.
func (d *Desk) draft(who identity.Principal, asked proto.NewChallenge) (*challenge, error) {
	to, err := uuid.Parse(asked.To)
	if err != nil {
		return nil, proto.Refuse(proto.CodeBadMessage, "bad_player_id", `to must be a player's id, not "{value}".`, "value", asked.To)
	}
	if to.String() == who.ID {
		return nil, proto.Refuse(proto.CodeBadMessage, "challenge_to_oneself", "You cannot challenge yourself.")
	}
	name, err := d.config.Name(who.ID, asked.Name)
	if err != nil {
		return nil, err
	}
	quick := d.config.Settings
	c := &challenge{
		ID: uuid.NewString(), Rated: asked.Rated, Preset: cmp.Or(asked.Preset, quick.Preset), FirstTo: cmp.Or(asked.FirstTo, quick.FirstTo),
		State: proto.ChallengeOpen, EndsAt: time.Now().Add(openFor),
	}
	if c.Rated && (c.Preset != quick.Preset || c.FirstTo != quick.FirstTo) {
		return nil, proto.Refuse(proto.CodeBadSettings, "rated_terms_fixed",
			"A rated challenge is played as a quick match is: {preset}, first to {first_to}.", "preset", quick.Preset, "first_to", quick.FirstTo)
	}
	c.Sides[challenger] = side{proto.Rival{ID: who.ID, Name: name, Program: asked.Program}, secret.DigestOf(c.seatKey(who))}
	c.Sides[challenged].ID = to.String()
	_, err = c.settings()
	return c, err
}

func (c *challenge) settings() (proto.Settings, error) {
	changes, _ := json.Marshal(map[string]any{"preset": c.Preset, "first_to": c.FirstTo}) // plain data
	settings, err := proto.ParseSettings(proto.DefaultSettings(), changes)
	if err != nil {
		return settings, err
	}
	return settings, nil
}

// address finds the other player, and fills in what is known of both.
func (d *Desk) address(ctx context.Context, c *challenge) error {
	players := c.players()
	var listed [2]proto.Attendee
	for i, id := range players {
		var err error
		if listed[i], err = d.config.Challengeable(ctx, id); err != nil {
			return err
		}
		c.Sides[i].Program = c.Sides[i].Program || listed[i].Program
	}
	if listed[challenged].Name == "" || d.barred(players) {
		return errAway
	}
	c.Sides[challenged].Name = listed[challenged].Name
	return cmp.Or(c.checkPeople(), d.rate(ctx, c))
}

// rate fills in both ratings.
func (d *Desk) rate(ctx context.Context, c *challenge) error {
	var points [2]float64
	for i, id := range c.players() {
		r, err := rating.Book{Store: d.config.Store}.Of(ctx, id)
		if err != nil {
			return err
		}
		points[i] = r.Rating
		if r.Matches > 0 {
			c.Sides[i].Rating = int(math.Round(r.Rating))
		}
	}
	if c.Rated && math.Abs(points[0]-points[1]) > maxGap {
		return proto.Refuse(proto.CodeNotNow, "ratings_too_far",
			"A rated challenge needs ratings within {max} points of each other. Play one that is not rated.", "max", maxGap)
	}
	return nil
}
