package server_test

import (
	"database/sql"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

func (s site) search(as proto.Join) *peer {
	s.t.Helper()
	p, err := s.tryJoin(s.url+"/ws/quick", as)
	if err != nil {
		s.t.Fatal(err)
	}
	return p
}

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

func (p *peer) matched() *proto.Matched {
	p.t.Helper()
	return all[proto.Matched](p.until("a match is found", func(v view) bool { return all[proto.Matched](v.events) != nil }).events)[0]
}

func (s site) takeSeat(searcher *peer) *peer {
	s.t.Helper()
	m := searcher.matched()
	return s.joinAs(s.url+"/r/"+m.Code, proto.Join{Token: searcher.Token, SeatKey: m.SeatKey})
}

func TestSimilarRatingsPairAtOnceAndOthersAsTheRangeWidens(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s site) {
		var searchers []*peer
		for _, rating := range []int{1000, 2000, 1600, 2050} {
			searchers = append(searchers, s.search(regular(t, dir, "Ann", rating)))
		}
		began := time.Now()
		for _, c := range []struct{ a, b, seconds int }{{1, 3, 1}, {0, 2, 10}} {
			a, b := searchers[c.a].matched(), searchers[c.b].matched()
			if took := time.Since(began); a.Code != b.Code || a.SeatKey == b.SeatKey || int(took.Round(time.Second).Seconds()) != c.seconds {
				t.Errorf("after %v, %d got %+v and %d got %+v", took, c.a, a, c.b, b)
			}
		}
	})
}

func TestALoneSearcherIsOfferedABotAndNeverThemselves(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		left := s.search(proto.Join{Name: "Gone"})
		left.send(&proto.Leave{})
		left.wantClosed(proto.CloseLeft, "", "")
		first := s.search(proto.Join{Name: "Ann"})
		second, began := s.search(proto.Join{Name: "Ann", Token: first.Token}), time.Now()
		first.wantClosed(proto.CloseReplaced, proto.CodeReplaced, "another tab")
		wantRefusal(t, second.try(&proto.Ready{}), proto.CodeNotNow, "searching")

		v := second.until("a bot is offered", func(v view) bool {
			return slices.ContainsFunc(all[proto.Searching](v.events), func(s *proto.Searching) bool { return s.BotLevel != 0 })
		})
		reports := all[proto.Searching](v.events)
		want := proto.Searching{Rating: 1500, Range: 850, Seconds: 15, BotLevel: 2}
		if got := *reports[len(reports)-1]; got != want || reports[0].Range != 100 || time.Since(began).Truncate(time.Second) != 15*time.Second {
			t.Errorf("after %v it is %+v, want %+v", time.Since(began), got, want)
		}
		s.wantMetric("rowfall_rooms", 0)
	})
}

func TestHoweverBobLosesItIsRatedOnce(t *testing.T) {
	t.Parallel()
	type match struct {
		site
		dir, link string
		ann, bob  *peer
	}
	for how, lose := range map[string]func(*match){
		"by two rounds": func(m *match) {
			for round := 1; round <= 2; round++ {
				m.bob.until("the round has begun", func(v view) bool { return v.start.Number == round })
				m.bob.topOut()
			}
		},
		"leaving in the countdown": func(m *match) { m.bob.send(&proto.Leave{}) },
		"leaving in play": func(m *match) {
			m.bob.playUntil(placed(2))
			m.bob.send(&proto.Leave{})
		},
		"never coming back": func(m *match) {
			m.bob.wire.Close()
			m.ann.playUntil(placed(1))
			for start := time.Now(); !m.ann.view().room.Decided && time.Since(start) < patience; time.Sleep(time.Second) {
				if v := m.ann.view(); v.room.Phase == proto.Playing && v.result == nil {
					m.ann.playUntil(func(b proto.Board) bool { return b.Pieces > v.own.Pieces || m.ann.view().result != nil })
				}
			}
		},
		"leaving after a restart": func(m *match) {
			m.bob.playUntil(placed(2))
			m.stop()
			m.site = simulateOn(m.t, m.dir)
			m.ann, m.bob = m.resume(m.link, m.ann), m.resume(m.link, m.bob)
			m.bob.send(&proto.Leave{})
		},
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s site) {
				ann, bob := s.search(regular(t, dir, "Ann", 1500)), s.search(regular(t, dir, "Bob", 1500))
				m := &match{s, dir, s.url + "/r/" + ann.matched().Code, s.takeSeat(ann), s.takeSeat(bob)}
				m.bob.until("the match has begun", func(v view) bool { return v.room.Rated && v.own.Own })
				lose(m)
				m.ann.until("the match is decided", func(v view) bool { return v.room.Decided })
				wantRated := func() {
					t.Helper()
					won, lost, board := m.as(ann).profile("me").Rating, m.as(bob).profile("me").Rating, m.leaderboard("rating")
					if won.Matches != 21 || lost.Matches != 21 || won.Change < 10 || lost.Change > -10 || board[0].ID != ann.ID {
						t.Errorf("Ann has %+v, Bob has %+v, and the board is %+v", won, lost, board)
					}
				}
				wantRated()

				m.stop()
				m.site = simulateOn(t, dir)
				m.ann, m.bob = m.takeSeat(ann), m.takeSeat(bob)
				wantRefusal(t, m.bob.try(&proto.Ready{Ready: true}), proto.CodeNotNow, "has been played")
				m.ann.send(&proto.Leave{})
				time.Sleep(5 * time.Second)
				wantRated()
			})
		})
	}
}

func TestANoShowIsNotRated(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		ann, bob := s.search(proto.Join{Name: "Ann"}), s.search(proto.Join{Name: "Bob"})
		s.takeSeat(ann).wantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "did not come")
		time.Sleep(2 * time.Second)
		if a, b := s.as(ann).profile("me").Rating, s.as(bob).profile("me").Rating; a != nil || b != nil {
			t.Errorf("the ratings are %+v and %+v", a, b)
		}
	})
}
