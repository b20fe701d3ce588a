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

// Check returns an error unless every seat's game is still on at the origin, and
// has garbage from no seat but these.
func (o *Origin) Check(settings *proto.Settings) error {
	if most := replay.MaxTicks / settings.Seats; o.Tick < 0 || o.Tick > most {
		return fmt.Errorf("the origin's tick must be from 0 to %d", most)
	}
	for seat := range settings.Seats {
		if _, err := o.play(settings, seat); err != nil {
			return fmt.Errorf("seat %d cannot start from the origin: %w", seat, err)
		}
	}
	return nil
}

func (o *Origin) play(settings *proto.Settings, seat int) (*replay.Playback, error) {
	var track replay.Track
	if seat < len(o.Tracks) {
		track = o.Tracks[seat].Until(o.Tick)
	}
	p := replay.NewPlayback(&settings.Rules, o.Seed)
	highestSender := 0
	p.OnEvent = func(e replay.Event) { highestSender = max(highestSender, e.From) }
	switch err := p.Play(track, o.Tick); {
	case err != nil:
		return p, err
	case p.Game.End != engine.Playing:
		return p, fmt.Errorf("its game ends at tick %d", o.Tick)
	case highestSender >= settings.Seats:
		return p, fmt.Errorf("it has garbage from seat %d, which this room lacks", highestSender)
	default:
		return p, nil
	}
}

// Begin returns a round that stands at an origin which passes Check.
func Begin(id uuid.UUID, origin Origin, terms Terms, entries []Entry) *Round {
	rd := newRound(id, origin.Seed, terms, entries)
	rd.tick, rd.began, rd.held = origin.Tick, origin.Tick, origin.Tick
	rd.interrupted = !origin.Empty()
	for _, g := range rd.games {
		p, _ := origin.play(&rd.terms.Settings, g.entrant.Seat)
		g.takeOver(p)
		g.incoming = g.state.Received + g.state.Garbage.Rows()
	}
	rd.aimAll()
	return rd
}
