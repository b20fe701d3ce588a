package room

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

// An ownerFeed is what a player has been sent of their own game.
type ownerFeed struct {
	sent     proto.Board
	owedAt   int // the clock just before the first change that has not been sent, or 0
	owed     bool
	surprise bool
}

func (o *ownerFeed) owe(surprise bool) {
	o.owed, o.surprise = true, o.surprise || surprise
}

func (g *game) keyframe(dst []byte) []byte {
	g.owner = ownerFeed{sent: proto.OwnBoard(&g.Game, g.target, g.inbox.ack)}
	return proto.AppendKeyframe(dst, g.entrant.Seat, &g.owner.sent)
}

// confirm appends the owner's diff, if it is due.
func (g *game) confirm(dst []byte, scratch *proto.Board, clock int, now, frameIsGoing bool) []byte {
	o := &g.owner
	if !o.owed {
		return dst
	}
	o.owedAt = cmp.Or(o.owedAt, clock-1)
	waited := clock - o.owedAt
	due := now || o.surprise || g.Pieces-o.sent.Pieces >= confirmLocks ||
		waited >= confirmBy || frameIsGoing && waited >= confirmAfter
	if !due {
		return dst
	}
	*scratch = proto.OwnBoard(&g.Game, g.target, g.inbox.ack)
	dst = proto.AppendDiff(dst, g.entrant.Seat, &o.sent, scratch)
	o.sent, o.owedAt, o.owed, o.surprise = *scratch, 0, false, false
	return dst
}
