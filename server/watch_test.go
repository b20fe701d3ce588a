package server_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestAWatchLinkLearnsNoSecret(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s site) {
		room := s.create(quickStart)
		early := s.join(room.WatchURL, "")
		ann, bob := s.join(room.HostURL, "Ann "+room.Code), s.join(room.URL, strings.ToLower(room.Code))
		ann.must(&proto.Say{Text: "come to " + room.URL})
		bob.must(&proto.Say{Text: room.Code[:3] + "-" + room.Code[3:]})
		ready(ann, bob)
		ann.playUntil(func(b proto.Board) bool { return b.Sent > 0 })
		late := s.joinAs(room.WatchURL, proto.Join{Role: proto.RolePlayer, Token: bob.Token})
		for _, msg := range []any{&proto.Sit{}, &proto.Ready{Ready: true}, &proto.Say{Text: "hello"}} {
			wantRefusal(t, late.try(msg), proto.CodeForbidden, "only watch")
		}
		for _, watcher := range []*peer{early, late} {
			b := watcher.until("Bob is under attack", func(v view) bool { return v.boards[1] != nil && v.boards[1].Pending > 0 }).boards[1]
			if b.Own || b.Next != b.Next.First(b.Previews) || b.Garbage != (engine.GarbageQueue{}) {
				t.Errorf("a watcher knows what is to come: %+v", b)
			}
		}
		bob.topOut()

		for _, watcher := range []*peer{early, late} {
			watcher.result()
			heard := strings.ToLower(strings.ReplaceAll(watcher.wire.heard.String(), "-", ""))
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
	s := start(t, server.Config{})
	room := s.create(``)
	host, watcher := s.join(room.HostURL, "Host"), s.join(room.WatchURL, "")
	guest := s.joinAs(room.URL, proto.Join{Name: "Guest", Role: proto.RoleSpectator})

	host.must(&proto.Access{NewWatchKey: true})
	watcher.wantClosed(proto.CloseRemoved, proto.CodeKicked, "revoked")
	s.wantNoEntry(room.WatchURL, proto.Join{}, proto.CodeRoomNotFound, "")
	key := guest.until("there is a new link", func(v view) bool { return v.you.WatchKey != room.WatchKey }).you.WatchKey
	s.join(s.url+"/w/"+key, "")
	if strings.Contains(watcher.wire.heard.String(), key) {
		t.Error("the old link's holder was told the new one")
	}
}

func TestNothingReachesADelayedSpectatorEarly(t *testing.T) {
	t.Parallel()
	const delay = 2 * time.Minute
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		room := s.create(`{"public":true,"settings":{"spectator_delay":120}}`)
		opened := time.Now()
		audience := []*peer{s.join(room.WatchURL, ""), s.joinAs(room.URL, proto.Join{Name: "Cat", Role: proto.RoleSpectator})}
		ann, bob := s.duel(room)
		ann.playUntil(placed(5))
		ann.must(&proto.Say{Text: "watch this"})
		audience = append(audience, s.join(room.WatchURL, ""))
		if listed := s.get("/api/v1/rooms").body; !strings.Contains(listed, `"phase":"lobby"`) || audience[0].ping().Tick != 0 {
			t.Errorf("the list or a pong tells of the round: %s", listed)
		}
		bob.topOut()
		round := ann.result().Round.String()

		time.Sleep(delay - time.Since(opened) - time.Second/engine.TickRate)
		audience = append(audience, s.join(room.WatchURL, ""))
		for _, p := range audience {
			for _, news := range []string{`"Ann"`, "watch this", round} {
				if strings.Contains(p.wire.heard.String(), news) {
					t.Errorf("a spectator heard %q before anything was due", news)
				}
			}
		}

		// The round's id comes with its start, and must not open its end.
		audience[0].until("the round starts", func(v view) bool { return v.start.Round.String() == round })
		for _, path := range []string{"/api/v1/rounds/" + round, "/api/v1/rounds/" + round + "/replay"} {
			if a := s.get(path); a.status != http.StatusNotFound {
				t.Errorf("%s answers %d while spectators still watch the round", path, a.status)
			}
		}

		live := milestones(ann.view().events)
		for _, p := range audience {
			p.result()
			for kind, at := range milestones(p.view().events) {
				if late := at.Sub(live[kind]); late < delay-time.Second/engine.TickRate || late > delay+time.Second {
					t.Errorf("the first %v reached a spectator after %v", kind, late)
				}
			}
			if v := p.view(); v.boards[0].Board != ann.view().own.Board || len(all[proto.Chat](v.events)) != 1 {
				t.Error("a spectator did not see all that happened")
			}
		}
		time.Sleep(5 * time.Second)
		decode[proto.Round](t, s.get("/api/v1/rounds/"+round), http.StatusOK)
	})
}

// milestones returns when each kind of news first came.
func milestones(events []event) map[reflect.Type]time.Time {
	first := map[reflect.Type]time.Time{}
	for _, e := range events {
		switch e.msg.(type) {
		case *proto.Start, *proto.Frame, *proto.Chat, *proto.Result:
			if kind := reflect.TypeOf(e.msg); first[kind].IsZero() {
				first[kind] = e.at
			}
		}
	}
	return first
}
