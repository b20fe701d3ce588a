package room

import "slices"

// A pause says why a match stands still.
type pause int

const (
	notPaused      pause = iota
	waitForPlayers       // it ends by itself, once they are back or gone
	byHost
)

func (r *Room) pause(why pause) {
	if r.round != nil {
		r.round.Hold()
	}
	r.match.pause = max(r.match.pause, why)
	r.changedNow()
}

func (r *Room) resume() {
	if r.match.pause == notPaused {
		return
	}
	r.match.pause, r.match.resumeBy = notPaused, 0
	if r.round != nil {
		r.round.CountDown(r.clock)
	} else {
		r.match.startsAt = r.clock
	}
	r.changedNow()
}

func (r *Room) considerResume() {
	if r.match.pause != waitForPlayers {
		return
	}
	if by := r.match.resumeBy; by != 0 && r.clock >= by || !r.awaitsPlayers() {
		r.resume()
	}
}

// considerSilence keeps a dead connection from playing a game by gravity.
func (r *Room) considerSilence() {
	for _, g := range r.round.Games() {
		if seat := g.Entrant().Seat; g.Alive() && r.table.predicts(seat) && g.Unattended() {
			r.table.seats[seat].member.silent = true
			r.pause(waitForPlayers)
		}
	}
}

// awaitsPlayers reports whether somebody who is still in the match is away.
func (r *Room) awaitsPlayers() bool {
	return slices.ContainsFunc(r.table.seats, func(s seat) bool {
		if !s.entered || s.member == nil || s.member.present() && !s.member.silent {
			return false
		}
		g := r.round.Game(s.member.seat)
		return g == nil || g.Alive()
	})
}
