package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine/coach"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/analysis"
)

func analysisPath(round uuid.UUID, seat int) string {
	return fmt.Sprint(harness.RoundPath(round), "/analysis?seat=", seat)
}

func analysed(s harness.Site, round uuid.UUID, seat int) analysis.Analysis {
	s.T.Helper()
	var a harness.Answer
	harness.Eventually(s.T, "the coach is done", func() bool {
		a = s.Get(analysisPath(round, seat))
		return a.Status != http.StatusAccepted
	})
	return harness.Decode[analysis.Analysis](s.T, a, http.StatusOK)
}

func TestTheCoachGradesEachPieceOfAStoredRound(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := s.Duel(s.Create(harness.StillRoom))
		ann.PlayUntil(harness.Placed(12))
		round := ann.View().Start.Round
		harness.WantError(t, s.As(ann.Token).Get(analysisPath(round, 0)), http.StatusNotFound, proto.CodeNotFound, "no such replay")
		bob.TopOut()

		for _, standing := range bob.Result().Standings {
			pieces, faults := analysed(s.Site, round, standing.Seat).Pieces, 0
			wantEqual(t, "the number of grades", len(pieces), standing.Pieces)
			for _, p := range pieces {
				if p.Grade == coach.Mistake || p.Grade == coach.Blunder {
					faults++
				}
			}
			for _, l := range bob.View().Locks {
				if l.Seat == standing.Seat {
					wantEqual(t, "a piece that was played", pieces[l.Number].Played, l.Piece)
				}
			}
			if careless := standing.Name == "Bob"; careless != (2*faults > len(pieces)) {
				t.Errorf("%s has %d faults in %d pieces", standing.Name, faults, len(pieces))
			}
		}
		s.WantMetric("rowfall_analyses_waiting", 0)
		harness.WantError(t, s.Get(analysisPath(round, 2)), http.StatusNotFound, proto.CodeNotFound, "seat 2")
		for _, query := range []string{"", "?seat=-1", "?seat=Ann"} {
			harness.WantError(t, s.Get(harness.RoundPath(round)+"/analysis"+query), http.StatusBadRequest, proto.CodeBadMessage, "seat")
		}
	})
}

func TestTheCoachWaitsForTheSpectatorDelay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		_, bob := s.Duel(s.Create(`{"settings":{"countdown":1,"spectator_delay":60}}`))
		bob.TopOut()
		round := bob.Result().Round
		for range 2 {
			time.Sleep(29 * time.Second)
			wantStatus(t, s.Get(analysisPath(round, 1)), http.StatusNotFound)
			progress := harness.Decode[analysis.Progress](t, s.As(bob.Token).Get(analysisPath(round, 1)), http.StatusAccepted)
			wantEqual(t, "the progress", progress, analysis.Progress{Of: bob.View().Own.Pieces})
		}
		time.Sleep(3 * time.Second)
		wantEqual(t, "the number of grades", len(analysed(s.Site, round, 1).Pieces), bob.View().Own.Pieces)
		wantEqual(t, "the grades of one who locked nothing", analysed(s.Site, round, 0).Pieces, []analysis.GradedPiece{})
	})
}

func TestAFinishedDigIsRankedVerifiedAndGraded(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		p := s.Join(s.Create(`{"settings":{"mode":"dig","goal_garbage":10}}`).URL, "Ann")
		harness.Ready(p)
		p.PlayUntil(harness.Humanly(harness.Finished))
		round := p.Result().Round
		verified, _ := s.Replay(round)
		run := verified.Result.Standings[0]
		wantEqual(t, "the rows dug", run.GarbageCleared, new(10))
		if got := s.Leaderboard("dig10"); len(got) != 1 || got[0].Round != round || got[0].Value != run.Ticks {
			t.Errorf("the board is %+v", got)
		}

		pieces := analysed(s.Site, round, run.Seat).Pieces
		wantEqual(t, "the number of grades", len(pieces), run.Pieces)
		for _, l := range p.View().Locks {
			wantEqual(t, "a piece that was played", pieces[l.Number].Played, l.Piece)
		}
		wantEqual(t, "the note on the piece that finished", pieces[len(pieces)-1].Note, coach.Note{Grade: coach.Best})
	})
}
