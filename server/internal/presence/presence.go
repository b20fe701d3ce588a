// Package presence knows who is here, and what they are doing.
//
// A node hears of people from their heartbeats and from its rooms, which together
// are its roll. The nodes of a cluster swap their rolls through the database. Every
// request is answered from one view of them all, so it costs the same whatever their number.
package presence

import (
	"context"
	"log/slog"
	"net/netip"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/recent"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	pollSeconds = 4
	// A heartbeat counts for long enough that two may be lost.
	beatLife = (3*pollSeconds + 2) * time.Second
	viewLife = 2 * time.Second

	maxListed = 40
	// These bound the heartbeats on one node. One address may be a school.
	maxBeats      = 10_000
	maxPerAddress = 150
)

// Config is what a board works with.
type Config struct {
	Node   string // empty for a server on its own
	Store  *store.Store
	Hub    *hub.Hub
	Limits *limit.Table
	Log    *slog.Logger

	Banned  func(id string, from netip.Addr) bool
	Blocked func(a, b string) bool
	Name    func(id, wanted string) (string, error)
}

// A Board is one node's knowledge of who is here. It is safe for concurrent use.
type Board struct {
	config Config
	beats  beats
	view   *recent.Value[*view]
	outage outage.Watch
}

// New returns a board with nobody on it.
func New(c Config) *Board {
	b := &Board{
		config: c, beats: beats{byID: map[string]beat{}, held: map[netip.Prefix]int{}},
		outage: outage.Watch{Log: c.Log, Level: slog.LevelWarn, Down: "the list of who is here is incomplete", Up: "the list of who is here is whole again"},
	}
	b.view = recent.New(viewLife, b.build)
	return b
}

// Announce notes that a player is here, if the limits leave room for them. An error is a *proto.Error.
func (b *Board) Announce(who identity.Principal, h proto.Heartbeat) error {
	switch h.Doing {
	case "":
		h.Doing = proto.DoingHome
	case proto.DoingHome, proto.DoingPractice, proto.DoingSearching, proto.DoingWatching:
	default:
		return proto.Refuse(proto.CodeBadMessage, "bad_activity", `doing must be home, practice, searching or watching, not "{value}".`,
			"value", h.Doing)
	}
	name, err := b.config.Name(who.ID, h.Name)
	if err != nil {
		return err
	}
	b.beats.note(beat{caller{who.ID, name, h.Doing, h.Program, time.Now().UnixMilli()}, who.From}, b.config.Limits.Exempt(who.From))
	return nil
}

// Hide notes whether a player hides.
func (b *Board) Hide(ctx context.Context, player string, hidden bool) error {
	defer b.view.Spoil()
	return b.config.Store.SetHidden(ctx, player, hidden)
}

// Hidden reports whether a player hides, as stored.
func (b *Board) Hidden(ctx context.Context, player string) (bool, error) {
	hidden, err := b.config.Store.Hidden(ctx, []string{player})
	return hidden[player], err
}

// Forget drops the heartbeat of a player who has deleted their data.
func (b *Board) Forget(player string) {
	b.beats.forget(player)
	b.view.Spoil()
}

// Challengeable returns a player who would see a challenge now, and otherwise nobody.
func (b *Board) Challengeable(ctx context.Context, player string) (nobody proto.Attendee, err error) {
	p := b.view.Get(ctx).everybody[player]
	if !p.Challengeable {
		return nobody, nil
	}
	if hidden, err := b.Hidden(ctx, player); hidden || err != nil { // the view may not know yet
		return nobody, err
	}
	return p, nil
}
