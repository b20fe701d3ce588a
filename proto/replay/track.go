package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// A Track is all that one game was fed, in the order applied.
//
// Each event is a varint of ticks<<4 | kind, where ticks is how far the game
// was stepped since the event before. Kinds below 14 are actions. Garbage is
// followed by three more varints: rows, the sender's seat, and the round's tick.
type Track []byte

// The kinds of event that are not actions.
const (
	KindGarbage = 14
	KindForfeit = 15
)

const maxAttack = 1 << 12 // far more rows than a lock can send

// A Recorder writes a track. The zero value is ready to use.
type Recorder struct {
	Track Track
	tick  int
}

func (r *Recorder) add(tick, kind int) {
	r.Track, r.tick = binary.AppendUvarint(r.Track, uint64((tick-r.tick)<<4|kind)), tick
}

// Action notes an action that a game took in the given tick of its own.
func (r *Recorder) Action(tick int, a engine.Action) { r.add(tick, int(a)) }

// Forfeit notes that a game was given up.
func (r *Recorder) Forfeit(tick int) { r.add(tick, KindForfeit) }

// Garbage notes a call to engine.Dealer.Attack.
func (r *Recorder) Garbage(tick, rows, from, roundTick int) {
	r.add(tick, KindGarbage)
	for _, v := range [...]int{rows, from, roundTick} {
		r.Track = binary.AppendUvarint(r.Track, uint64(v))
	}
}

// An Event is one thing that a game was fed.
type Event struct {
	Tick int
	Kind int // an engine.Action, KindGarbage or KindForfeit
	Rows int // of garbage
	From int // the seat that sent the garbage

	sentAt int
}

// A Playback is a game being played from a track.
type Playback struct {
	Game   engine.Game
	Dealer engine.Dealer
	// Recorder holds what has been played, and can record on from there.
	Recorder Recorder

	// If they are set, OnEvent is called after each event has been applied, and
	// OnChange after each event and each step.
	OnEvent  func(Event)
	OnChange func()
}

// NewPlayback returns a game at its start.
func NewPlayback(rules *engine.Rules, seed engine.Seed) *Playback {
	p := &Playback{Game: engine.New(rules), Dealer: engine.NewDealer(seed)}
	p.Dealer.Deal(&p.Game)
	return p
}

var errTrack = errors.New("its track is cut short or malformed")

// Play feeds the game a track, or the next part of one, and then steps it on to
// its last tick. An error means that no game could have made that track.
func (p *Playback) Play(t Track, lastTick int) error {
	p.Recorder.Track = append(p.Recorder.Track, t...)
	for len(t) > 0 {
		e, err := t.next(p.Recorder.tick)
		if err != nil || e.Tick > lastTick {
			return errTrack
		}
		p.Recorder.tick = e.Tick
		p.stepTo(e.Tick)
		if !p.feed(e) {
			return fmt.Errorf("its game cannot take what it was fed at tick %d", e.Tick)
		}
	}
	p.stepTo(lastTick)
	if p.Game.Tick != lastTick {
		return fmt.Errorf("its game ends at tick %d, not %d", p.Game.Tick, lastTick)
	}
	return nil
}

// Finish closes the game's last tick, for a game that is known to have ended in
// it: a step that ends a game does not move its tick, so Play cannot tell.
func (p *Playback) Finish() { p.stepTo(p.Game.Tick + 1) }

func (p *Playback) stepTo(tick int) {
	for p.Game.Tick < tick && p.Game.End == engine.Playing {
		p.Game.Step()
		p.changed()
	}
}

func (p *Playback) changed() {
	p.Dealer.Deal(&p.Game)
	if p.OnChange != nil {
		p.OnChange()
	}
}

func (p *Playback) feed(e Event) bool {
	switch {
	case p.Game.End != engine.Playing:
		return false
	case e.Kind == KindForfeit:
		p.Game.Forfeit()
	case e.Kind == KindGarbage:
		p.Dealer.Attack(&p.Game, e.Rows, e.From, e.sentAt)
	case !p.Game.Apply(engine.Action(e.Kind)):
		return false
	}
	p.changed()
	if p.OnEvent != nil {
		p.OnEvent(e)
	}
	return true
}

// Until returns the part of t that its game was fed up to a tick, and in it.
func (t Track) Until(tick int) Track {
	rest := t
	for at := 0; len(rest) > 0; {
		after := rest
		e, err := after.next(at)
		if err != nil {
			return t // playing it names the fault
		}
		if e.Tick > tick {
			break
		}
		rest, at = after, e.Tick
	}
	return slices.Clip(t[:len(t)-len(rest)])
}

// next takes the first event off t.
func (t *Track) next(tick int) (e Event, err error) {
	read := func(limit uint64) int {
		v, n := binary.Uvarint(*t)
		if n <= 0 || v > limit {
			err = errTrack
			return 0
		}
		*t = (*t)[n:]
		return int(v)
	}
	head := read(MaxTicks<<4 | 15)
	e.Kind = head & 15
	switch {
	case e.Kind == KindGarbage:
		e.Rows, e.From, e.sentAt = read(maxAttack), read(255), read(MaxTicks)
		if e.Rows == 0 {
			err = errTrack
		}
	case e.Kind > int(engine.Hold) && e.Kind != KindForfeit:
		err = errTrack
	}
	e.Tick = tick + head>>4
	return e, err
}
