package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestAnIdleLobbyKeepsTimeAndKeepsItsSocketBusy(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		time.Sleep(12345 * time.Millisecond) // a new room owes no ticks for the time before it
		ann := s.join(s.create(``).URL, "Ann")
		first, periods := ann.ping().Clock, 20
		if first > 2 {
			t.Errorf("a new room's clock is %d", first)
		}
		if long {
			periods = 240
		}
		const period = 30 * time.Second // half of what proxies usually allow an idle socket
		for range periods {
			heard := len(ann.wire.heard.String())
			if time.Sleep(period); len(ann.wire.heard.String()) == heard {
				t.Fatalf("the socket was idle for %v", period)
			}
		}
		synctest.Wait()
		// A sixtieth is not a whole number of nanoseconds, and a rounded one would drift.
		if ticks, want := ann.ping().Clock-first, periods*30*engine.TickRate; ticks != want {
			t.Errorf("the clock counted %d ticks, want %d", ticks, want)
		}
	})
}

func TestASocketThatNeverJoinsIsClosed(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		socket, opened := s.open("/ws/"+s.create(``).Code), time.Now()
		closeCode, why := socket.lastWords()
		if wantRefusal(t, why, proto.CodeJoinTimeout, "10s"); closeCode != proto.CloseSilent || time.Since(opened) != 10*time.Second {
			t.Errorf("it closed with %d after %v", closeCode, time.Since(opened))
		}
	})
}

func TestSlowRequestsAreCutOff(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		for head, limit := range map[string]time.Duration{
			"GET / HTTP/1.1\r\nHost: a\r\nX-Slow: ":                                  5 * time.Second,
			"POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 1000\r\n\r\n": 15 * time.Second,
		} {
			conn, _ := s.dial()
			go func() { _, _ = io.Copy(io.Discard, conn) }()
			opened := time.Now()
			for _, err := io.WriteString(conn, head); err == nil; _, err = io.WriteString(conn, " ") {
				time.Sleep(time.Second)
			}
			if took := time.Since(opened); took > limit+2*time.Second {
				t.Errorf("%q could dribble on for %v", head, took)
			}
		}
		s.wantMetric("rowfall_rooms", 0)
	})
}

func TestHugeHeadersAreRefused(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	if status := s.with("Cookie", strings.Repeat("x", 24<<10)).get("/").status; status != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("the status is %d", status)
	}
}

func TestAClientThatStopsReadingIsDroppedUnnoticed(t *testing.T) {
	t.Parallel()
	for reason, pings := range map[string]int{"silent": 0, "too_slow": 200} {
		simulate(t, server.Config{}, func(t *testing.T, s site) {
			room := s.create(quickStart)
			ann, bob := s.duel(room)
			stalled := s.open("/ws/" + room.Code)
			stalled.say(`{"type":"join","name":"Stalled"}`)
			for range pings { // each asks for an answer as large as itself
				stalled.say(`{"type":"ping","id":"` + strings.Repeat("x", 4000) + `"}`)
			}
			ann.untilPhase(proto.Playing)
			began := time.Now()
			pieces := ann.playUntil(placed(10)).Pieces
			bob.until("Ann has played", func(v view) bool { return v.boards[0].Pieces == pieces })
			if took := time.Since(began); took > 11*time.Second/engine.TickRate {
				t.Errorf("ten pieces took %v, want a tick each", took)
			}
			time.Sleep(20 * time.Second)
			s.wantMetric(disconnects(reason), 1)
			s.wantMetric(spectators, 0)
			s.wantMetric(players, 2)
		})
	}
}

func TestADroppedPlayersSeatIsHeldForAMinute(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(`{"settings":{"gravity":"fixed"}}`)
		ann, bob := s.duel(room)
		ann.untilPhase(proto.Playing)
		ann.wire.Close()
		time.Sleep(59 * time.Second)
		ann = s.joinAs(room.URL, proto.Join{Token: ann.Token})
		if v := ann.until("her board is back", func(v view) bool { return v.own.Own }); v.own.Pieces == 0 || !v.you.Host {
			t.Errorf("Ann came back to %d pieces, as %+v", v.own.Pieces, v.you)
		}

		ann.wire.Close()
		dropped := time.Now()
		bob.until("he is the host, and alone", func(v view) bool { return v.you.Host && len(v.room.Players) == 1 })
		if held := time.Since(dropped).Truncate(2 * time.Second); held != time.Minute {
			t.Errorf("the seat was held for %v", time.Since(dropped))
		}
	})
}

func TestEmptyRoomsExpireAndReservedOnesWait(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{MaxRooms: 2}, func(t *testing.T, s site) {
		watcher := s.join(s.create(``).WatchURL, "")
		reserved := s.create(`{"reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
		full := s.request(http.MethodPost, "/api/v1/rooms", "")
		if wantError(t, full, http.StatusServiceUnavailable, proto.CodeUnavailable, "rooms"); full.header.Get("Retry-After") == "" {
			t.Error("a full server does not say when to try again")
		}
		time.Sleep(5*time.Minute - time.Second)
		s.wantMetric("rowfall_rooms", 2)
		watcher.wantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "has closed")
		s.create(``)
		if long {
			time.Sleep(23 * time.Hour)
		}
		s.join(reserved.Seats[0].URL, "")
	})
}

func TestShutdownTellsEverybodyAtOnceAndWaitsForNobody(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(quickStart)
		ann, bob := s.duel(room)
		s.open("/ws/" + room.Code).say(`{"type":"join","name":"Silent"}`)
		midFrame := s.open("/ws/" + room.Code)
		_, _ = midFrame.wire.Write(frame(textFrame, `{"type":"join"}`)[:8])
		midRequest, _ := s.dial()
		defer midRequest.Close()
		_, _ = io.WriteString(midRequest, "POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")

		asked := time.Now()
		stopped := make(chan struct{})
		go func() {
			s.stop()
			close(stopped)
		}()
		ann.wantClosed(proto.CloseRestart, "", "")
		bob.wantClosed(proto.CloseRestart, "", "")
		if took := time.Since(asked); took > 100*time.Millisecond {
			t.Errorf("the players were told after %v", took)
		}
		wantError(t, s.get("/readyz"), http.StatusServiceUnavailable, proto.CodeUnavailable, "shutting down")
		if closeCode, _ := s.open("/ws/" + room.Code).lastWords(); closeCode != proto.CloseRestart || s.get("/healthz").status != http.StatusOK {
			t.Errorf("while draining, a newcomer got close code %d, or the server was not healthy", closeCode)
		}
		if <-stopped; time.Since(asked) > 5*time.Second {
			t.Errorf("the server took %v to stop", time.Since(asked))
		}
	})
}
