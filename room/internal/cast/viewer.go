package cast

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// An audience's first viewers, this many more than it has players, are sent
// everything at once. Those without a seat who come later are a crowd.
const crowdAfter = 32

type kind uint8

const (
	member   kind = iota
	delegate      // it feeds a mirror, so it gets every board at full rate
	mirrored      // it is in a mirror, and so in a crowd
)

// A Viewer is one member's place in an audience. The zero value has no socket
// and no seat.
type Viewer struct {
	conn     uint64
	predicts bool
	seat     int
	seated   bool
	kind     kind
	place    int // among a mirror's viewers

	in    *audience
	focus []int
	paces []pace // by seat
	crowd bool
	apart bool // from a mirror's common frame, whatever their focus
	stale bool // paces must be worked out again
}

// Connect gives the viewer a socket, whose client may predict its own game.
func (v *Viewer) Connect(conn uint64, predicts bool) { v.conn, v.predicts = conn, predicts }

// Delegate makes the viewer one that feeds a [Mirror].
func (v *Viewer) Delegate() { v.kind = delegate }

// Sit gives the viewer a seat's own view.
func (v *Viewer) Sit(seat int) { v.seat, v.seated = seat, true }

// Stand ends that.
func (v *Viewer) Stand() { v.seated, v.stale = false, true }

// Admitted reports whether the viewer is in an audience.
func (v *Viewer) Admitted() bool { return v.in != nil }

// Leave takes the viewer out of their audience, if they are in one.
func (v *Viewer) Leave() {
	if a := v.in; a != nil {
		i := slices.Index(a.viewers, v)
		a.viewers = slices.Delete(a.viewers, i, i+1)
		v.in = nil
	}
}

// Focus names the boards to send at full rate. An error is a *proto.Error.
func (v *Viewer) Focus(seats []int) error {
	if len(seats) > proto.MaxFocus {
		return proto.Refuse(proto.CodeBadMessage, "focus_too_wide", "focus takes at most {max} seats.", "max", proto.MaxFocus)
	}
	v.focus = append(v.focus[:0], seats...)
	v.stale = true
	return nil
}

// inCrowd reports whether v, an audience's viewer number i, is one of a crowd.
func (v *Viewer) inCrowd(i, players int) bool {
	return v.kind == mirrored || v.kind == member && !v.seated && i >= players+crowdAfter
}

// reset makes the next frame hold keyframes.
func (v *Viewer) reset() { v.paces, v.stale, v.apart = v.paces[:0], true, false }
