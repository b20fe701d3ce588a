package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/coach"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// A recording is one game, without the rest of its round.
type recording struct {
	settings proto.Settings
	seed     engine.Seed
	track    replay.Track
	standing proto.Standing
}

func recordingOf(r *replay.Replay, index int) *recording {
	return &recording{r.Settings, r.Seed, slices.Clone(r.Tracks[index]), r.Result.Standings[index]}
}

// grade calls each for every piece that locked.
func (r *recording) grade(ctx context.Context, each func(GradedPiece)) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	aim := coach.Attack
	if r.settings.Mode == "sprint" || r.settings.Mode == "dig" {
		aim = coach.Race
	}
	p := replay.NewPlayback(&r.settings.Rules, r.seed)
	appeared := p.Game
	p.OnChange = func() {
		if p.Game.Pieces == appeared.Pieces || ctx.Err() != nil {
			return
		}
		// The search knows no goal, and would judge the board that a won race leaves behind.
		note := coach.Note{Grade: coach.Best}
		if aim != coach.Race || p.Game.End != engine.Finished {
			note = coach.Review(appeared, p.Game.Last, aim)
		}
		each(GradedPiece{Tick: appeared.Tick, Played: p.Game.Last.Piece, Note: note})
		appeared = p.Game
	}
	err := p.Play(r.track, r.standing.Ticks)
	if r.standing.End != engine.Playing {
		p.Finish()
	}
	return cmp.Or(err, ctx.Err())
}
