package server_test

import (
	"database/sql"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

// regular returns a player with a settled rating, on the server with that folder.
func regular(t *testing.T, dir, name string, rating int) proto.Join {
	t.Helper()
	token := secret.NewToken()
	id, _ := secret.ID(token)
	db, _ := sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(60000)")
	defer func() { _ = db.Close() }()
	_, err := db.Exec("INSERT INTO players (id, name, rating, deviation, volatility, matches, rated_at) VALUES (?, ?, ?, 80, 0.06, 20, ?)",
		id, name, rating, time.Now().UnixMilli())
	if err != nil {
		t.Fatal(err)
	}
	return proto.Join{Name: name, Token: token}
}

func TestSimilarRatingsPairAtOnceAndOthersAsTheRangeWidens(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		var searchers []*harness.Player
		for _, rating := range []int{1000, 2000, 1600, 2050} {
			searchers = append(searchers, s.Search(regular(t, dir, "Ann", rating)))
		}
		began := time.Now()
		for _, c := range []struct{ a, b, seconds int }{{1, 3, 1}, {0, 2, 10}} {
			a, b := searchers[c.a].Matched(), searchers[c.b].Matched()
			if took := time.Since(began); a.Code != b.Code || a.SeatKey == b.SeatKey || int(took.Round(time.Second).Seconds()) != c.seconds {
				t.Errorf("after %v, %d got %+v and %d got %+v", took, c.a, a, c.b, b)
			}
		}
	})
}

func TestALoneSearcherIsOfferedABotAndNeverThemselves(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		left := s.Search(proto.Join{Name: "Gone"})
		left.Send(&proto.Leave{})
		left.WantClosed(proto.CloseLeft, "", "")
		first := s.Search(proto.Join{Name: "Ann"})
		second, began := s.Search(proto.Join{Name: "Ann", Token: first.Token}), time.Now()
		first.WantClosed(proto.CloseReplaced, proto.CodeReplaced, "another tab")
		harness.WantRefusal(t, second.Try(&proto.Ready{}), proto.CodeNotNow, "searching")

		v := second.Until("a bot is offered", func(v harness.View) bool {
			return slices.ContainsFunc(harness.All[proto.Searching](v.Events), func(s *proto.Searching) bool { return s.BotLevel != 0 })
		})
		reports := harness.All[proto.Searching](v.Events)
		want := proto.Searching{Rating: 1500, Range: 850, Seconds: 15, BotLevel: 2}
		if got := *reports[len(reports)-1]; got != want || reports[0].Range != 100 || time.Since(began).Truncate(time.Second) != 15*time.Second {
			t.Errorf("after %v it is %+v, want %+v", time.Since(began), got, want)
		}
		s.WantMetric("rowfall_rooms", 0)
	})
}

