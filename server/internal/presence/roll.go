package presence

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/outage"
)

const (
	publishEvery = 2 * time.Second
	// rollLife is how long a node that has gone still has its people listed.
	rollLife = 3 * publishEvery
)

// A roll is who is on one node. The limits on heartbeats and on sockets bound it.
type roll struct {
	Callers []caller
	Rooms   []hub.Occupancy
}

// A caller is somebody who has sent a heartbeat.
type caller struct {
	ID, Name string
	Doing    proto.Activity
	Program  bool  `json:",omitempty"`
	At       int64 // in milliseconds since 1970
}

func (b *Board) ownRoll() roll {
	r := roll{Rooms: b.config.Hub.Occupancies()}
	for _, beat := range b.beats.live() {
		if !b.config.Banned(beat.ID, beat.from) {
			r.Callers = append(r.Callers, beat.caller)
		}
	}
	return r
}

// rolls returns this node's even with an error.
func (b *Board) rolls(ctx context.Context) ([]roll, error) {
	rolls := []roll{b.ownRoll()}
	if b.config.Node == "" {
		return rolls, nil
	}
	others, err := b.config.Store.OtherRolls(ctx, b.config.Node, rollLife)
	for _, text := range others {
		var r roll
		if err := json.Unmarshal(text, &r); err != nil {
			return rolls, fmt.Errorf("reading another node's roll: %w", err)
		}
		rolls = append(rolls, r)
	}
	return rolls, err
}

// Run tells a cluster's other nodes who is on this one, until ctx ends.
func (b *Board) Run(ctx context.Context) {
	if b.config.Node == "" {
		return
	}
	watch := outage.Watch{Log: b.config.Log, Level: slog.LevelWarn, Down: "the other nodes cannot be told who is here", Up: "the other nodes are told who is here again"}
	for ticker := time.Tick(publishEvery); ; {
		select {
		case <-ticker:
		case <-ctx.Done():
			return
		}
		if err := b.publish(ctx); ctx.Err() == nil {
			watch.Note(err)
		}
	}
}

func (b *Board) publish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, publishEvery)
	defer cancel()
	text, _ := json.Marshal(b.ownRoll()) // plain data
	return b.config.Store.WriteRoll(ctx, b.config.Node, text, rollLife)
}
