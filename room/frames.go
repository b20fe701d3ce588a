package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const (
	// In a round with more boards than this, only the ones in focus come at
	// full rate.
	maxFullBoards = 8
	// With more spectators than this, those who come next get ten frames a second.
	maxFullSpectators = 32
)

// A viewer is a member's place in an audience.
type viewer struct {
	in    *audience
	focus []int
	paces []pace // by seat
	crowd bool
	stale bool // paces must be worked out again
}

// inCrowd reports whether m, an audience's viewer number i, is one of a crowd.
func inCrowd(m *member, i, players int) bool {
	return m.seat == noSeat && i >= players+maxFullSpectators
}

func (v *viewer) leave(m *member) {
	if v.in != nil {
		v.in.viewers, v.in = without(v.in.viewers, m), nil
	}
}

// reset makes the next frame hold keyframes.
func (v *viewer) reset() { v.paces, v.stale = v.paces[:0], true }

func (v *viewer) setFocus(seats []int) error {
	if len(seats) > proto.MaxFocus {
		return badMessage("focus takes at most %d seats.", proto.MaxFocus)
	}
	v.focus, v.stale = append(v.focus[:0], seats...), true
	return nil
}

// frames sends each viewer at most one frame, with what has changed on the
// boards that they watch.
func (a *audience) frames(out *Output, r *Room, flush bool) {
	f := a.feed
	if f == nil {
		return
	}
	f.catchUp(r.clock, flush)
	tick := a.tick(r.clock)
	for i, m := range a.viewers {
		v, g := &m.viewer, r.gameOf(m)
		if len(f.diffs) == 0 && !v.stale && g == nil {
			continue
		}
		start := len(out.arena)
		out.arena = proto.AppendFrame(out.arena, tick)
		empty := len(out.arena)
		if v.stale {
			v.crowd = inCrowd(m, i, f.entrants)
			out.arena = v.retune(out.arena, f, g)
		} else {
			out.arena = v.appendDiffs(out.arena, f)
		}
		if g != nil {
			out.arena = g.confirm(out.arena, &out.board, r.clock, flush || !m.predicts, len(out.arena) > empty)
		}
		if len(out.arena) == empty {
			out.arena = out.arena[:start]
			continue
		}
		out.Sends = append(out.Sends, Send{To: m.conn, Data: out.arena[start:], Frame: true, Unhurried: inCrowd(m, i, f.entrants)})
	}
	f.endTick()
}

func (v *viewer) appendDiffs(dst []byte, f *feed) []byte {
	for _, d := range f.diffs {
		if v.paces[d.seat] == d.pace {
			dst = append(dst, f.bytes[d.start:d.end]...)
		}
	}
	return dst
}

// retune works out the pace of each board. It appends a keyframe for those
// whose pace has changed, and this tick's diffs for the rest.
func (v *viewer) retune(dst []byte, f *feed, mine *game) []byte {
	v.stale = false
	v.paces = append(v.paces, make([]pace, len(f.boards)-len(v.paces))...)
	for seat, b := range f.boards {
		if b != nil && v.paces[seat] != v.paceOf(seat, f, mine) {
			v.paces[seat] = unsent
		}
	}
	dst = v.appendDiffs(dst, f)
	for seat, b := range f.boards {
		if b == nil || v.paces[seat] != unsent {
			continue
		}
		if v.paces[seat] = v.paceOf(seat, f, mine); v.paces[seat] == own {
			dst = mine.keyframe(dst)
		} else {
			dst = proto.AppendKeyframe(dst, seat, f.at(v.paces[seat], seat))
		}
	}
	return dst
}

func (v *viewer) paceOf(seat int, f *feed, mine *game) pace {
	switch {
	case mine != nil && seat == mine.entrant.Seat:
		return own
	case f.entrants > maxFullBoards && !slices.Contains(v.focus, seat):
		return thumbnailRate
	case v.crowd:
		return crowdRate
	default:
		return fullRate
	}
}