func TestHoweverBobLosesItIsRatedOnce(t *testing.T) {
	t.Parallel()
	type match struct {
		*harness.Server
		link     string
		ann, bob *harness.Player
	}
	for how, lose := range map[string]func(*match){
		"by two rounds": func(m *match) {
			for round := 1; round <= 2; round++ {
				m.bob.Until("the round has begun", func(v harness.View) bool { return v.Start.Number == round })
				m.bob.TopOut()
			}
		},
		"leaving in the countdown": func(m *match) { m.bob.Send(&proto.Leave{}) },
		"leaving in play": func(m *match) {
			m.bob.PlayUntil(harness.Placed(2))
			m.bob.Send(&proto.Leave{})
		},
		"leaving when ahead": func(m *match) {
			m.ann.TopOut()
			m.bob.Until("the second round has begun", func(v harness.View) bool { return v.Start.Number == 2 })
			m.bob.Send(&proto.Leave{})
		},
		"never coming back": func(m *match) {
			m.bob.Wire.Cut()
			m.ann.PlayUntil(harness.Placed(1))
			for start := time.Now(); !m.ann.View().Room.Decided && time.Since(start) < harness.Patience; time.Sleep(time.Second) {
				if v := m.ann.View(); v.Room.Phase == proto.Playing && v.Result == nil {
					m.ann.PlayUntil(func(b proto.Board) bool { return b.Pieces > v.Own.Pieces || m.ann.View().Result != nil })
				}
			}
		},
		"leaving after a restart": func(m *match) {
			m.bob.PlayUntil(harness.Placed(2))
			m.Server = m.Restart()
			m.ann, m.bob = m.Resume(m.link, m.ann), m.Resume(m.link, m.bob)
			m.bob.Send(&proto.Leave{})
		},
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
				ann, bob := s.Search(regular(t, dir, "Ann", 1500)), s.Search(regular(t, dir, "Bob", 1500))
				m := &match{s, s.Link(ann.Matched().Code), s.TakeSeat(ann), s.TakeSeat(bob)}
				m.bob.Until("the match has begun", func(v harness.View) bool { return v.Room.Rated && v.Own.Own })
				lose(m)
				m.ann.Until("the match is decided", func(v harness.View) bool { return v.Room.Decided })
				wantRated := func() {
					t.Helper()
					won, lost, board := m.Me(ann.Token).Rating, m.Me(bob.Token).Rating, m.Leaderboard("rating")
					if won.Matches != 21 || lost.Matches != 21 || won.Change < 10 || lost.Change > -10 || board[0].ID != ann.ID {
						t.Errorf("Ann has %+v, Bob has %+v, and the board is %+v", won, lost, board)
					}
					for token, outcome := range map[string]proto.Outcome{ann.Token: proto.OutcomeWon, bob.Token: proto.OutcomeLost} {
						me := m.Me(token)
						if len(me.Matches) != 1 || me.Matches[0].Outcome != outcome || me.Matches[0].Rating.Change != me.Rating.Change ||
							(me.Matches[0].Ending == proto.EndingForfeit) == (how == "by two rounds") {
							t.Fatalf("%s has %s, and lists %+v", me.Name, outcome, me.Matches)
						}
					}
				}
				wantRated()

				m.Server = m.Restart()
				m.ann, m.bob = m.TakeSeat(ann), m.TakeSeat(bob)
				harness.WantRefusal(t, m.bob.Try(&proto.Ready{Ready: true}), proto.CodeNotNow, "has been played")
				m.ann.Send(&proto.Leave{})
				time.Sleep(5 * time.Second)
				wantRated()
			})
		})
	}
}

func TestANoShowIsNotRated(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := s.Search(proto.Join{Name: "Ann"}), s.Search(proto.Join{Name: "Bob"})
		s.TakeSeat(ann).WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "did not come")
		time.Sleep(2 * time.Second)
		if a, b := s.Me(ann.Token).Rating, s.Me(bob.Token).Rating; a != nil || b != nil {
			t.Errorf("the ratings are %+v and %+v", a, b)
		}
	})
}

func TestASearchDuringARatedMatchLeadsBackToIt(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := s.Search(proto.Join{Name: "Ann"}), s.Search(proto.Join{Name: "Bob"})
		s.TakeSeat(ann).Wire.Cut()
		s.TakeSeat(bob).UntilPhase(proto.Lobby)
		s = s.Restart()
		cat, again := s.Search(proto.Join{Name: "Cat"}), s.Search(proto.Join{Name: "Ann", Token: ann.Token})
		if code := again.Matched().Code; code != ann.Matched().Code {
			t.Fatalf("Ann was sent to %s", code)
		}
		back := s.TakeSeat(again)
		s.TakeSeat(bob).UntilBoard()
		back.UntilBoard()
		back.Send(&proto.Leave{})
		time.Sleep(time.Second)
		if s.Search(proto.Join{Name: "Ann", Token: ann.Token}).Matched().Code != cat.Matched().Code {
			t.Error("once that match was over, Ann did not meet Cat")
		}
	})
}

func TestTheOperatorChoosesQuickMatchsPreset(t *testing.T) {
	t.Parallel()
	for preset, want := range map[string]string{"": "versus", "league": "league"} {
		harness.Simulate(t, server.Config{QuickPreset: preset}, func(t *testing.T, s *harness.Server) {
			ann := s.Search(withEngine("Ann", proto.LatestRulesVersion))
			s.Search(proto.Join{Name: "Bob"})
			got := s.TakeSeat(ann).View().Room.Settings
			if got.Preset != want || got.AllSpins != (want == "league") || got.FirstTo != 2 {
				t.Errorf("with %q the settings are %+v", preset, got)
			}
			_, err := s.TryJoin(s.URL+"/ws/quick", withEngine("Cy", 1))
			if refused := harness.RefusalCode(err) == proto.CodeOutdated; refused != (want == "league") {
				t.Errorf("with %q an older engine's search gives %v", preset, err)
			}
		})
	}

	err := server.Run(t.Context(), server.Config{Addr: "127.0.0.1:0", DataDir: t.TempDir(), QuickPreset: "turbo"})
	if err == nil || !strings.Contains(err.Error(), "quick match's preset must be one of versus, league") {
		t.Errorf("an unknown preset gives %v", err)
	}
}
