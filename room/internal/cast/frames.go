package cast

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// In a round with more boards than this, only the ones in focus come at full rate.
const maxFullBoards = 8

// frames sends each viewer at most one frame, with what has changed on the
// boards that they watch.
func (a *audience) frames(out Sink, clock int, flush bool) {
	f := a.feed
	if f == nil {
		return
	}
	f.catchUp(clock, flush)
	for i, v := range a.viewers {
		if v.stale {
			v.crowd = v.inCrowd(i, f.entrants)
		}
		if frame := a.frameFor(v, out, clock, flush); frame != nil {
			out.Send(v.conn, frame, true, v.inCrowd(i, f.entrants))
		}
	}
	f.endTick()
}

// frameFor returns a viewer's frame for this tick, or nil.
func (a *audience) frameFor(v *Viewer, out Sink, clock int, flush bool) []byte {
	f, mine := a.feed, a.ownerOf(v)
	if len(f.diffs) == 0 && !v.stale && mine == nil {
		return nil
	}
	s := out.Scratch()
	start := len(s.frames)
	s.frames = proto.AppendFrame(s.frames, a.tick(clock))
	empty := len(s.frames)
	if v.stale {
		s.frames = v.retune(s.frames, f, mine)
	} else {
		s.frames = v.appendDiffs(s.frames, f)
	}
	if mine != nil {
		s.frames = mine.confirm(s.frames, &s.board, clock, flush || !v.predicts, len(s.frames) > empty)
	}
	if len(s.frames) == empty {
		s.frames = s.frames[:start]
		return nil
	}
	return s.frames[start:]
}

func (v *Viewer) appendDiffs(dst []byte, f *feed) []byte {
	for _, d := range f.diffs {
		if v.paces[d.seat] == d.pace {
			dst = append(dst, f.bytes[d.start:d.end]...)
		}
	}
	return dst
}

// retune works out the pace of each board. It appends a keyframe for those
// whose pace has changed, and this tick's diffs for the rest.
func (v *Viewer) retune(dst []byte, f *feed, mine *owner) []byte {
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
		v.paces[seat] = v.paceOf(seat, f, mine)
		if v.paces[seat] == own {
			dst = mine.keyframe(dst)
		} else {
			dst = proto.AppendKeyframe(dst, seat, f.at(v.paces[seat], seat))
		}
	}
	return dst
}

func (v *Viewer) paceOf(seat int, f *feed, mine *owner) pace {
	switch {
	case mine != nil && seat == mine.seat:
		return own
	case v.kind == delegate:
		return fullRate
	case f.entrants > maxFullBoards && !slices.Contains(v.focus, seat):
		return thumbnailRate
	case v.crowd, v.kind == mirrored:
		return crowdRate
	default:
		return fullRate
	}
}
