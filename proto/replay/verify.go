package replay

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// Verify plays every game again, judges the round, and checks that this gives
// the recorded result.
func (r *Replay) Verify() error { return r.Play(nil) }

// Play is Verify with an observer, which is called with each game before it is
// played, so that it can set the playback's hooks.
func (r *Replay) Play(observe func(proto.Standing, *Playback)) error {
	if err := r.checkForm(); err != nil {
		return err
	}
	again := r.Result
	again.Standings = nil
	sent, received := map[int]int{}, map[int]int{} // both by sender
	for i, recorded := range r.Result.Standings {
		p := NewPlayback(&r.Settings.Rules, r.Seed)
		if observe != nil {
			observe(recorded, p)
		}
		if err := p.playOut(r.Tracks[i], recorded, received); err != nil {
			return fmt.Errorf("seat %d does not verify: %w", recorded.Seat, err)
		}
		sent[recorded.Seat] = p.Game.Sent
		again.Standings = append(again.Standings, proto.StandingOf(recorded.Entrant, &p.Game, recorded.OutAt))
	}
	for seat, rows := range received {
		if rows > sent[seat]*proto.MaxHandicap/100 {
			return fmt.Errorf("the replay does not verify: %d rows of garbage came from seat %d, which sent %d", rows, seat, sent[seat])
		}
	}
	// A game that is as far behind as it may be can end in the round's next tick.
	longest := slices.MaxFunc(again.Standings, func(a, b proto.Standing) int { return a.Ticks - b.Ticks }).Ticks
	if again.Ticks < longest-proto.MaxLead || again.Ticks > longest+proto.MaxTrail+1 {
		return fmt.Errorf("the replay does not verify: the round lasts %d ticks, and its longest game %d", again.Ticks, longest)
	}
	again.Judge(r.Settings.Solo())
	return compare(&r.Result, &again)
}

// maxGarbage bounds the work that one track's garbage can cause. A game that
// has been sent a fraction of it is long over.
const maxGarbage = 1 << 18

func (p *Playback) playOut(t Track, recorded proto.Standing, received map[int]int) error {
	total := 0
	for rest := t; len(rest) > 0; {
		e, err := rest.next(0)
		total += e.Rows
		if err != nil || total > maxGarbage {
			return errTrack
		}
		received[e.From] += e.Rows
	}
	if err := p.Play(t, recorded.Ticks); err != nil {
		return err
	}
	if recorded.End == engine.Playing {
		return nil
	}
	p.Finish()
	if lead := recorded.Ticks - recorded.OutAt; lead < 0 || lead > proto.MaxLead {
		return fmt.Errorf("its game ends at tick %d, which cannot count as tick %d", recorded.Ticks, recorded.OutAt)
	}
	return nil
}

func compare(recorded, again *proto.Result) error {
	for _, want := range recorded.Standings {
		got := again.Standings[slices.IndexFunc(again.Standings, func(s proto.Standing) bool { return s.Seat == want.Seat })]
		if recorded.Void {
			got.Place = want.Place // a round that was taken back keeps the places that it had
		}
		if want.GarbageCleared == nil && want.LargestSpike == nil {
			got.GarbageCleared, got.LargestSpike = nil, nil // the first release counted neither
		}
		for field, value := range reflect.ValueOf(want).Fields() {
			played := reflect.ValueOf(got).FieldByIndex(field.Index)
			if !reflect.DeepEqual(value.Interface(), played.Interface()) {
				return fmt.Errorf("seat %d does not verify: the result has %s %v, and playing it gives %v",
					want.Seat, field.Name, reflect.Indirect(value), reflect.Indirect(played))
			}
		}
	}
	if !slices.Equal(recorded.Winners, again.Winners) {
		return fmt.Errorf("the replay does not verify: the result has seats %v winning, and playing it gives %v", recorded.Winners, again.Winners)
	}
	return nil
}
