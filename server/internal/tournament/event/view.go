package event

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// View returns all that anybody may know. It shares nothing that the event changes.
func (e *Event) View() *proto.Tournament {
	t := &proto.Tournament{
		ID: e.ID, Revision: e.Revision, TournamentTerms: e.Terms, Settings: e.Settings,
		State: e.State(), CheckInOpen: e.CheckIn, CutShort: e.CutShort, Stream: e.Stream,
		Entrants: make([]proto.TournamentEntrant, len(e.Entrants)),
		Stages:   []proto.TournamentStage{}, Matches: []proto.TournamentMatch{}, Standings: []proto.Placing{},
	}
	for i := range e.Entrants {
		t.Entrants[i] = e.entrantView(i)
	}
	b := e.Bracket
	if b == nil {
		return t
	}
	for i, s := range b.Stages {
		t.Stages = append(t.Stages, proto.TournamentStage{
			ID: stageIDOf(s), Part: s.Part, Round: s.Round, Name: s.Name, FirstTo: e.firstTo(s), Held: slices.Contains(e.Held, i),
		})
	}
	t.Matches = slices.Grow(t.Matches, len(b.Matches))
	for i, m := range b.Matches {
		t.Matches = append(t.Matches, e.matchView(i, t.Stages[m.Stage].ID))
	}
	for _, p := range b.Standings() {
		t.Standings = append(t.Standings, proto.Placing{
			Entrant: e.Entrants[p.Entrant].ID, Place: p.Place, Out: p.Out, Wins: p.Wins, Losses: p.Losses,
			RoundsWon: p.RoundsWon, RoundsLost: p.RoundsLost, Buchholz: p.Buchholz,
		})
	}
	return t
}

func (e *Event) entrantView(i int) proto.TournamentEntrant {
	en := &e.Entrants[i]
	v := proto.TournamentEntrant{ID: en.ID, Name: en.Name, Status: en.Status, Unclaimed: en.unclaimed()}
	if e.Bracket == nil || i < e.Drawn {
		v.Seed = i + 1
	}
	return v
}

func (e *Event) matchView(i int, stage string) proto.TournamentMatch {
	m := &e.Bracket.Matches[i]
	v := proto.TournamentMatch{
		ID: matchIDOf(i), Number: m.Number, Stage: stage, State: proto.PairingWaiting, Entrants: make([]string, 0, 2),
		Sides: []proto.Side{e.sideView(m.Sides[0]), e.sideView(m.Sides[1])},
	}
	for _, side := range v.Sides {
		if side.Entrant != "" {
			v.Entrants = append(v.Entrants, side.Entrant)
		}
	}
	if r := m.Result; r != nil {
		v.State, v.Decision, v.Stored = proto.PairingOver, r.How, r.Stored
		v.Sides[0].Wins, v.Sides[1].Wins = r.Score[0], r.Score[1]
		if r.Winner != bracket.Nobody {
			v.Winner = v.Sides[r.Winner].Entrant
		}
	} else if s := e.Sittings[i]; s.ready() {
		v.State, v.WatchKey = proto.PairingReady, e.watchKey(s)
		v.Playing, v.Unattended = s.Progress.Playing, s.Progress.Unattended
		for seat := range v.Sides {
			v.Sides[seat].Wins, v.Sides[seat].Here = s.Progress.Wins[seat], s.Progress.Here[seat]
		}
	}
	return v
}

func (e *Event) sideView(s bracket.Side) proto.Side {
	v := proto.Side{Empty: s.Entrant == bracket.Nobody}
	if s.Entrant >= 0 {
		v.Entrant = e.Entrants[s.Entrant].ID
	}
	switch {
	case s.From == nil:
	case s.From.Loser:
		v.LoserOf = matchIDOf(s.From.Match)
	default:
		v.WinnerOf = matchIDOf(s.From.Match)
	}
	return v
}
