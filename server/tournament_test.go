package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

const get, post, remove = http.MethodGet, http.MethodPost, http.MethodDelete

func startCup(s harness.Site, format proto.TournamentFormat, entrants int, terms, settings string) harness.Cup {
	s.T.Helper()
	cup := s.Found(harness.CupOf(format, entrants, terms, settings))
	cup.Do("/start", "")
	return cup
}

// places lists the standings, as in "1:e2 2:e1".
func places(t proto.Tournament) string {
	var all []string
	for _, p := range t.Standings {
		all = append(all, fmt.Sprintf("%d:%s", p.Place, p.Entrant))
	}
	return strings.Join(all, " ")
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantDecided(t *testing.T, m proto.TournamentMatch, winner string, how proto.Decision) {
	t.Helper()
	if m.State != proto.PairingOver || m.Winner != winner || m.Decision != how {
		t.Fatalf("the match is %+v, want it won by %s: %s", m, winner, how)
	}
}

func wantStatus(t *testing.T, a harness.Answer, status int) {
	t.Helper()
	if a.Status != status {
		t.Fatalf("%s: status %d, want %d: %s", a.URL, a.Status, status, a.Body)
	}
}

func undone(cup harness.Cup, rest, body string) []string {
	cup.Site.T.Helper()
	return harness.Decode[proto.Undone](cup.Site.T, cup.Ask(post, rest, body), http.StatusOK).Undoes
}

func TestEachFormatIsPlayedToItsStandings(t *testing.T) {
	t.Parallel()
	for format, want := range map[proto.TournamentFormat]string{
		proto.SingleElimination: "1:e3 2:e1 3:e2", proto.DoubleElimination: "1:e3 2:e2 3:e1",
		proto.RoundRobin: "1:e3 2:e2 3:e1", proto.Swiss: "1:e3 2:e1 2:e2",
	} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
				cup := startCup(s.Site, format, 3, "", "")
				for view := cup.View(); view.State != proto.TournamentOver; view = cup.View() {
					time.Sleep(time.Second)
					for _, m := range cup.View().Matches {
						if m.State != proto.PairingReady {
							continue
						}
						over := cup.Play(m.ID, slices.Index(m.Entrants, slices.Min(m.Entrants))) // the better seed loses
						wantDecided(t, over, slices.Max(m.Entrants), proto.DecisionPlayed)
						stored := harness.Fetch[proto.StoredMatch](s.Site, "/api/v1/matches/"+over.Stored.String())
						if stored.Fixture.Tournament != cup.ID || stored.Fixture.Match != m.ID {
							t.Errorf("the stored match of %s is for %+v", m.ID, stored.Fixture)
						}
					}
				}
				wantEqual(t, "the places", places(cup.View()), want)

				time.Sleep(3 * time.Minute)
				s.WantMetric("rowfall_tournament_errors_total", 0)
				wantEqual(t, "the places after a restart", places(cup.At(s.Restart().Site).View()), want)
			})
		})
	}
}

func TestALongerFinalIsShownAsItGoes(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 2, `,"final_first_to":2`, "")
		m := cup.Await("m1", proto.PairingReady)
		watcher, first, second := s.Join(s.URL+"/w/"+m.WatchKey, ""), cup.Sit("e1"), cup.Sit("e2")
		wantEqual(t, "the room's title", watcher.View().Room.Title, "Friday Cup · Final")
		harness.Ready(first)
		cup.Until("m1", "has one entrant", func(m proto.TournamentMatch) bool { return m.Sides[0].Here && !m.Sides[1].Here && !m.Playing })
		harness.Ready(second)
		first.TopOut()
		cup.Until("m1", "stands 0-1", func(m proto.TournamentMatch) bool { return m.Playing && m.Sides[1].Wins == 1 })
		first.UntilPhase(proto.Playing)
		first.TopOut()
		wantDecided(t, cup.Await("m1", proto.PairingOver), "e2", proto.DecisionPlayed)
		if own := cup.Own("e2"); own.Match != nil {
			t.Errorf("the winner still has the match %+v", own.Match)
		}
		time.Sleep(2 * time.Minute)
		watcher.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "over")
	})
}

