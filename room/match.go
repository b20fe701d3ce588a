package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

const (
	roundBreak     = 3 * second // between a result and the next countdown
	maxMatchRounds = 1000       // the most round ids that a match remembers
)

// A match is a series of rounds. It is kept in the lobby until the next one
// starts: as the last score if it is over, and to be continued if it is not.
type match struct {
	id       uuid.UUID // its first round's
	running  bool
	over     bool
	pause    pause
	resumeBy int // the clock at which a wait for players ends anyway, or 0
	startsAt int // the clock at which the next round starts, or 0
	number   int // of the latest round
	rounds   []uuid.UUID
	winners  []proto.Entrant

	last   *proto.Result // of the latest round, until the next one starts
	lastAt int
}

func (r *Room) phase() proto.Phase {
	switch {
	case !r.match.running:
		return proto.Lobby
	case r.match.pause != notPaused:
		return proto.Paused
	case r.round == nil || r.clock < r.round.origin+r.round.held:
		return proto.Countdown
	default:
		return proto.Playing
	}
}

// decided reports whether the room was made for one match, and that is over.
func (r *Room) decided() bool {
	return r.hasReservations() && len(r.match.winners) > 0 || r.rated && r.match.over
}

func (r *Room) advanceMatch(out *Output) {
	if !r.match.running {
		r.fillSeats()
		r.considerStart()
	}
	r.considerResume()
	switch {
	case r.round != nil:
		r.advanceRound(out)
	case !r.match.running:
	case !r.enoughPlayers():
		r.walkOver(out)
	case r.match.pause == notPaused && r.clock >= r.match.startsAt && r.spare != nil:
		r.startRound(out)
	}
}

// plays reports whether a seat takes part in the next round.
func (r *Room) plays(s *seat) bool {
	return s.member != nil && (s.member.present() || r.match.running && s.entered)
}

func (r *Room) enoughPlayers() bool {
	first, found := 0, false
	for i := range r.seats {
		if s := &r.seats[i]; r.plays(s) {
			if r.settings.Solo() || found && r.side(i) != first {
				return true
			}
			first, found = r.side(i), true
		}
	}
	return false
}

func (r *Room) considerStart() {
	people, waiting, missing := 0, false, false
	for i := range r.seats {
		s := &r.seats[i]
		missing = missing || s.reserved != "" && !r.plays(s)
		if r.plays(s) && s.member.bot == 0 {
			people++
			waiting = waiting || !s.ready && !r.rated
		}
	}
	m := &r.match
	switch could := people > 0 && !missing && !r.decided() && r.enoughPlayers(); {
	case could && (!waiting || m.startsAt != 0 && r.clock >= m.startsAt):
		r.startMatch()
	case could && m.startsAt == 0 && r.settings.AutoStart > 0:
		m.startsAt = r.clock + r.settings.AutoStart*second
		r.changed()
	case !could && m.startsAt != 0:
		m.startsAt = 0
		r.changed()
	}
}

func (r *Room) startNow() error {
	switch {
	case r.match.running:
		return notNow("The match has already started.")
	case !r.enoughPlayers():
		return notNow("A match needs at least two connected players, on different teams.")
	}
	r.startMatch()
	return nil
}

func (r *Room) startMatch() {
	if r.match.over {
		r.match = match{}
		for i := range r.seats {
			r.seats[i].wins = 0
		}
	}
	r.match.running, r.match.startsAt = true, r.clock
}

// score counts a round that was not void, and returns the seats that have won
// the match with it, and whether the match is over.
func (r *Room) score(id uuid.UUID, winners []int) (matchWinners []int, over bool) {
	if len(r.match.rounds) < maxMatchRounds {
		r.match.rounds = append(r.match.rounds, id)
	}
	for _, i := range winners {
		if r.entrant(i).Name != "" { // a team's winner may have gone out, and left
			r.seats[i].wins++
		}
	}
	if r.settings.Solo() {
		return winners, true
	}
	if !r.enoughPlayers() {
		return r.remaining(), true
	}
	matchWinners = r.champions()
	// A single round that was drawn is a result too. Longer matches play on.
	return matchWinners, len(matchWinners) > 0 || r.settings.FirstTo == 1 && !r.settings.WinByTwo
}

// champions returns the seats of the side whose wins decide the match, if any.
func (r *Room) champions() (seats []int) {
	best := 0
	for i, s := range r.seats {
		if s.wins > r.seats[best].wins {
			best = i
		}
	}
	wins, margin := r.seats[best].wins, 1
	if r.settings.WinByTwo {
		margin = 2
	}
	for i, s := range r.seats {
		switch {
		case r.side(i) != r.side(best):
			if wins-s.wins < margin {
				return nil
			}
		case s.member != nil || s.reserved != "":
			seats = append(seats, i)
		}
	}
	if wins < r.settings.FirstTo {
		return nil
	}
	return seats
}

func (r *Room) remaining() (seats []int) {
	for i := range r.seats {
		if r.plays(&r.seats[i]) {
			seats = append(seats, i)
		}
	}
	return seats
}

// walkOver ends a match that has lost all sides but one. That side wins, unless
// nothing had been played and nothing is at stake.
func (r *Room) walkOver(out *Output) {
	if len(r.match.rounds) == 0 && !r.rated {
		r.endMatch(out, nil)
		return
	}
	r.endMatch(out, r.remaining())
}

func (r *Room) endMatch(out *Output, winners []int) {
	m := &r.match
	m.running, m.over, m.pause, m.startsAt, m.winners = false, true, notPaused, 0, nil
	for _, i := range winners {
		m.winners = append(m.winners, r.entrant(i))
	}
	if r.rated && len(winners) == 1 {
		out.Verdict = &Verdict{Match: m.id, Winner: winners[0]}
	}
	for i := range r.seats {
		r.seats[i].ready, r.seats[i].entered = false, false
	}
	if r.settings.WinnerStays && len(winners) > 0 && m.last != nil && !r.hasReservations() {
		r.rotate(out, winners)
	}
	r.fillSeats()
	r.announce(out)
}

// rotate sends the losers to the back of the queue, the worst first, as far as
// others are waiting for their seats.
func (r *Room) rotate(out *Output, winners []int) {
	wanted := 0
	for _, m := range r.queue {
		if m.present() {
			wanted++
		}
	}
	for _, s := range r.seats {
		if s.member == nil {
			wanted--
		}
	}
	for _, loser := range slices.Backward(r.match.last.Standings) {
		m := r.members[loser.ID]
		if wanted > 0 && m != nil && m.seat != noSeat && !slices.Contains(winners, m.seat) {
			wanted--
			r.vacate(m)
			r.enqueue(m)
			r.dismissBot(out, m)
		}
	}
}
