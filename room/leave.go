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

// heldUntil returns the clock from which dropAbsent takes a player's seat, or 0.
func (r *Room) heldUntil(m *member) int {
	if m.present() || r.holdsSeats() {
		return 0
	}
	return m.awayAt + seatHold
}

// holdsSeats reports whether seats wait for their players beyond the usual time:
// always, or because a host who is there to resume has play stopped.
func (r *Room) holdsSeats() bool {
	p := &r.policy
	stopped := r.match.pause == byHost || r.match.pause != notPaused && p.holdsInAnyPause
	return p.holdsSeats || stopped && (p.holdsUnattended || r.people.hostPresent())
}

// deserted reports whether all who came have left.
func (r *Room) deserted() bool { return r.people.visited && r.people.persons == 0 }

// stopIfDeserted sends the bots away, who would play on and keep newcomers waiting.
func (r *Room) stopIfDeserted(out *Output) {
	if !r.deserted() || r.Census().Bots == 0 || r.round != nil && r.round.Settled(false) {
		return // a round that the last one's leaving has decided is finished first
	}
	if r.match.running {
		r.voidRound(out)
		r.endMatch(out, nil, proto.EndingEnded)
	}
	for _, s := range r.table.seats {
		if s.member != nil {
			r.remove(out, s.member, 0, nil)
		}
	}
}