func TestTheClockDecidesANoShowAndTellsOfTwo(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 4, `,"no_show_seconds":30`, "")
		cup.Await("m1", proto.PairingReady)
		harness.Ready(cup.Sit("e4"))
		time.Sleep(28 * time.Second)
		if view := cup.View(); view.Matches[0].State != proto.PairingReady || view.Matches[1].Unattended {
			t.Fatalf("before the time is up, the matches are %+v", view.Matches)
		}
		time.Sleep(5 * time.Second)
		view := cup.View()
		wantDecided(t, view.Matches[0], "e4", proto.DecisionForfeit)
		if m := view.Matches[1]; !m.Unattended || m.State != proto.PairingReady {
			t.Errorf("the match that nobody came to is %+v", m)
		}
	})
}

func TestTheBracketKeepsTheSpectatorDelay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 2, `,"final_first_to":2`, `,"spectator_delay":60`)
		cup.Await("m1", proto.PairingReady)
		first, second := cup.Sit("e1"), cup.Sit("e2")
		harness.Ready(first, second)
		for round := range 2 {
			second.UntilPhase(proto.Playing)
			second.TopOut()
			second.Until("the round is over", func(v harness.View) bool { return v.Rounds > round })
			time.Sleep(58 * time.Second)
			if m := cup.View().Matches[0]; m.Sides[0].Wins != round || m.State != proto.PairingReady {
				t.Fatalf("within the delay after round %d, the bracket shows %+v", round+1, m)
			}
			time.Sleep(5 * time.Second)
			wantEqual(t, "the wins after the delay", cup.View().Matches[0].Sides[0].Wins, round+1)
		}
		wantDecided(t, cup.View().Matches[0], "e1", proto.DecisionPlayed)
	})
}

func TestACorrectionTellsWhatItUndoesAndNeedsConsent(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 4, "", "")
		played := cup.Play("m1", 1)
		wantEqual(t, "what an award undoes", undone(cup, "/matches/m2", `{"winner":"e2"}`), []string{})
		cup.Await("m3", proto.PairingReady)
		finalist := cup.Sit("e1")
		time.Sleep(2 * time.Second)

		before := cup.View()
		wantEqual(t, "the preview", undone(cup, "/matches/m1", `{"winner":"e4","preview":true}`), []string{"m3"})
		harness.WantError(t, cup.Ask(post, "/matches/m1", `{"winner":"e4"}`), http.StatusBadRequest, proto.CodeNotNow, "m3")
		wantEqual(t, "the tournament without consent", cup.View(), before)

		undone(cup, "/matches/m1", `{"winner":"e4","score":[0,1],"undoes":["m3"]}`)
		finalist.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "called off")
		corrected := cup.View().Matches[0]
		wantDecided(t, corrected, "e4", proto.DecisionAwarded)
		wantEqual(t, "the match that can still be seen", corrected.Stored, played.Stored)
		wantDecided(t, cup.Play("m3", 1), "e4", proto.DecisionPlayed)

		undone(cup, "/matches/m3", `{"replay":true}`)
		wantEqual(t, "the state with the final to play again", cup.View().State, proto.TournamentRunning)
		wantDecided(t, cup.Play("m3", 0), "e2", proto.DecisionPlayed)
	})
}

