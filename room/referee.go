package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// The commands in this file are the host's, and correct a match.

const maxWins = 999

func (r *Room) void(out *Output) error {
	switch last := r.match.last; {
	case r.round != nil:
		r.voidRound(out)
		if r.policy.voidRestarts {
			r.match.pause, r.match.startsAt = notPaused, r.clock
		}
	case r.policy.voidRestarts && r.match.running:
		return nil // it is about to start
	case r.policy.voidRestarts:
		return r.startNow(out)
	case last == nil || last.Void:
		return proto.Refuse(proto.CodeNotNow, "nothing_to_void", "There is no round to void.")
	default:
		r.takeBack(out, *last)
	}
	r.changedNow()
	return nil
}

// takeBack voids a round that has been counted, which reopens its match.
func (r *Room) takeBack(out *Output, res proto.Result) {
	m, t := &r.match, &r.table
	res.Standings = slices.Clone(res.Standings)
	for i := range res.Standings {
		st := &res.Standings[i]
		if !slices.Contains(res.Winners, st.Seat) {
			continue
		}
		st.Wins = max(st.Wins-1, 0)
		at := st.Seat
		if !r.policy.fixedSeats {
			at = t.seatOf(st.ID) // the score has moved with its player
		}
		if at != noSeat {
			t.seats[at].wins = max(t.seats[at].wins-1, 0)
		}
	}
	m.roster.credit(&res, -1)
	m.rounds = slices.DeleteFunc(m.rounds, func(id uuid.UUID) bool { return id == res.Round })
	m.number--

	res.Void, res.Winners = true, []int{}
	res.MatchOver, res.MatchWinners = false, nil
	r.publishResult(out, replay.Replay{Settings: r.settings, Result: res}, false)
	r.reopen(out)
}

// setScore can decide a match, or reopen one that was over.
func (r *Room) setScore(out *Output, msg *proto.SetScore) error {
	t := &r.table
	switch {
	case !t.has(msg.Seat) || !t.seats[msg.Seat].named():
		return proto.Refuse(proto.CodeNotFound, "empty_seat", "Nobody sits in seat {seat}.", "seat", msg.Seat)
	case msg.Wins < 0 || msg.Wins > maxWins:
		return proto.Refuse(proto.CodeBadMessage, "bad_wins", "wins must be from 0 to {max}.", "max", maxWins)
	case r.policy.alone:
		return proto.Refuse(proto.CodeNotNow, "solo_has_no_score", "A solo game has no match score.")
	case t.seats[msg.Seat].wins == msg.Wins && len(r.match.winners) > 0 && t.champions(&r.settings) != nil:
		return nil // it corrects nothing, and a match that was won must not read as awarded
	}
	side := t.sideOf(msg.Seat)
	for _, i := range side {
		r.welcomeToMatch(out, i)
	}
	for _, i := range side {
		t.seats[i].wins = msg.Wins
	}
	if winners := t.champions(&r.settings); len(winners) > 0 {
		r.voidRound(out)
		r.endMatch(out, winners, proto.EndingAwarded)
		return nil
	}
	r.reopen(out)
	r.changed()
	return nil
}

// reopen follows a correction that leaves the match undecided.
func (r *Room) reopen(out *Output) {
	m := &r.match
	m.over, m.winners = false, nil
	if m.begun() {
		m.roster.update(&r.table)
	}
	r.reportReopened(out)
}
