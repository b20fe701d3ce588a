package round

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room/internal/varints"
)

// A Head is the part of a saved round that never changes. The rest is progress.
type Head struct {
	ID           uuid.UUID       `json:"id"`
	RulesVersion int             `json:"rules_version"` // absent from the first release's snapshots
	Seed         []byte          `json:"seed"`
	Began        int             `json:"began,omitempty"`
	Entrants     []proto.Entrant `json:"entrants"`
	Handicaps    []int           `json:"handicaps"`
}

// Head returns the round's head.
func (rd *Round) Head() *Head {
	h := &Head{ID: rd.id, RulesVersion: rd.terms.RulesVersion, Seed: rd.seed[:], Began: rd.began}
	for _, g := range rd.games {
		h.Entrants = append(h.Entrants, g.entrant)
		h.Handicaps = append(h.Handicaps, g.handicap)
	}
	return h
}

// numbers lists what a game has beside its track and its tick.
func (g *Game) numbers() [7]*int {
	return [...]*int{&g.inbox.ack, &g.diedAt, &g.carry, &g.incoming, &g.target, &g.picked, &g.attacker}
}

// AppendProgress appends how far the round has come since the last call or,
// with whole, since its first tick.
func (rd *Round) AppendProgress(dst []byte, whole bool) []byte {
	dst = varints.Append(dst, rd.tick, rd.draws)
	for _, g := range rd.games {
		if whole {
			g.saved = 0
		}
		track := g.recorder.Track[g.saved:]
		g.saved += len(track)
		dst = append(varints.Append(dst, g.state.Tick, int(g.state.End), len(track)), track...)
		for _, v := range g.numbers() {
			dst = varints.Append(dst, *v)
		}
	}
	return dst
}

var errDamaged = errors.New("its round does not add up")

// Restore plays a round again from its head and its progress, by the rules
// version that it began under. The round stands still at clock.
func Restore(h *Head, progress [][]byte, terms Terms, clock int) (*Round, error) {
	terms.RulesVersion = cmp.Or(h.RulesVersion, 1)
	if err := proto.CheckRulesVersion(terms.RulesVersion); err != nil {
		return nil, fmt.Errorf("its round is %w", err)
	}
	entries, ok := h.entries(terms.Settings.Seats)
	if !ok {
		return nil, errDamaged
	}
	rd := newRound(h.ID, engine.Seed(h.Seed), terms, entries)
	playbacks := make([]*replay.Playback, len(entries))
	for i := range playbacks {
		playbacks[i] = replay.NewPlayback(&rd.terms.Settings.Rules, rd.seed)
	}
	for _, part := range progress {
		if !rd.playOn(varints.NewReader(part), playbacks) {
			return nil, errDamaged
		}
	}
	for i, g := range rd.games {
		g.takeOver(playbacks[i])
		g.inbox.seen = g.inbox.ack
		if g.state.HitBy >= terms.Settings.Seats {
			return nil, errDamaged
		}
	}
	rd.began, rd.zero = h.Began, clock-rd.tick
	rd.Hold()
	return rd, nil
}

func (h *Head) entries(seats int) (entries []Entry, ok bool) {
	if len(h.Seed) != len(engine.Seed{}) || len(h.Entrants) == 0 || len(h.Entrants) != len(h.Handicaps) {
		return nil, false
	}
	last := noSeat
	for i, e := range h.Entrants {
		if e.Seat <= last || e.Seat >= seats || h.Handicaps[i] > proto.MaxHandicap {
			return nil, false
		}
		last = e.Seat
		entries = append(entries, Entry{e, h.Handicaps[i]})
	}
	return entries, true
}

func (rd *Round) playOn(progress *varints.Reader, playbacks []*replay.Playback) bool {
	rd.tick, rd.draws = progress.Int(), progress.Int()
	if rd.tick < 0 || rd.tick > replay.MaxTicks {
		return false
	}
	for i, g := range rd.games {
		tick, end := progress.Int(), engine.End(progress.Int())
		track := progress.Bytes(progress.Int())
		if tick > rd.tick+proto.MaxLead || playbacks[i].Play(track, tick) != nil {
			return false
		}
		if end != engine.Playing {
			playbacks[i].Finish()
		}
		for _, v := range g.numbers() {
			*v = progress.Int()
		}
	}
	return progress.Sound()
}