func TestTheOrganiserRefereesAnyMatch(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 4, "", "")
		cup.Await("m2", proto.PairingReady)
		harness.WantError(t, cup.Ask(get, "/matches/m3/room", ""), http.StatusBadRequest, proto.CodeNotNow, "no room")
		way := harness.Decode[proto.RefereeKey](t, cup.Ask(get, "/matches/m2/room", ""), http.StatusOK)
		harness.WantError(t, s.As(way.HostKey).Request(post, cup.Path("/end"), ""), http.StatusUnauthorized, proto.CodeWrongKey, "organiser")

		referee := s.JoinAs(s.Link(way.Code), proto.Join{Name: "Ref", HostKey: way.HostKey})
		players := []*harness.Player{cup.Sit("e2"), cup.Sit("e3")}
		harness.Ready(players...)
		referee.UntilPhase(proto.Playing)
		referee.Must(&proto.SetScore{Seat: 1, Wins: 1})
		wantDecided(t, cup.Await("m2", proto.PairingOver), "e3", proto.DecisionAwarded)
		time.Sleep(2 * time.Second)
		harness.WantRefusal(t, referee.Try(&proto.SetScore{Seat: 1, Wins: 0}), proto.CodeNotNow, "tournament's page")
	})
}

func TestAHeldRoundWaits(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 3, `,"no_show_seconds":10`, "")
		cup.Await("m2", proto.PairingReady)
		cup.Do("/holds/main-1", `{"held":true}`)
		cup.Do("/holds/main-2", `{"held":true}`)
		players := []*harness.Player{cup.Sit("e2"), cup.Sit("e3")}
		players[0].Until("the room is held", func(v harness.View) bool { return v.Room.Held })
		for _, p := range players {
			harness.Ready(p)
			time.Sleep(time.Minute)
			if m := cup.View().Matches[1]; m.Playing || m.State != proto.PairingReady {
				t.Fatalf("the held match is %+v", m)
			}
		}
		cup.Do("/holds/main-1", `{"held":false}`)
		players[1].TopOut()
		time.Sleep(time.Minute)
		wantEqual(t, "the held final", cup.View().Matches[2].State, proto.PairingWaiting)
		cup.Do("/holds/main-2", `{"held":false}`)
		wantEqual(t, "the finalists", cup.Await("m3", proto.PairingReady).Entrants, []string{"e1", "e2"})
	})
}

func TestEntrantsLeaveAndAreLetBackIn(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 4, "", "")
		cup.Await("m2", proto.PairingReady)
		opponent := cup.Sit("e4")
		wantStatus(t, s.As(cup.Entrants[0].Key).Request(remove, cup.Path("/me"), ""), http.StatusNoContent)
		wantDecided(t, cup.View().Matches[0], "e4", proto.DecisionWalkover)
		opponent.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "over")

		undone(cup, "/entrants/e1", `{"status":"checked_in","undoes":["m1"]}`)
		wantDecided(t, cup.Play("m1", 1), "e1", proto.DecisionPlayed)
		undone(cup, "/entrants/e2", `{"status":"disqualified","undoes":["m2"]}`)
		wantEqual(t, "the finalists", cup.Await("m3", proto.PairingReady).Entrants, []string{"e1", "e3"})
		wantEqual(t, "the status", cup.Own("e2").Status, proto.EntrantDisqualified)

		finalist := cup.Sit("e1")
		if ended := cup.Do("/end", ""); ended.State != proto.TournamentOver || !ended.CutShort {
			t.Errorf("after its end it is %+v", ended)
		}
		finalist.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "called off")
	})
}

func TestANewKeyShutsOutTheOldOneFromTheRoomToo(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.Swiss, 2, "", "")
		cup.Await("m1", proto.PairingReady)
		old, oldKey := cup.Own("e1").Match, cup.Entrants[0].Key
		cup.Entrants[0] = harness.Decode[proto.EntrantKey](t, cup.Ask(post, "/entrants/e1/key", ""), http.StatusCreated)
		time.Sleep(time.Second)
		harness.WantError(t, s.As(oldKey).Get(cup.Path("/me")), http.StatusUnauthorized, proto.CodeWrongKey, "entrant")
		s.WantNoEntry(s.Link(old.Code), proto.Join{Name: "P1", SeatKey: old.SeatKey}, proto.CodeWrongKey, "")
		wantDecided(t, cup.Play("m1", 1), "e1", proto.DecisionPlayed)
	})
}

