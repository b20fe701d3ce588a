package room

import "github.com/rowfall/rowfall/proto"

// A wait is the no-show clock. It starts afresh whenever another is waiting, and
// after a restart, so nobody loses by time that they could not see.
type wait struct {
	on    int // the seat that is waiting, or noSeat if neither player is there
	until int // the clock at which it has lasted too long, or 0 if there is no wait
}

func (w wait) overdue(clock int) bool { return w.until != 0 && clock >= w.until }

// forfeitAt returns the clock at which the player who is waited for loses, or 0.
func (w wait) forfeitAt() int {
	if w.on == noSeat {
		return 0
	}
	return w.until
}

// considerNoShow gives the match to a player who has waited long enough for the other.
func (r *Room) considerNoShow(out *Output) {
	was := r.wait
	switch seat, waits := r.waiter(); {
	case !waits:
		r.wait = wait{}
	case was.until == 0 || seat != was.on:
		r.wait = wait{seat, r.clock + r.patience()}
	case seat != noSeat && was.overdue(r.clock):
		r.wait = wait{}
		r.voidRound(out)
		r.endMatch(out, []int{seat}, proto.EndingForfeit)
		return
	}
	if r.wait.forfeitAt() != was.forfeitAt() {
		r.changed()
	}
}

// patience leaves a player who has dropped time to reconnect, however short the no-show time.
func (r *Room) patience() int {
	if r.match.running {
		return max(r.policy.noShow, seatHold)
	}
	return r.policy.noShow
}

// waiter reports whether the match stands still for want of a player, and which
// seat's player is there, if either's.
func (r *Room) waiter() (seat int, waits bool) {
	m := &r.match
	if m.running && m.pause != waitForPlayers || !m.running && (r.held() || !r.policy.allowsRematch(m)) {
		return noSeat, false
	}
	seat = noSeat
	for i, s := range r.table.seats {
		if s.member == nil || !s.member.present() || !m.running && !s.ready {
			continue
		}
		if seat != noSeat {
			return noSeat, false
		}
		seat = i
	}
	return seat, true
}
