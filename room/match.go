package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

const (
	maxMatchRounds = 1000        // the most round ids that a match remembers
	reloadGrace    = 10 * second // how long a start waits for a player who has just dropped
)

var errPlayed = proto.Refuse(proto.CodeNotNow, "match_played", "This room's match has been played.")

// A match is a series of rounds. It is kept in the lobby until the next one
// starts: as the last score if it is over, and to be continued if it is not.
type match struct {
	id       uuid.UUID // its first round's, if it has one
	ordinal  int       // how many matches the room had before it
	revision int       // of its latest outcome, or 0

	running  bool
	over     bool
	pause    pause
	resumeBy int // the clock at which a wait for players ends anyway, or 0
	startsAt int // the clock at which the next round starts, or 0
	number   int // of the latest round
	rounds   []uuid.UUID
	winners  []proto.Entrant
	roster   roster

	last   *proto.Result // of the latest round, until the next one starts
	lastAt int
}

// begun reports whether the match has had a round or an outcome.
func (m *match) begun() bool { return m.id != uuid.Nil }

func (r *Room) phase() proto.Phase {
	switch {
	case !r.match.running:
		return proto.Lobby
	case r.match.pause != notPaused:
		return proto.Paused
	case r.round == nil || r.round.CountingDown(r.clock):
		return proto.Countdown
	default:
		return proto.Playing
	}
}

func (r *Room) advanceMatch(out *Output) {
	if !r.match.running {
		r.fillSeats()
		r.considerStart(out)
	}
	r.considerResume()
	if r.policy.noShow > 0 {
		r.considerNoShow(out)
	}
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

func (r *Room) enoughPlayers() bool {
	sides := r.table.sides()
	return sides > 1 || sides == 1 && r.policy.alone
}

// held reports whether a match must wait for the host, ready or not.
func (r *Room) held() bool { return r.hostHolds || r.direction.Held }

func (r *Room) considerStart(out *Output) {
	people, waiting, missing := 0, false, false
	for i := range r.table.seats {
		s := &r.table.seats[i]
		missing = missing || s.reserved != "" && !s.plays()
		if s.plays() && s.member.bot == 0 {
			people++
			waiting = waiting || !s.ready && r.policy.asksReady
		}
		waiting = waiting || s.member != nil && !s.member.present() && r.clock-s.member.awayAt < reloadGrace
	}
	m := &r.match
	switch could := people > 0 && !missing && !r.held() && r.policy.allowsRematch(m) && r.enoughPlayers(); {
	case could && (!waiting || m.startsAt != 0 && r.clock >= m.startsAt):
		r.startMatch(out)
	case could && m.startsAt == 0 && r.settings.AutoStart > 0:
		m.startsAt = r.clock + r.settings.AutoStart*second
		r.changed()
	case !could && m.startsAt != 0:
		m.startsAt = 0
		r.changed()
	}
}

func (r *Room) startNow(out *Output) error {
	switch {
	case r.match.running:
		return proto.Refuse(proto.CodeNotNow, "match_started", "The match has already started.")
	case !r.policy.allowsRematch(&r.match):
		return errPlayed
	case !r.enoughPlayers():
		return proto.Refuse(proto.CodeNotNow, "too_few_players", "A match needs at least two connected players, on different teams.")
	}
	r.startMatch(out)
	return nil
}

func (r *Room) startMatch(out *Output) {
	if r.match.over {
		r.match = match{ordinal: r.match.ordinal + 1}
		for i := range r.table.seats {
			r.table.seats[i].wins = 0
		}
	}
	for i := range r.table.seats {
		r.welcomeToMatch(out, i)
	}
	r.match.running, r.match.startsAt = true, r.clock
	r.saving.edited = true
}

// welcomeToMatch is called before a seat is given a part in the match. A match's
// record is kept to those who played it, so for anybody else a new match begins,
// from the score on the table.
func (r *Room) welcomeToMatch(out *Output, seat int) {
	if m := &r.match; m.begun() && !m.running && m.roster.lacks(&r.table, seat) {
		if !m.over {
			r.Close(out)
			r.announce(out)
		}
		*m = match{ordinal: m.ordinal + 1}
	}
}

// score counts a round that was not void. If the match is over with it, score
// returns its winners' seats and how it ended.
func (r *Room) score(res *proto.Result) (winners []int, ending proto.Ending) {
	m, t := &r.match, &r.table
	if len(m.rounds) < maxMatchRounds {
		m.rounds = append(m.rounds, res.Round)
	}
	for _, i := range res.Winners {
		if t.seats[i].named() { // a team's winner may have gone out, and left
			t.seats[i].wins++
		}
	}
	m.roster.credit(res, +1)
	m.roster.update(t)

	champions := t.champions(&r.settings)
	switch {
	case r.policy.alone:
		return res.Winners, proto.EndingWon
	case !r.enoughPlayers():
		remaining := t.playing()
		if slices.Equal(remaining, champions) && !endedByForfeit(res) {
			return remaining, proto.EndingWon // the loser left only after losing
		}
		return remaining, proto.EndingForfeit
	case len(champions) > 0:
		return champions, proto.EndingWon
	case r.settings.FirstTo == 1 && !r.settings.WinByTwo && len(m.rounds) > r.policy.extraRounds:
		return nil, proto.EndingDrawn // a single round is a result even so. Longer matches play on
	default:
		return nil, ""
	}
}

// walkOver ends a match that has lost all sides but one. That side wins, unless
// nothing had been played and nothing is at stake.
func (r *Room) walkOver(out *Output) {
	var winners []int
	if len(r.match.rounds) > 0 || r.policy.earlyWalkOver {
		winners = r.table.playing()
	}
	r.endMatch(out, winners, proto.EndingForfeit)
}

func (r *Room) endMatch(out *Output, winners []int, ending proto.Ending) {
	m, t := &r.match, &r.table
	m.running, m.over = false, true
	m.pause, m.startsAt = notPaused, 0
	m.winners = nil
	for _, i := range winners {
		m.winners = append(m.winners, t.entrant(i))
	}
	if len(winners) == 0 && ending != proto.EndingDrawn {
		ending = proto.EndingEnded
	}
	r.report(out, ending)
	if r.rated() && len(winners) == 1 {
		out.Verdict = &Verdict{Match: m.id, Winner: winners[0]}
	}
	for i := range t.seats {
		t.seats[i].ready, t.seats[i].entered = false, false
	}
	if r.policy.rotates && len(winners) > 0 && m.last != nil {
		r.rotate(out, winners)
	}
	r.fillSeats()
	r.announce(out)
}
