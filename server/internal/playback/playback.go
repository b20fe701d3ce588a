// Package playback turns a replay into a script for the browser's viewer. The
// browser's engine has no random source, so the script spells out the pieces and
// the garbage that the seed stands for.
package playback

import (
	"encoding/json"
	"strings"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A Script is a round that has been verified.
type Script struct {
	Round  proto.Round     `json:"round"`
	Tables json.RawMessage `json:"tables" ts:"Tables"`
	Pieces string          `json:"pieces"` // in the order dealt, the same for every game
	Games  []*Game         `json:"games"`
	// Holes are those of the rows to dig, as on a board.
	Holes string `json:"holes,omitempty"`
}

// A Game is what one seat was fed.
type Game struct {
	Seat int `json:"seat"`
	// Each event is ticks<<4 | kind, as in a track: step that many ticks, then
	// take an action, make the next change in Garbage (14) or forfeit (15).
	Events  []int    `json:"events"`
	Garbage []Change `json:"garbage"`
}

// A Change keeps the first batches of the garbage queue, and replaces the rest.
type Change struct {
	Keep int            `json:"keep"`
	Add  []engine.Batch `json:"add"`
}

// Of plays a replay. It returns an error unless the replay verifies.
func Of(r *replay.Replay) (*Script, error) {
	s := &Script{
		Round:  proto.Round{Result: r.Result, PlayedAt: r.PlayedAt, Settings: r.Settings, HasReplay: true},
		Tables: r.Settings.Tables(),
	}
	err := r.Play(func(standing proto.Standing, p *replay.Playback) {
		g := &Game{Seat: standing.Seat, Events: make([]int, 0, len(r.Tracks[len(s.Games)])), Garbage: []Change{}}
		s.Games = append(s.Games, g)
		s.Holes = p.Game.Holes
		g.follow(p)
	})
	if err != nil {
		return nil, err
	}
	locked := 0
	for _, standing := range r.Result.Standings {
		locked = max(locked, standing.Pieces)
	}
	const inPlayAndHeld = 2
	s.Pieces = deal(r, locked+inPlayAndHeld+len(engine.Queue{}))
	return s, nil
}

func (g *Game) follow(p *replay.Playback) {
	tick := 0
	var before, now engine.GarbageQueue
	p.OnChange = func() { before, now = now, p.Game.Garbage }
	p.OnEvent = func(e replay.Event) {
		g.Events, tick = append(g.Events, (e.Tick-tick)<<4|e.Kind), e.Tick
		if e.Kind == replay.KindGarbage {
			keep := max(before.Len()-1, 0) // new rows can join the last batch
			g.Garbage = append(g.Garbage, Change{keep, append([]engine.Batch{}, now[keep:now.Len()]...)})
		}
	}
}

func deal(r *replay.Replay, atLeast int) string {
	var pieces strings.Builder
	for dealer := engine.NewDealer(r.Seed); pieces.Len() < atLeast; {
		g := engine.New(&r.Settings.Rules)
		dealer.Deal(&g)
		pieces.WriteString(g.Piece.Kind.String())
		for _, k := range g.Next {
			pieces.WriteString(k.String())
		}
	}
	return pieces.String()
}