func TestARoomThatTheOperatorClosesIsOpenedAgain(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		cup, admin := startCup(s.Site, proto.SingleElimination, 4, "", ""), s.As(harness.AdminToken)
		first := cup.Await("m1", proto.PairingReady)
		wantStatus(t, admin.Request(remove, "/api/v1/admin/rooms/"+cup.Own("e1").Match.Code, ""), http.StatusNoContent)
		cup.Until("m1", "has another room", func(m proto.TournamentMatch) bool { return m.WatchKey != "" && m.WatchKey != first.WatchKey })
		stored := cup.Play("m1", 0).Stored

		waiting := cup.Sit("e2")
		wantStatus(t, admin.Request(remove, "/api/v1/admin/tournaments/"+cup.ID, ""), http.StatusNoContent)
		waiting.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "deleted")
		harness.WantError(t, s.Get(cup.Path("")), http.StatusNotFound, proto.CodeNotFound, "no such tournament")
		wantStatus(t, s.Get("/api/v1/matches/"+stored.String()), http.StatusOK)
	})
}

func TestATournamentGoesOnAfterARestartAtAnyStep(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		cup := s.Found(harness.CupOf(proto.SingleElimination, 4, "", ""))
		restart := func() {
			s = s.Restart()
			cup = cup.At(s.Site)
		}
		restart()
		cup.Do("/start", "")
		restart()
		for _, match := range []string{"m1", "m2", "m3"} {
			m := cup.Await(match, proto.PairingReady)
			restart()
			winner, loser := cup.Sit(m.Entrants[0]), cup.Sit(m.Entrants[1])
			harness.Ready(winner, loser)
			loser.PlayUntil(harness.Placed(1))
			restart()
			s.Resume(winner.Link, winner)
			s.Resume(loser.Link, loser).TopOut()
			restart()
			if over := cup.Await(match, proto.PairingOver); over.Winner != m.Entrants[0] || over.Stored == uuid.Nil {
				t.Fatalf("the match ended as %+v", over)
			}
		}
		wantEqual(t, "the places", places(cup.View()), "1:e1 2:e2 3:e3 3:e4")
		time.Sleep(3 * time.Minute)
		wantEqual(t, "the rooms left", len(harness.Fetch[proto.OpenRoomList](s.As(harness.AdminToken), "/api/v1/admin/rooms").Rooms), 0)
	})
}

func TestAResultThatIsOnItsWayIsNotLost(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		win := func(cup harness.Cup) {
			cup.Await("m1", proto.PairingReady)
			winner, loser := cup.Sit("e1"), cup.Sit("e4")
			harness.Ready(winner, loser)
			loser.TopOut()
			loser.Result()
		}
		withdraw := func(cup harness.Cup) harness.Answer {
			return s.As(cup.Entrants[0].Key).Request(remove, cup.Path("/me"), "")
		}

		prompt := startCup(s.Site, proto.SingleElimination, 4, "", "")
		win(prompt)
		wantStatus(t, withdraw(prompt), http.StatusNoContent)
		wantDecided(t, prompt.View().Matches[0], "e1", proto.DecisionPlayed)

		cup := startCup(s.Site, proto.SingleElimination, 4, "", `,"spectator_delay":60`)
		win(cup)
		harness.WantError(t, withdraw(cup), http.StatusBadRequest, proto.CodeNotNow, "on its way")
		harness.WantError(t, cup.Ask(post, "/entrants/e4", `{"status":"disqualified","undoes":["m1"]}`), http.StatusBadRequest, proto.CodeNotNow, "on its way")
		cup.Do("/holds/main-1", `{"held":true}`)
		wantStatus(t, s.As(harness.AdminToken).Request(remove, "/api/v1/admin/rooms/"+cup.Own("e1").Match.Code, ""), http.StatusNoContent)
		wantDecided(t, cup.Await("m1", proto.PairingOver), "e1", proto.DecisionPlayed)
		wantStatus(t, withdraw(cup), http.StatusNoContent)
	})
}
