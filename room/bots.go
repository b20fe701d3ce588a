package room

import (
	"cmp"
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// botNames is indexed by level, from 1.
var botNames = [...]string{1: "Pebble", "Brick", "Mason", "Turret", "Citadel"}

func (r *Room) addBots(msg *proto.AddBot) error {
	handicap := cmp.Or(msg.Handicap, noHandicap)
	switch {
	case msg.Level < 1 || msg.Level >= len(botNames):
		return proto.Refuse(proto.CodeBadMessage, "bad_bot_level", "level must be from 1 to {max}.", "max", len(botNames)-1)
	case msg.Count < 0:
		return proto.Refuse(proto.CodeBadMessage, "bad_bot_count", "count cannot be negative.")
	case handicap < proto.MinHandicap || handicap > proto.MaxHandicap:
		return errHandicap
	case r.match.running:
		return proto.Refuse(proto.CodeNotNow, "bots_between_matches", "Bots can only join between matches.")
	case r.policy.alone:
		return proto.Refuse(proto.CodeNotNow, "solo_has_no_bots", "A solo game has no seat for a bot.")
	case r.table.freeSeat() == noSeat:
		return proto.Refuse(proto.CodeNotNow, "no_free_seat", "There is no free seat.")
	}
	for n := cmp.Or(msg.Count, 1); n > 0 && r.table.freeSeat() != noSeat; n-- {
		r.people.bots++
		name := botNames[msg.Level]
		if len(r.table.seats) > 2 {
			name = fmt.Sprint(name, " ", r.people.bots)
		}
		m := &member{
			id:   uuid.NewSHA1(uuid.Nil, fmt.Append(nil, "bot ", r.people.bots)).String(),
			name: r.people.names.distinct(name), bot: msg.Level, seat: noSeat,
		}
		r.people.add(m)
		r.place(m, r.table.freeSeat())
		r.table.seats[m.seat].handicap = handicap
	}
	return nil
}

// dismissBot removes m if it is a bot without a seat, as bots do not watch.
func (r *Room) dismissBot(out *Output, m *member) {
	if m.bot != 0 && !m.seated() {
		r.remove(out, m, 0, nil)
	}
}

// Plan answers a turn with inputs that are stamped for the ticks to come. Their
// Seq is not read. If the plan is empty, or comes too late to be of use, the
// next tick asks again.
func (r *Room) Plan(turn *Turn, plan []proto.Input) {
	if r.round != nil && r.round.ID() == turn.Round {
		r.round.Game(turn.Seat).Plan(&turn.Game, plan)
	}
}

func (r *Room) finish(m *member) error {
	if !m.seated() && m.id != r.people.host {
		return proto.Refuse(proto.CodeForbidden, "finish_not_player", "Only a player or the host can finish a round.")
	}
	if r.phase() != proto.Playing || !r.round.StopBots() {
		return proto.Refuse(proto.CodeNotNow, "not_only_bots", "Only a running round with nobody but bots left in it can be finished early.")
	}
	return nil
}
