package room

import (
	"cmp"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room/internal/round"
)

const roundBreak = 3 * second // between a result and the next countdown

func (r *Room) roundTerms() round.Terms {
	return round.Terms{Settings: r.settings, RulesVersion: r.settings.Version(), Alone: r.policy.alone}
}

func (r *Room) startRound(out *Output) {
	m, t := &r.match, &r.table
	var entries []round.Entry
	for _, i := range t.playing() {
		t.seats[i].entered = true
		entries = append(entries, round.Entry{Entrant: t.entrant(i), Handicap: t.seats[i].handicap})
	}
	r.round = round.Begin(r.spare.id, r.spare.origin, r.roundTerms(), entries)
	r.round.CountDown(r.clock)
	r.spare = nil

	if !m.begun() {
		m.id = r.round.ID()
	}
	m.number++
	m.startsAt, m.last = 0, nil
	m.roster.update(t)
	if r.policy.pausesOnDrop && r.awaitsPlayers() {
		r.pause(waitForPlayers)
	}
	r.announce(out)
	r.publishStart(out)
}

func (r *Room) input(m *member, in *proto.Input) error {
	g := r.round.Game(m.seat)
	if !g.Alive() || r.phase() != proto.Playing || in.Round != uuid.Nil && in.Round != r.round.ID() {
		return nil
	}
	return g.Queue(in, m.predicts)
}

func (r *Room) pickTarget(m *member, seat *int) error {
	g := r.round.Game(m.seat)
	switch {
	case r.settings.Targeting != "manual":
		return proto.Refuse(proto.CodeNotNow, "targeting_not_manual", "This room's targeting is {targeting}, not manual.",
			"targeting", r.settings.Targeting)
	case !g.Alive():
		return proto.Refuse(proto.CodeNotNow, "not_playing", "You are not playing.")
	}
	if err := g.Pick(seat); err != nil {
		return err
	}
	r.saving.picked = true
	return nil
}

func (r *Room) advanceRound(out *Output) {
	playing := r.phase() == proto.Playing
	if playing {
		out.Garbage += r.round.Advance(r.clock, r.table.predicts, out.ask)
		if r.policy.heedsSilence {
			r.considerSilence()
		}
	}
	switch {
	case !r.round.Settled(playing):
	case r.round.Played():
		r.finishRound(out)
	default:
		// Somebody left during the countdown. If a rival has come back meanwhile,
		// the next tick starts the round afresh.
		r.round = nil
		r.match.number--
		r.changedNow()
		if !r.enoughPlayers() {
			r.walkOver(out)
		}
	}
}

func (r *Room) finishRound(out *Output) {
	res := r.judge(false)
	winners, ending := r.score(res)
	res.MatchWinners, res.MatchOver = winners, ending != ""
	r.closeRound(out, res)
	if res.MatchOver {
		r.endMatch(out, winners, ending)
	} else {
		r.reportReopened(out)
	}
}

// judge returns the round's result. Like its match, it counts for whoever has each
// reserved seat by now, and not for an earlier holder of the key.
func (r *Room) judge(void bool) *proto.Result {
	res := r.round.Result(void)
	for i := range res.Standings {
		st := &res.Standings[i]
		s := &r.table.seats[st.Seat]
		st.ID = cmp.Or(s.contestant, s.holder, st.ID)
	}
	return res
}

// voidRound ends the running round, if there is one, without a score.
func (r *Room) voidRound(out *Output) {
	if r.round != nil {
		r.closeRound(out, r.judge(true))
		r.match.number--
	}
}

// closeRound sends the last frame and the result, and starts the break.
func (r *Room) closeRound(out *Output, res *proto.Result) {
	for i := range res.Standings {
		if st := &res.Standings[i]; r.table.seats[st.Seat].named() {
			st.Wins = r.table.seats[st.Seat].wins
		}
	}
	r.cast.Boards(out.sink(), r.clock, r.round.Tick(), true)
	r.publishResult(out, r.round.Replay(res), r.round.Interrupted())
	r.round, r.match.startsAt = nil, r.clock+roundBreak
	r.changedNow()
}

// publishResult tells of a round that has ended, and puts out its record.
func (r *Room) publishResult(out *Output, played replay.Replay, paused bool) {
	res := new(played.Result)
	r.match.last, r.match.lastAt = res, r.clock
	out.Records = append(out.Records, Record{
		Replay: played, Public: r.resultsArePublic(), Rated: r.rated(), Paused: paused,
		NamesGiven: r.policy.namesSeats, Restarted: res.Void && r.policy.voidRestarts,
	})
	r.cast.Publish(out.sink(), r.clock, res)
}
