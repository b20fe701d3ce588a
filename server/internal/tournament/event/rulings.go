package event

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// The commands in this file are the organiser's, and run the bracket.

const maxWins = 999

// Start closes sign-up, and draws the bracket from those who have checked in.
func (e *Event) Start() error {
	if err := e.need(proto.TournamentSignUp); err != nil {
		return err
	}
	var in, out []Entrant
	for _, en := range e.Entrants {
		if en.Status == proto.EntrantCheckedIn {
			in = append(in, en)
		} else {
			out = append(out, en)
		}
	}
	if len(in) < 2 {
		return proto.Refuse(proto.CodeNotNow, "too_few_entrants",
			"A tournament needs at least two entrants who have checked in, and this one has {count}.", "count", len(in))
	}
	e.Entrants, e.Drawn = slices.Concat(in, out), len(in)
	e.Bracket = bracket.Draw(bracket.Plan{Format: e.Terms.Format, Entrants: e.Drawn, ThirdPlace: e.Terms.ThirdPlace, Rounds: e.Terms.Rounds})
	return nil
}

// End stops the event as it stands.
func (e *Event) End() error {
	err := e.need(proto.TournamentRunning)
	e.CutShort = true
	return err
}

// Hold keeps the matches of a stage from starting, or lets them.
func (e *Event) Hold(stageID string, held bool) error {
	if err := e.need(proto.TournamentRunning); err != nil {
		return err
	}
	stage := slices.IndexFunc(e.Bracket.Stages, func(s bracket.Stage) bool { return stageIDOf(s) == stageID })
	if stage < 0 {
		return proto.Refuse(proto.CodeNotFound, "no_stage", `This tournament has no stage "{id}".`, "id", stageID)
	}
	e.Held = slices.DeleteFunc(e.Held, func(s int) bool { return s == stage })
	if held {
		e.Held = append(e.Held, stage)
	}
	return nil
}

func (e *Event) held(match int) bool { return slices.Contains(e.Held, e.Bracket.Matches[match].Stage) }

// Feature sets what the caster view shows.
func (e *Event) Feature(s proto.Stream) error {
	e.Stream = s
	if _, err := e.match(s.Match); s.Match != "" && err != nil {
		return proto.Refuse(proto.CodeBadMessage, "bad_match_id", `match must be the id of one of this tournament's, not "{value}"`,
			"value", s.Match)
	}
	return nil
}

// Rule awards or corrects a match, or has it played afresh. Its room closes either way.
func (e *Event) Rule(matchID string, r *proto.Ruling) error {
	i, err := e.match(matchID)
	if err := cmp.Or(e.needCorrectable(), err); err != nil {
		return err
	}
	m := &e.Bracket.Matches[i]
	_, open := e.Sittings[i]
	delete(e.Sittings, i)
	switch {
	case r.Replay && (r.Winner != "" || r.Score != nil):
		return proto.Refuse(proto.CodeBadMessage, "replay_with_result", "replay cannot go with a winner or a score")
	case r.Replay && e.CutShort:
		return errOver
	case r.Replay && m.Result == nil && open:
		return nil
	case r.Replay:
		return e.Bracket.Reopen(i)
	}
	result, err := e.award(m, r)
	if err != nil {
		return err
	}
	return e.Bracket.Decide(i, result)
}

func (e *Event) award(m *bracket.Match, r *proto.Ruling) (bracket.Result, error) {
	result := bracket.Result{How: proto.DecisionAwarded}
	result.Winner = slices.IndexFunc(m.Sides[:], func(s bracket.Side) bool { return s.Entrant >= 0 && e.Entrants[s.Entrant].ID == r.Winner })
	if result.Winner < 0 {
		return result, proto.Refuse(proto.CodeBadMessage, "bad_winner", `winner must be the id of one of this match's entrants, not "{value}"`,
			"value", r.Winner)
	}
	if m.Result != nil {
		result.Stored = m.Result.Stored // what was played can still be seen
	}
	if r.Score == nil {
		return result, nil
	}
	if len(r.Score) != 2 || slices.Min(r.Score) < 0 || slices.Max(r.Score) > maxWins || r.Score[result.Winner] < slices.Max(r.Score) {
		return result, proto.Refuse(proto.CodeBadMessage, "bad_score",
			"score must be the wins of both sides in order, from 0 to {max}, and the winner cannot have fewer", "max", maxWins)
	}
	result.Score = [2]int(r.Score)
	return result, nil
}
