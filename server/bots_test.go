package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestABotPlaysPieceByPieceAndWins(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	ann := s.Join(s.Create(`{"settings":{"countdown":1,"width":4}}`).URL, "Ann")
	ann.Must(&proto.AddBot{Level: 4})
	harness.Ready(ann)
	v := ann.Until("the bot clears a line", func(v harness.View) bool { return v.Boards[1] != nil && v.Boards[1].Lines > 0 })
	if frames := len(harness.All[proto.Frame](v.Events)); frames <= v.Boards[1].Pieces {
		t.Errorf("%d pieces were placed in %d frames", v.Boards[1].Pieces, frames)
	}
	ann.TopOut()
	if res := ann.Result(); !slices.Equal(res.Winners, []int{1}) || res.Standings[0].Bot != 4 {
		t.Errorf("the result is %+v", res)
	}
}

func TestBotsAreLimitedAndGivenBack(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{TrustedProxies: harness.Loopback, MaxBots: 140}, func(t *testing.T, s *harness.Server) {
		host := func(s harness.Site) *harness.Player {
			return s.Join(s.Create(`{"settings":{"seats":100}}`).URL, "Host")
		}
		first, second, elsewhere := host(s.Site), host(s.Site), host(s.From("192.0.2.1"))
		harness.WantRefusal(t, first.Try(&proto.AddBot{Level: 6, Count: 99}), proto.CodeBadMessage, "level")
		first.Must(&proto.AddBot{Level: 1, Count: 1000})
		harness.WantRefusal(t, second.Try(&proto.AddBot{Level: 1, Count: 32}), proto.CodeRateLimited, "130 bots")
		second.Must(&proto.AddBot{Level: 1, Count: 31})
		harness.WantRefusal(t, elsewhere.Try(&proto.AddBot{Level: 1, Count: 11}), proto.CodeUnavailable, "bots")
		s.WantMetric("rowfall_bots", 130)

		first.Must(&proto.Configure{Settings: []byte(`{"seats":2}`)})
		first.AwaitTick()
		elsewhere.Must(&proto.AddBot{Level: 1, Count: 99})
		elsewhere.Send(&proto.Leave{})
		harness.WantRefusal(t, second.Try(&proto.AddBot{Level: 1, Count: 68}), proto.CodeUnavailable, "bots")
		time.Sleep(5*time.Minute + 2*time.Second)
		second.Must(&proto.AddBot{Level: 1, Count: 68})
		s.WantMetric("rowfall_bots", 100)
	})
}

func TestAHundredBotsPlayToOneWinner(t *testing.T) {
	t.Parallel()
	// A small, fast field ends a game within seconds.
	rules := testsize.Pick(`"width":4,"height":10,"hold":false,"previews":0,"gravity_rate":1000000,"lock_delay":10`, `"preset":"versus"`)
	levels := testsize.Pick([]int{1, 2}, []int{1, 2, 3, 4, 5})
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"seats":100,` + rules + `}}`)
		host := s.JoinAs(room.HostURL, proto.Join{Name: "Host", Role: proto.RoleSpectator})
		for _, level := range levels {
			host.Must(&proto.AddBot{Level: level, Count: 100 / len(levels)})
		}
		// The last two can die on one tick, and a draw is no fault of the server's.
		for attempt := 1; attempt <= 5; attempt++ {
			host.Must(&proto.StartNow{})
			for began := time.Now(); len(harness.All[proto.Result](host.View().Events)) < attempt; time.Sleep(time.Second) {
				if time.Since(began) > time.Hour {
					t.Fatal("the round does not end")
				}
			}
			if len(host.Result().Winners) > 0 {
				break
			}
		}
		res, v := host.Result(), host.View()
		if len(res.Winners) != 1 || len(res.Standings) != 100 || res.Standings[0].Seat != res.Winners[0] || res.Standings[0].Lines == 0 {
			t.Fatalf("the winners are %v, and the best of %d is %+v", res.Winners, len(res.Standings), res.Standings[0])
		}
		for _, st := range res.Standings {
			if b := v.Boards[st.Seat]; b.Pieces != st.Pieces || b.End != st.End {
				t.Errorf("the spectator's board of seat %d has %d pieces and ended by %q, but the result is %+v", st.Seat, b.Pieces, b.End, st)
			}
		}
	})
}
