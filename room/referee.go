package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const maxWins = 999

// A pause says why a match stands still.
type pause int

const (
	notPaused      pause = iota
	waitForPlayers       // it ends by itself, once they are back or gone
	byHost
)

func (r *Room) pause(why pause) {
	if r.round != nil {
		r.round.held, r.round.paused = r.round.tick, true
	}
	r.match.pause = max(r.match.pause, why)
	r.changedNow()
}

func (r *Room) resume() {
	if r.match.pause == notPaused {
		return
	}
	r.match.pause, r.match.resumeBy = notPaused, 0
	if rd := r.round; rd != nil {
		rd.origin = r.clock + r.settings.Countdown*second - rd.held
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

// awaitsPlayers reports whether somebody who is still in the match is away.
func (r *Room) awaitsPlayers() bool {
	return slices.ContainsFunc(r.seats, func(s seat) bool {
		g := r.gameOf(s.member)
		return s.entered && s.member != nil && !s.member.present() && (g == nil || g.alive())
	})
}

func (r *Room) pausesOnDrop() bool { return r.settings.PauseOnDrop || r.settings.Solo() }

func (r *Room) void(out *Output) error {
	switch last := r.match.last; {
	case r.settings.Solo() && r.round == nil:
		if r.match.running {
			return nil // it is about to start
		}
		return r.startNow()
	case r.settings.Solo():
		r.voidRound(out)
		r.match.pause, r.match.startsAt = notPaused, r.clock
	case r.round != nil:
		r.voidRound(out)
		r.match.pause = notPaused
	case last == nil || last.Void:
		return notNow("There is no round to void.")
	default:
		r.takeBack(out, *last)
	}
	r.changedNow()
	return nil
}

// voidRound ends the running round, if there is one, without a score.
func (r *Room) voidRound(out *Output) {
	if r.round != nil {
		r.closeRound(out, r.round.result(true))
		r.match.number--
	}
}

// takeBack voids a round that has been counted, which reopens its match.
func (r *Room) takeBack(out *Output, res proto.Result) {
	res.Standings = slices.Clone(res.Standings)
	for i := range res.Standings {
		st := &res.Standings[i]
		if !slices.Contains(res.Winners, st.Seat) {
			continue
		}
		st.Wins = max(st.Wins-1, 0)
		// The score stays with a reserved seat, and otherwise moves with its player.
		at := st.Seat
		if !r.hasReservations() {
			at = slices.IndexFunc(r.seats, func(s seat) bool { return s.member != nil && s.member.id == st.ID })
		}
		if at != noSeat {
			r.seats[at].wins = max(r.seats[at].wins-1, 0)
		}
	}
	m := &r.match
	if i := slices.Index(m.rounds, res.Round); i >= 0 {
		m.rounds = slices.Delete(m.rounds, i, i+1)
	}
	m.over, m.winners, m.number = false, nil, m.number-1
	res.Void, res.Winners, res.MatchOver, res.MatchWinners = true, []int{}, false, nil
	r.publishResult(out, r.record(&res))
}

// setScore can decide a match, or reopen one that was over.
func (r *Room) setScore(out *Output, msg *proto.SetScore) error {
	if msg.Seat < 0 || msg.Seat >= len(r.seats) || r.entrant(msg.Seat).Name == "" {
		return proto.Errorf(proto.CodeNotFound, "Nobody sits in seat %d.", msg.Seat)
	}
	if msg.Wins < 0 || msg.Wins > maxWins {
		return badMessage("wins must be from 0 to %d.", maxWins)
	}
	if r.settings.Solo() {
		return notNow("A solo game has no match score.")
	}
	for i := range r.seats {
		if r.side(i) == r.side(msg.Seat) {
			r.seats[i].wins = msg.Wins
		}
	}
	if winners := r.champions(); len(winners) > 0 {
		r.voidRound(out)
		r.endMatch(out, winners)
		return nil
	}
	r.match.over, r.match.winners = false, nil
	r.changed()
	return nil
}
