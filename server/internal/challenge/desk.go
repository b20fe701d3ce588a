// Package challenge lets one player ask another for a duel.
//
// A challenge is a row, and each change to it is a transaction, so any node takes
// any request. Polls are answered from a copy of those rows that is a moment old.
package challenge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/recent"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	copyLife = time.Second
	maxShown = 10_000 // on the whole server
	maxTold  = 10     // to one player
)

var errNoChallenge = proto.Refuse(proto.CodeNotFound, "no_challenge", "There is no such challenge.")

// Config is what a desk works with.
type Config struct {
	Store    *store.Store
	Hub      *hub.Hub
	Opener   hub.Opener
	Settings proto.Settings // quick match's
	Log      *slog.Logger

	// Challengeable returns a player who would see a challenge now, and otherwise nobody.
	Challengeable func(ctx context.Context, id string) (proto.Attendee, error)
	Banned        func(id string, from netip.Addr) bool
	Blocked       func(a, b string) bool
	Name          func(id, wanted string) (string, error)
}

// A Desk takes challenges and their answers. It is safe for concurrent use. Its
// errors are a *proto.Error, or the store's.
type Desk struct {
	config Config
	shown  *recent.Value[map[string][]*challenge] // by player
	outage outage.Watch
}

// New returns a desk.
func New(c Config) *Desk {
	d := &Desk{config: c, outage: outage.Watch{Log: c.Log, Level: slog.LevelWarn, Down: "challenges cannot be read", Up: "challenges can be read again"}}
	d.shown = recent.New(copyLife, d.load)
	return d
}

func (d *Desk) load(ctx context.Context, last map[string][]*challenge) map[string][]*challenge {
	rows, unread := d.config.Store.ShownChallenges(ctx, maxShown)
	all, damage := decode(rows)
	err := cmp.Or(unread, damage)
	d.outage.Note(err)
	if err != nil {
		return last
	}
	byPlayer := map[string][]*challenge{}
	for _, c := range all {
		for _, id := range c.players() {
			if len(byPlayer[id]) < maxTold { // the open ones are the first
				byPlayer[id] = append(byPlayer[id], c)
			}
		}
	}
	return byPlayer
}

// Of returns a player's open challenges, and those that have just ended.
func (d *Desk) Of(ctx context.Context, who identity.Principal) []proto.Challenge {
	theirs := []proto.Challenge{}
	for _, c := range d.shown.Get(ctx)[who.ID] {
		if time.Since(c.EndsAt) < toldFor && !d.barred(c.players()) {
			theirs = append(theirs, c.seenBy(who))
		}
	}
	return theirs
}

// barred reports whether two players may not meet.
func (d *Desk) barred(players [2]string) bool {
	banned := func(id string) bool { return d.config.Banned(id, netip.Addr{}) }
	return d.config.Blocked(players[0], players[1]) || slices.ContainsFunc(players[:], banned)
}

// An edit is shown all that is kept of two players' challenges, and returns those that it has changed.
type edit func(kept []*challenge) ([]*challenge, error)

func (d *Desk) change(ctx context.Context, players [2]string, do edit) error {
	err := d.config.Store.ChangeChallenges(ctx, players, func(rows []store.Challenge) (written []store.Challenge, err error) {
		kept, err := decode(rows)
		if err != nil {
			return nil, err
		}
		changed, err := do(kept)
		for _, c := range changed {
			written = append(written, c.stored())
		}
		return written, err
	})
	if err == nil {
		d.shown.Spoil()
	}
	return err
}

// changeOne is change for a challenge in which a player has the given side.
func (d *Desk) changeOne(ctx context.Context, id, player string, as int, do func(*challenge, []*challenge) ([]*challenge, error)) error {
	players, err := d.config.Store.ChallengePlayers(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && players[as] != player {
		return errNoChallenge
	} else if err != nil {
		return err
	}
	return d.change(ctx, players, func(kept []*challenge) ([]*challenge, error) {
		i := slices.IndexFunc(kept, func(c *challenge) bool { return c.ID == id })
		if i < 0 {
			return nil, errNoChallenge
		}
		return do(kept[i], kept)
	})
}

// Decline turns down a challenge to the player.
func (d *Desk) Decline(ctx context.Context, id, player string) error {
	return d.close(ctx, id, player, challenged, proto.ChallengeDeclined)
}

// Cancel takes back a challenge from the player.
func (d *Desk) Cancel(ctx context.Context, id, player string) error {
	return d.close(ctx, id, player, challenger, proto.ChallengeCancelled)
}

// close leaves one as it is that has ended without a match.
func (d *Desk) close(ctx context.Context, id, player string, as int, state proto.ChallengeState) error {
	return d.changeOne(ctx, id, player, as, func(c *challenge, _ []*challenge) ([]*challenge, error) {
		switch c.state() {
		case proto.ChallengeOpen:
			c.end(state)
			return []*challenge{c}, nil
		case seating, proto.ChallengeAccepted:
			return nil, proto.Refuse(proto.CodeNotNow, "challenge_accepted", "That challenge has been accepted.")
		default:
			return nil, nil
		}
	})
}

// DeclineAll turns down every open challenge to a player.
func (d *Desk) DeclineAll(ctx context.Context, player string) error {
	return d.change(ctx, [2]string{player, player}, func(kept []*challenge) (changed []*challenge, _ error) {
		for _, c := range kept {
			if c.is(proto.ChallengeOpen) && c.Sides[challenged].ID == player {
				c.end(proto.ChallengeDeclined)
				changed = append(changed, c)
			}
		}
		return changed, nil
	})
}
