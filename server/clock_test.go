package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestAnIdleLobbyKeepsTimeAndKeepsItsSocketBusy(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		time.Sleep(12345 * time.Millisecond) // a new room owes no ticks for the time before it
		ann := s.Join(s.Create(``).URL, "Ann")
		first, periods := ann.Ping().Clock, testsize.Pick(20, 240)
		if first > 2 {
			t.Errorf("a new room's clock is %d", first)
		}
		const period = 30 * time.Second // half of what proxies usually allow an idle socket
		for range periods {
			heard := len(ann.Wire.Heard.String())
			if time.Sleep(period); len(ann.Wire.Heard.String()) == heard {
				t.Fatalf("the socket was idle for %v", period)
			}
		}
		synctest.Wait()
		// A sixtieth is not a whole number of nanoseconds, and a rounded one would drift.
		if ticks, want := ann.Ping().Clock-first, periods*30*engine.TickRate; ticks != want {
			t.Errorf("the clock counted %d ticks, want %d", ticks, want)
		}
	})
}

func TestASocketThatNeverJoinsIsClosed(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		socket, opened := s.Open("/ws/"+s.Create(``).Code), time.Now()
		closeCode, why := socket.LastWords()
		if harness.WantRefusal(t, why, proto.CodeJoinTimeout, "10s"); closeCode != proto.CloseSilent || time.Since(opened) != 10*time.Second {
			t.Errorf("it closed with %d after %v", closeCode, time.Since(opened))
		}
	})
}

func TestSlowRequestsAreCutOff(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for head, limit := range map[string]time.Duration{
			"GET / HTTP/1.1\r\nHost: a\r\nX-Slow: ":                                  5 * time.Second,
			"POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 1000\r\n\r\n": 15 * time.Second,
		} {
			conn := s.Connect()
			go func() { _, _ = io.Copy(io.Discard, conn) }()
			opened := time.Now()
			for _, err := io.WriteString(conn, head); err == nil; _, err = io.WriteString(conn, " ") {
				time.Sleep(time.Second)
			}
			if took := time.Since(opened); took > limit+2*time.Second {
				t.Errorf("%q could dribble on for %v", head, took)
			}
		}
		s.WantMetric("rowfall_rooms", 0)
	})
}

func TestHugeHeadersAreRefused(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	if status := s.With("Cookie", strings.Repeat("x", 24<<10)).Get("/").Status; status != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("the status is %d", status)
	}
}

func TestAClientThatStopsReadingIsDroppedUnnoticed(t *testing.T) {
	t.Parallel()
	for reason, pings := range map[string]int{"silent": 0, "too_slow": 200} {
		harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
			room := s.Create(harness.StillRoom)
			ann, bob := s.Duel(room)
			stalled := s.Open("/ws/" + room.Code)
			stalled.Say(`{"type":"join","name":"Stalled"}`)
			for range pings { // each asks for an answer as large as itself
				stalled.Say(`{"type":"ping","id":"` + strings.Repeat("x", 4000) + `"}`)
			}
			ann.UntilPhase(proto.Playing)
			began := time.Now()
			pieces := ann.PlayUntil(harness.Placed(10)).Pieces
			bob.Until("Ann has played", func(v harness.View) bool { return v.Boards[0].Pieces == pieces })
			if took := time.Since(began); took > 11*time.Second/engine.TickRate {
				t.Errorf("ten pieces took %v, want a tick each", took)
			}
			time.Sleep(20 * time.Second)
			s.WantMetric(harness.Disconnects(reason), 1)
			s.WantMetric(harness.Spectators, 0)
			s.WantMetric(harness.Players, 2)
		})
	}
}

func TestADroppedPlayersSeatIsHeldForAMinute(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"gravity":"fixed"}}`)
		ann, bob := s.Duel(room)
		ann.UntilPhase(proto.Playing)
		ann.Wire.Cut()
		time.Sleep(59 * time.Second)
		ann = s.JoinAs(room.URL, proto.Join{Token: ann.Token})
		if v := ann.UntilBoard(); v.Own.Pieces == 0 || !v.You.Host {
			t.Errorf("Ann came back to %d pieces, as %+v", v.Own.Pieces, v.You)
		}

		ann.Wire.Cut()
		dropped := time.Now()
		bob.Until("he is the host, and alone", func(v harness.View) bool { return v.You.Host && len(v.Room.Players) == 1 })
		if held := time.Since(dropped).Truncate(2 * time.Second); held != time.Minute {
			t.Errorf("the seat was held for %v", time.Since(dropped))
		}
	})
}

func TestEmptyRoomsExpireAndReservedOnesWait(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{MaxRooms: 2}, func(t *testing.T, s *harness.Server) {
		watcher := s.Join(s.Create(``).WatchURL, "")
		reserved := s.Create(`{"reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
		full := s.Request(http.MethodPost, "/api/v1/rooms", "")
		if harness.WantError(t, full, http.StatusServiceUnavailable, proto.CodeUnavailable, "rooms"); full.Header.Get("Retry-After") == "" {
			t.Error("a full server does not say when to try again")
		}
		time.Sleep(5*time.Minute - time.Second)
		s.WantMetric("rowfall_rooms", 2)
		watcher.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "has closed")
		s.Create(``)
		time.Sleep(testsize.Pick(10*time.Minute, 23*time.Hour))
		s.Join(reserved.Seats[0].URL, "")
	})
}

func TestShutdownTellsEverybodyAtOnceAndWaitsForNobody(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		s.Open("/ws/" + room.Code).Say(`{"type":"join","name":"Silent"}`)
		midFrame := s.Open("/ws/" + room.Code)
		_, _ = midFrame.Wire.Write(harness.Frame(harness.TextFrame, `{"type":"join"}`)[:8])
		midRequest := s.Connect()
		defer midRequest.Close()
		_, _ = io.WriteString(midRequest, "POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")

		asked := time.Now()
		stopped := make(chan struct{})
		go func() {
			s.Stop()
			close(stopped)
		}()
		ann.WantClosed(proto.CloseRestart, "", "")
		bob.WantClosed(proto.CloseRestart, "", "")
		if took := time.Since(asked); took > 100*time.Millisecond {
			t.Errorf("the players were told after %v", took)
		}
		harness.WantError(t, s.Get("/readyz"), http.StatusServiceUnavailable, proto.CodeUnavailable, "shutting down")
		if closeCode, _ := s.Open("/ws/" + room.Code).LastWords(); closeCode != proto.CloseRestart || s.Get("/healthz").Status != http.StatusOK {
			t.Errorf("while draining, a newcomer got close code %d, or the server was not healthy", closeCode)
		}
		if <-stopped; time.Since(asked) > 5*time.Second {
			t.Errorf("the server took %v to stop", time.Since(asked))
		}
	})
}
