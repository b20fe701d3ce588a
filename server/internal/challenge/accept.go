package challenge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// settleTimeout is for noting how an acceptance went, even if its caller has gone.
const settleTimeout = 2 * time.Second

// Accept opens the room of a challenge to the caller. Accepting again gives the same room.
//
// The challenge is claimed first. Until it is settled neither player can accept
// another, so no two rooms are opened for one player at once.
func (d *Desk) Accept(ctx context.Context, who identity.Principal, id string, as proto.Acceptance) (proto.Challenge, error) {
	c, err := d.claim(ctx, who, id, as)
	if err != nil {
		return proto.Challenge{}, err
	}
	if c.is(proto.ChallengeAccepted) {
		return c.seenBy(who), nil
	}
	code, unopened := d.openRoom(ctx, who, c)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	err = d.changeOne(ctx, id, who.ID, challenged, func(claimed *challenge, kept []*challenge) ([]*challenge, error) {
		c = claimed
		return settle(c, kept, code), nil
	})
	return c.seenBy(who), cmp.Or(unopened, err)
}

func (d *Desk) claim(ctx context.Context, who identity.Principal, id string, as proto.Acceptance) (claimed *challenge, err error) {
	err = d.changeOne(ctx, id, who.ID, challenged, func(c *challenge, kept []*challenge) ([]*challenge, error) {
		claimed = c
		switch {
		case d.barred(c.players()):
			return nil, errNoChallenge
		case c.is(proto.ChallengeAccepted):
			return nil, nil
		case slices.ContainsFunc(kept, func(k *challenge) bool { return k.is(seating) }):
			return nil, proto.Refuse(proto.CodeNotNow, "match_starting", "One of you is just starting a match.")
		case !c.is(proto.ChallengeOpen):
			return nil, proto.Refuse(proto.CodeNotNow, "challenge_ended", "That challenge is no longer open: it is {state}.", "state", c.state())
		}
		own := &c.Sides[challenged]
		name, err := d.config.Name(who.ID, cmp.Or(as.Name, own.Name))
		own.Name, own.Seat = name, secret.DigestOf(c.seatKey(who))
		own.Program = own.Program || as.Program
		c.State, c.EndsAt = seating, time.Now().Add(seatingFor)
		return []*challenge{c}, cmp.Or(err, c.checkPeople())
	})
	return claimed, err
}

func (d *Desk) openRoom(ctx context.Context, who identity.Principal, c *challenge) (code string, err error) {
	order := hub.Order{Creator: who.From, Lasting: true, Given: &hub.Given{Watch: secret.NewKey()}}
	order.Rated, order.Friendly = c.Rated, !c.Rated
	if order.Settings, err = c.settings(); err != nil {
		return "", err
	}
	for seat, s := range c.Sides {
		if other, err := d.config.Hub.RatedMatch(ctx, s.ID); err != nil {
			return "", err
		} else if other != "" {
			return "", proto.Refuse(proto.CodeNotNow, "rated_match_unfinished", "{name} has a rated match to finish first.", "name", s.Name)
		}
		current, _ := d.config.Name(s.ID, s.Name) // they may have been renamed since
		order.Reserved = append(order.Reserved, proto.Reservation{Seat: seat, Name: cmp.Or(current, s.Name)})
		order.Given.Seats = append(order.Given.Seats, s.Seat)
		if c.Rated {
			order.Contestants = append(order.Contestants, s.ID)
		}
	}
	keys, err := d.config.Opener.Create(ctx, order)
	return keys.Code, err
}

// settle returns the challenges that it has changed. Without a room the claimed one
// is open for the rest of its claim. With one, both players' others are called off.
func settle(c *challenge, kept []*challenge, code string) []*challenge {
	changed := []*challenge{c}
	if code == "" {
		c.State = proto.ChallengeOpen
		return changed
	}
	c.end(proto.ChallengeAccepted)
	c.Code = code
	for _, k := range kept {
		if k.is(proto.ChallengeOpen) {
			k.end(proto.ChallengeCancelled)
			changed = append(changed, k)
		}
	}
	return changed
}
