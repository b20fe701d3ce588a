package server_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestResumingReplacesTheOlderSocket(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		old, bob := s.Duel(room)
		old.Must(&proto.Access{Password: new("added since"), Locked: new(true)})
		before := old.PlayUntil(harness.Placed(3))

		ann := s.JoinAs(room.URL, proto.Join{Token: old.Token})
		old.WantClosed(proto.CloseReplaced, proto.CodeReplaced, "another tab")
		s.AwaitMetric(harness.Disconnects("replaced"), 1)
		own := ann.UntilBoard().Own
		if ann.Welcome != old.Welcome || own.Ack != before.Ack || own.Pieces < 3 {
			t.Errorf("%+v came back as %+v, with %+v", old.Welcome, ann.Welcome, own)
		}

		ann.Send(&proto.Input{Seq: before.Ack, Actions: []engine.Action{engine.Hold}})
		ann.Send(&proto.Input{Seq: before.Ack + 1, Actions: []engine.Action{engine.Hard}})
		if own := ann.Until("she plays on", func(v harness.View) bool { return v.Own.Ack > before.Ack }).Own; own.Hold != before.Hold {
			t.Error("an input that was sent again was applied again")
		}
		bob.Ping()
		for _, state := range harness.All[proto.Room](bob.View().Events) {
			if !state.Players[0].Connected || state.Host != ann.ID {
				t.Errorf("the older socket's close changed the room to %+v", state)
			}
		}
	})
}

func TestAPublicIDIsNoToken(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	ann := s.Join(room.URL, "Ann")
	if eve := s.JoinAs(room.URL, proto.Join{Name: "Eve", Token: ann.ID}); eve.ID == ann.ID || eve.Token == ann.ID || eve.View().You.Host {
		t.Errorf("Eve was welcomed as %+v", eve.Welcome)
	}
	ann.Ping()
	if elsewhere := s.JoinAs(s.Create(``).URL, proto.Join{Name: "Ann", Token: ann.Token}); elsewhere.ID != ann.ID {
		t.Error("a token proves another id in another room")
	}
}

func TestNamesAreCleanedAndStayText(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	for typed, want := range map[string]string{
		`<img src="x">`: `<img src="x">`, "\u202eAnn\n": "Ann", "محمد 李 👩\u200d🚀": "محمد 李 👩\u200d🚀",
		"x" + strings.Repeat("\u0338", 40): "x\u0338\u0338\u0338",
	} {
		if p := s.Join(s.Create(``).URL, typed); p.Name != want || p.View().Room.Players[0].Name != want {
			t.Errorf("%+q became %+q, want %+q", typed, p.Name, want)
		}
	}
}

func TestACodeJoinsHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	typed := strings.NewReplacer("0", "o", "1", "l").Replace(" " + strings.ToLower(room.Code[:3]+"-"+room.Code[3:]) + " ")
	ann := s.Join(s.URL+"/r/"+url.PathEscape(typed), "Ann")
	if bob := s.Join(" "+room.URL+"\n", "Bob"); bob.View().Room.Host != ann.ID {
		t.Error("the typed code and the pasted link lead to different rooms")
	}
	asHost := s.With("Authorization", "bearer "+room.HostKey)
	if match := harness.Decode[proto.Match](t, asHost.Get("/api/v1/rooms/"+url.PathEscape(typed)), http.StatusOK); match.Code != room.Code {
		t.Errorf("the match is that of %s", match.Code)
	}
}

func TestACutAtAnyStepOfJoiningLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"seats":10}}`)
		request := "GET /ws/" + room.Code + " HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
		for _, sent := range []int{0, len(request) / 2, len(request)} {
			conn := s.Connect()
			_, _ = conn.Write([]byte(request[:sent]))
			conn.Close()
		}
		join := harness.Frame(harness.TextFrame, `{"type":"join","name":"Ann"}`)
		for _, sent := range []int{0, 1, 7, len(join) - 1, len(join)} {
			socket := s.Open("/ws/" + room.Code)
			_, _ = socket.Wire.Write(join[:sent])
			socket.Wire.Cut()
		}
		welcomed, _ := s.TryJoin(room.URL, proto.Join{Name: "Bob"})
		welcomed.Wire.Cut()
		ann, bob := s.Duel(room)
		ann.UntilPhase(proto.Countdown)
		ann.Wire.Cut()
		bob.Wire.Cut()

		seated := func() int { return s.OpenRoom(room.Code).Players }
		time.Sleep(time.Second)
		for _, series := range []string{harness.Players, harness.Spectators, harness.Unjoined} {
			s.WantMetric(series, 0)
		}
		if n := seated(); n != 4 {
			t.Errorf("%d seats are held, want one for each whole join", n)
		}
		if time.Sleep(62 * time.Second); seated() != 0 {
			t.Errorf("%d seats are held after a minute", seated())
		}
		time.Sleep(5 * time.Minute)
		s.WantMetric("rowfall_rooms", 0)
		s.WantNoEntry(room.URL, proto.Join{Token: ann.Token, Name: "Ann"}, proto.CodeRoomNotFound, "")
		s.WantNoEntry(room.WatchURL, proto.Join{}, proto.CodeRoomNotFound, "")
	})
}
