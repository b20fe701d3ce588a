package server_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestResumingReplacesTheOlderSocket(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s site) {
		room := s.create(quickStart)
		old, bob := s.duel(room)
		old.must(&proto.Access{Password: new("added since"), Locked: new(true)})
		before := old.playUntil(placed(3))

		ann := s.joinAs(room.URL, proto.Join{Token: old.Token})
		old.wantClosed(proto.CloseReplaced, proto.CodeReplaced, "another tab")
		s.awaitMetric(disconnects("replaced"), 1)
		own := ann.until("her board is back", func(v view) bool { return v.own.Own }).own
		if ann.Welcome != old.Welcome || own.Ack != before.Ack || own.Pieces < 3 {
			t.Errorf("%+v came back as %+v, with %+v", old.Welcome, ann.Welcome, own)
		}

		ann.send(&proto.Input{Seq: before.Ack, Actions: []engine.Action{engine.Hold}})
		ann.send(&proto.Input{Seq: before.Ack + 1, Actions: []engine.Action{engine.Hard}})
		if own := ann.until("she plays on", func(v view) bool { return v.own.Ack > before.Ack }).own; own.Hold != before.Hold {
			t.Error("an input that was sent again was applied again")
		}
		bob.ping()
		for _, state := range all[proto.Room](bob.view().events) {
			if !state.Players[0].Connected || state.Host != ann.ID {
				t.Errorf("the older socket's close changed the room to %+v", state)
			}
		}
	})
}

func TestAPublicIDIsNoToken(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(``)
	ann := s.join(room.URL, "Ann")
	if eve := s.joinAs(room.URL, proto.Join{Name: "Eve", Token: ann.ID}); eve.ID == ann.ID || eve.Token == ann.ID || eve.view().you.Host {
		t.Errorf("Eve was welcomed as %+v", eve.Welcome)
	}
	ann.ping()
	if elsewhere := s.joinAs(s.create(``).URL, proto.Join{Name: "Ann", Token: ann.Token}); elsewhere.ID != ann.ID {
		t.Error("a token proves another id in another room")
	}
}

func TestNamesAreCleanedAndStayText(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for typed, want := range map[string]string{
		`<img src="x">`: `<img src="x">`, "\u202eAnn\n": "Ann", "محمد 李 👩\u200d🚀": "محمد 李 👩\u200d🚀",
		"x" + strings.Repeat("\u0338", 40): "x\u0338\u0338\u0338",
	} {
		if p := s.join(s.create(``).URL, typed); p.Name != want || p.view().room.Players[0].Name != want {
			t.Errorf("%+q became %+q, want %+q", typed, p.Name, want)
		}
	}
}

func TestACodeJoinsHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(``)
	typed := strings.NewReplacer("0", "o", "1", "l").Replace(" " + strings.ToLower(room.Code[:3]+"-"+room.Code[3:]) + " ")
	ann := s.join(s.url+"/r/"+url.PathEscape(typed), "Ann")
	if bob := s.join(" "+room.URL+"\n", "Bob"); bob.view().room.Host != ann.ID {
		t.Error("the typed code and the pasted link lead to different rooms")
	}
	asHost := s.with("Authorization", "bearer "+room.HostKey)
	if match := decode[proto.Match](t, asHost.get("/api/v1/rooms/"+url.PathEscape(typed)), http.StatusOK); match.Code != room.Code {
		t.Errorf("the match is that of %s", match.Code)
	}
}

func TestACutAtAnyStepOfJoiningLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(`{"public":true,"settings":{"seats":10}}`)
		request := "GET /ws/" + room.Code + " HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
		for _, sent := range []int{0, len(request) / 2, len(request)} {
			conn, _ := s.dial()
			_, _ = conn.Write([]byte(request[:sent]))
			conn.Close()
		}
		join := frame(textFrame, `{"type":"join","name":"Ann"}`)
		for _, sent := range []int{0, 1, 7, len(join) - 1, len(join)} {
			socket := s.open("/ws/" + room.Code)
			_, _ = socket.wire.Write(join[:sent])
			socket.wire.Close()
		}
		welcomed, _ := s.tryJoin(room.URL, proto.Join{Name: "Bob"})
		welcomed.wire.Close()
		ann, bob := s.duel(room)
		ann.untilPhase(proto.Countdown)
		ann.wire.Close()
		bob.wire.Close()

		seated := func() int {
			return decode[struct{ Rooms []proto.Listing }](t, s.get("/api/v1/rooms"), http.StatusOK).Rooms[0].Players
		}
		time.Sleep(time.Second)
		for _, series := range []string{players, spectators, unjoined} {
			s.wantMetric(series, 0)
		}
		if n := seated(); n != 4 {
			t.Errorf("%d seats are held, want one for each whole join", n)
		}
		if time.Sleep(62 * time.Second); seated() != 0 {
			t.Errorf("%d seats are held after a minute", seated())
		}
		time.Sleep(5 * time.Minute)
		s.wantMetric("rowfall_rooms", 0)
		s.wantNoEntry(room.URL, proto.Join{Token: ann.Token, Name: "Ann"}, proto.CodeRoomNotFound, "")
		s.wantNoEntry(room.WatchURL, proto.Join{}, proto.CodeRoomNotFound, "")
	})
}
