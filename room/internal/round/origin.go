package round

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// An Origin is where a round starts: a seed, and what each game is fed up to a
// tick. With a seed alone, that is an empty board.
type Origin struct {
	Seed   engine.Seed
	Tick   int
	Tracks []replay.Track // by seat; what they hold after Tick is left out
}

// Empty reports whether the origin is a seed alone, which suits any settings.
func (o *Origin) Empty() bool { return o.Tick == 0 && len(o.Tracks) == 0 }

// Check returns an error unless every seat's game is still on at the origin.
func (o *Origin) Check(settings *proto.Settings) error {
	if most := replay.MaxTicks / settings.Seats; o.Tick < 0 || o.Tick > most {
		return fmt.Errorf("the origin's tick must be from 0 to %d", most)
	}
	for seat := range settings.Seats {
		if _, err := o.play(&settings.Rules, seat); err != nil {
			return fmt.Errorf("seat %d cannot start from the origin: %w", seat, err)
		}
	}
	return nil
}

func (o *Origin) play(rules *engine.Rules, seat int) (*replay.Playback, error) {
	var track replay.Track
	if seat < len(o.Tracks) {
		track = o.Tracks[seat].Until(o.Tick)
	}
	p := replay.NewPlayback(rules, o.Seed)
	err := p.Play(track, o.Tick)
	if err == nil && p.Game.End != engine.Playing {
		err = fmt.Errorf("its game ends at tick %d", o.Tick)
	}
	return p, err
}

// Begin returns a round that stands at an origin which passes Check.
func Begin(id uuid.UUID, origin Origin, terms Terms, entries []Entry) *Round {
	rd := newRound(id, origin.Seed, terms, entries)
	rd.tick, rd.began, rd.held = origin.Tick, origin.Tick, origin.Tick
	rd.interrupted = origin.Tick > 0
	for _, g := range rd.games {
		p, _ := origin.play(&rd.terms.Settings.Rules, g.entrant.Seat)
		g.takeOver(p)
		g.incoming = g.state.Received + g.state.Garbage.Rows()
	}
	rd.aimAll()
	return rd
}
