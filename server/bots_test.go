package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestABotPlaysPieceByPieceAndWins(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	ann := s.join(s.create(`{"settings":{"countdown":1,"width":4}}`).URL, "Ann")
	ann.must(&proto.AddBot{Level: 4})
	ready(ann)
	v := ann.until("the bot clears a line", func(v view) bool { return v.boards[1] != nil && v.boards[1].Lines > 0 })
	if frames := len(all[proto.Frame](v.events)); frames <= v.boards[1].Pieces {
		t.Errorf("%d pieces were placed in %d frames", v.boards[1].Pieces, frames)
	}
	ann.topOut()
	if res := ann.result(); !slices.Equal(res.Winners, []int{1}) || res.Standings[0].Bot != 4 {
		t.Errorf("the result is %+v", res)
	}
}

func TestBotsAreLimitedAndGivenBack(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{TrustedProxies: loopback, MaxBots: 140}, func(t *testing.T, s site) {
		host := func(s site) *peer { return s.join(s.create(`{"settings":{"seats":100}}`).URL, "Host") }
		first, second, elsewhere := host(s), host(s), host(s.from("192.0.2.1"))
		wantRefusal(t, first.try(&proto.AddBot{Level: 6, Count: 99}), proto.CodeBadMessage, "level")
		first.must(&proto.AddBot{Level: 1, Count: 1000})
		wantRefusal(t, second.try(&proto.AddBot{Level: 1, Count: 32}), proto.CodeRateLimited, "130 bots")
		second.must(&proto.AddBot{Level: 1, Count: 31})
		wantRefusal(t, elsewhere.try(&proto.AddBot{Level: 1, Count: 11}), proto.CodeUnavailable, "bots")
		s.wantMetric("rowfall_bots", 130)

		first.must(&proto.Configure{Settings: []byte(`{"seats":2}`)})
		first.awaitTick()
		elsewhere.must(&proto.AddBot{Level: 1, Count: 99})
		elsewhere.send(&proto.Leave{})
		wantRefusal(t, second.try(&proto.AddBot{Level: 1, Count: 68}), proto.CodeUnavailable, "bots")
		time.Sleep(5*time.Minute + 2*time.Second)
		second.must(&proto.AddBot{Level: 1, Count: 68})
		s.wantMetric("rowfall_bots", 100)
	})
}

func TestAHundredBotsPlayToOneWinner(t *testing.T) {
	t.Parallel()
	// A small, fast field ends a game within seconds.
	rules, levels := `"width":4,"height":10,"hold":false,"previews":0,"gravity_rate":1000000,"lock_delay":10`, []int{1, 2}
	if long {
		rules, levels = `"preset":"versus"`, []int{1, 2, 3, 4, 5}
	}
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(`{"settings":{"seats":100,` + rules + `}}`)
		host := s.joinAs(room.HostURL, proto.Join{Name: "Host", Role: proto.RoleSpectator})
		for _, level := range levels {
			host.must(&proto.AddBot{Level: level, Count: 100 / len(levels)})
		}
		// The last two can die on one tick, and a draw is no fault of the server's.
		for attempt := 1; attempt <= 5; attempt++ {
			host.must(&proto.StartNow{})
			for began := time.Now(); len(all[proto.Result](host.view().events)) < attempt; time.Sleep(time.Second) {
				if time.Since(began) > time.Hour {
					t.Fatal("the round does not end")
				}
			}
			if len(host.result().Winners) > 0 {
				break
			}
		}
		res, v := host.result(), host.view()
		if len(res.Winners) != 1 || len(res.Standings) != 100 || res.Standings[0].Seat != res.Winners[0] || res.Standings[0].Lines == 0 {
			t.Fatalf("the winners are %v, and the best of %d is %+v", res.Winners, len(res.Standings), res.Standings[0])
		}
		for _, st := range res.Standings {
			if b := v.boards[st.Seat]; b.Pieces != st.Pieces || b.End != st.End {
				t.Errorf("the spectator's board of seat %d has %d pieces and ended by %q, but the result is %+v", st.Seat, b.Pieces, b.End, st)
			}
		}
	})
}
