package room

import "github.com/rowfall/rowfall/proto"

// nextWork returns the first clock at which a tick could do more than count,
// unless a command comes first. Games that follow their players' stamps leave
// most ticks with nothing to do, and on a busy server merely looking at them is
// what costs: a room has left the processor's cache by its next tick.
func (r *Room) nextWork() int {
	rd := r.round
	if rd == nil || r.gallery != nil || r.phase() != proto.Playing || r.live.feed.hasSlowPaces() {
		return 0
	}
	roundTick := min(r.announceAt, r.clock+second-r.clock%second) - rd.origin
	roundTick = min(roundTick, rd.tick+aimEvery-rd.tick%aimEvery)
	for _, g := range rd.games {
		if g.owner.owedAt != 0 {
			roundTick = min(roundTick, g.owner.owedAt+confirmBy-rd.origin)
		}
		for _, b := range g.Garbage[:g.Garbage.Len()] {
			if int(b.Ready) > rd.tick {
				roundTick = min(roundTick, int(b.Ready))
			}
		}
		if !g.alive() {
			continue
		}
		if m := r.seats[g.entrant.Seat].member; m.conn == 0 || !m.predicts || len(g.inbox.inputs) > 0 {
			return 0
		}
		roundTick = min(roundTick, g.Tick+proto.MaxTrail+1)
	}
	return rd.origin + roundTick
}
