package room

import "github.com/rowfall/rowfall/proto"

// Disconnect notes that a socket has closed. Its member keeps their place for a
// minute, and their game runs on. An unknown socket changes nothing.
func (r *Room) Disconnect(out *Output, conn Conn) {
	m := r.people.byConn[conn]
	if m == nil {
		return
	}
	r.people.detach(m, r.clock)
	if m.watcher {
		r.remove(out, m, 0, nil)
		return
	}
	r.changedBy(m)
	if r.round.Game(m.seat).Alive() && r.policy.pausesOnDrop {
		r.pause(waitForPlayers)
	}
}

// remove takes m out of the room, and closes their socket if they have one.
func (r *Room) remove(out *Output, m *member, closeCode int, why *proto.Error) {
	if m.conn != 0 {
		out.close(m.conn, closeCode, why)
		r.people.detach(m, r.clock)
	}
	r.stand(m)
	r.people.forget(m)
	if r.people.host == m.id && !r.policy.hostReferee {
		r.people.host = ""
	}
	r.ensureHost()
}

// dropAbsent removes whoever has been away for too long.
func (r *Room) dropAbsent(out *Output) {
	var gone []*member
	held := r.holdsSeats()
	for _, m := range r.people.arrived {
		switch {
		case m.conn != 0 && !m.watcher:
			r.people.seenAt = r.clock
		case m.present(), m.seated() && held:
		case r.clock-m.awayAt >= seatHold:
			gone = append(gone, m)
		}
	}
	for _, m := range gone {
		r.remove(out, m, 0, nil)
	}
}

// holdsSeats reports whether seats wait for their players beyond the usual time:
// always, or because a host who is there to resume has play stopped.
func (r *Room) holdsSeats() bool {
	p := &r.policy
	stopped := r.match.pause == byHost || r.match.pause != notPaused && p.holdsInAnyPause
	return p.holdsSeats || stopped && (p.holdsUnattended || r.people.hostPresent())
}
