package server_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestAWatchLinkLearnsNoSecret(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		early := s.Join(room.WatchURL, "")
		ann, bob := s.Join(room.HostURL, "Ann "+room.Code), s.Join(room.URL, strings.ToLower(room.Code))
		ann.Must(&proto.Say{Text: "come to " + room.URL})
		bob.Must(&proto.Say{Text: room.Code[:3] + "-" + room.Code[3:]})
		harness.Ready(ann, bob)
		ann.PlayUntil(func(b proto.Board) bool { return b.Sent > 0 })
		late := s.JoinAs(room.WatchURL, proto.Join{Role: proto.RolePlayer, Token: bob.Token})
		for _, msg := range []any{&proto.Sit{}, &proto.Ready{Ready: true}, &proto.Say{Text: "hello"}} {
			harness.WantRefusal(t, late.Try(msg), proto.CodeForbidden, "only watch")
		}
		for _, watcher := range []*harness.Player{early, late} {
			b := watcher.Until("Bob is under attack", func(v harness.View) bool { return v.Boards[1] != nil && v.Boards[1].Pending > 0 }).Boards[1]
			if b.Own || b.Next != b.Next.First(b.Previews) || b.Garbage != (engine.GarbageQueue{}) {
				t.Errorf("a watcher knows what is to come: %+v", b)
			}
		}
		bob.TopOut()

		for _, watcher := range []*harness.Player{early, late} {
			watcher.Result()
			heard := strings.ToLower(strings.ReplaceAll(watcher.Wire.Heard.String(), "-", ""))
			if !strings.Contains(heard, "come to") {
				t.Error("a watcher heard no chat")
			}
			for _, secret := range []string{room.Code, room.HostKey, ann.Token, bob.Token, `"token"`, `"seed"`} {
				if strings.Contains(heard, strings.ToLower(strings.ReplaceAll(secret, "-", ""))) {
					t.Errorf("a watcher heard %s", secret)
				}
			}
		}
	})
}

func TestRevokingTheWatchLink(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	host, watcher := s.Join(room.HostURL, "Host"), s.Join(room.WatchURL, "")
	guest := s.JoinAs(room.URL, proto.Join{Name: "Guest", Role: proto.RoleSpectator})

	host.Must(&proto.Access{NewWatchKey: true})
	watcher.WantClosed(proto.CloseRemoved, proto.CodeKicked, "revoked")
	s.WantNoEntry(room.WatchURL, proto.Join{}, proto.CodeRoomNotFound, "")
	key := guest.Until("there is a new link", func(v harness.View) bool { return v.You.WatchKey != room.WatchKey }).You.WatchKey
	s.Join(s.URL+"/w/"+key, "")
	if strings.Contains(watcher.Wire.Heard.String(), key) {
		t.Error("the old link's holder was told the new one")
	}
}

func TestNothingReachesADelayedSpectatorEarly(t *testing.T) {
	t.Parallel()
	const delay = 2 * time.Minute
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"public":true,"settings":{"spectator_delay":120}}`)
		opened := time.Now()
		audience := []*harness.Player{s.Join(room.WatchURL, ""), s.JoinAs(room.URL, proto.Join{Name: "Cat", Role: proto.RoleSpectator})}
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(5))
		ann.Must(&proto.Say{Text: "watch this"})
		audience = append(audience, s.Join(room.WatchURL, ""))
		if listed := s.Get("/api/v1/rooms").Body; !strings.Contains(listed, `"phase":"lobby"`) || audience[0].Ping().Tick != 0 {
			t.Errorf("the list or a pong tells of the round: %s", listed)
		}
		bob.TopOut()
		round := ann.Result().Round.String()

		time.Sleep(delay - time.Since(opened) - time.Second/engine.TickRate)
		audience = append(audience, s.Join(room.WatchURL, ""))
		for _, p := range audience {
			for _, news := range []string{`"Ann"`, "watch this", round} {
				if strings.Contains(p.Wire.Heard.String(), news) {
					t.Errorf("a spectator heard %q before anything was due", news)
				}
			}
		}

		// The round's id comes with its start, and must not open its end.
		audience[0].Until("the round starts", func(v harness.View) bool { return v.Start.Round.String() == round })
		for _, path := range []string{"/api/v1/rounds/" + round, "/api/v1/rounds/" + round + "/replay"} {
			if a := s.Get(path); a.Status != http.StatusNotFound {
				t.Errorf("%s answers %d while spectators still watch the round", path, a.Status)
			}
		}

		live := milestones(ann.View().Events)
		for _, p := range audience {
			p.Result()
			for kind, at := range milestones(p.View().Events) {
				if late := at.Sub(live[kind]); late < delay-time.Second/engine.TickRate || late > delay+time.Second {
					t.Errorf("the first %v reached a spectator after %v", kind, late)
				}
			}
			if v := p.View(); v.Boards[0].Board != ann.View().Own.Board || len(harness.All[proto.Chat](v.Events)) != 1 {
				t.Error("a spectator did not see all that happened")
			}
		}
		time.Sleep(5 * time.Second)
		harness.Fetch[proto.Round](s.Site, "/api/v1/rounds/"+round)
	})
}

// milestones returns when each kind of news first came.
func milestones(events []harness.Event) map[reflect.Type]time.Time {
	first := map[reflect.Type]time.Time{}
	for _, e := range events {
		switch e.Msg.(type) {
		case *proto.Start, *proto.Frame, *proto.Chat, *proto.Result:
			if kind := reflect.TypeOf(e.Msg); first[kind].IsZero() {
				first[kind] = e.At
			}
		}
	}
	return first
}
