package cast

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
)

// A predicting player already sees their own moves, and socket writes are most
// of what a room costs. So the confirmation of those moves waits: for a frame
// that is going anyway after confirmAfter ticks, and at most until confirmBy.
const (
	confirmAfter = 20
	confirmBy    = 30
	// It does not wait once this many locks have used up the player's pieces.
	confirmLocks = 2
)

// An owner is what a player has been sent of their own game.
type owner struct {
	game   Game // nil for a seat that is not in the round
	seat   int
	sent   proto.Board
	owedAt int // the clock just before the first change that has not been sent, or 0
}

func (o *owner) keyframe(dst []byte) []byte {
	o.game.ShowOwn(&o.sent)
	o.owedAt = 0
	return proto.AppendKeyframe(dst, o.seat, &o.sent)
}

// confirm appends the owner's diff, if it is due.
func (o *owner) confirm(dst []byte, scratch *proto.Board, clock int, now, frameIsGoing bool) []byte {
	owed, surprise := o.game.Owed()
	if !owed {
		return dst
	}
	o.owedAt = cmp.Or(o.owedAt, clock-1)
	waited := clock - o.owedAt
	due := now || surprise || o.game.Pieces()-o.sent.Pieces >= confirmLocks ||
		waited >= confirmBy || frameIsGoing && waited >= confirmAfter
	if !due {
		return dst
	}
	o.game.ShowOwn(scratch)
	dst = proto.AppendDiff(dst, o.seat, &o.sent, scratch)
	o.sent, o.owedAt = *scratch, 0
	return dst
}
