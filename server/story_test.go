package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
)

const (
	players    = `rowfall_connections{role="player"}`
	spectators = `rowfall_connections{role="spectator"}`
	unjoined   = `rowfall_connections{role="none"}`
)

func disconnects(reason string) string { return `rowfall_disconnects_total{reason="` + reason + `"}` }

func TestADuelWithALateSpectatorAndARematch(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s site) {
		rising := []string{
			"rowfall_tick_lag_seconds_count", "rowfall_round_trip_seconds_count",
			`rowfall_messages_total{direction="in"}`, `rowfall_message_bytes_total{direction="out"}`,
		}
		for _, series := range append(rising, "rowfall_rooms", players, spectators, "rowfall_rounds_total", "rowfall_garbage_lines_total") {
			s.wantMetric(series, 0)
		}
		room := s.create(quickStart)
		ann, bob := s.duel(room)
		dealt := func(v view) bool { return v.own.Piece.Kind != engine.Empty }
		if a, b := ann.until("there are pieces", dealt).own, bob.until("there are pieces", dealt).own; a.Piece.Kind != b.Piece.Kind || a.Next != b.Next {
			t.Errorf("Ann has %v and %v, and Bob %v and %v", a.Piece, a.Next, b.Piece, b.Next)
		}

		attack := ann.playUntil(func(b proto.Board) bool { return b.Pieces >= 50 && b.Sent > 0 })
		cat := s.join(room.URL, "Cat")
		if cat.Role != proto.RoleSpectator {
			t.Errorf("Cat came during the round, and is a %s", cat.Role)
		}
		s.wantMetric(players, 2)
		s.wantMetric(spectators, 1)
		bob.until("garbage is due", func(v view) bool { return v.own.Pending > 0 })
		ann.until("Bob's garbage is ready", func(v view) bool { return v.boards[1].Due > 0 })
		bob.topOut()

		for _, p := range []*peer{ann, bob, cat} {
			if res := p.result(); !slices.Equal(res.Winners, []int{0}) || res.Standings[0].Lines < attack.Lines || res.Standings[1].Received == 0 {
				t.Errorf("%s got the result %+v", p.Name, res)
			}
		}
		for seat, owner := range []*peer{ann, bob} {
			if own, watched := owner.view().own, cat.view().boards[seat]; own.Board != watched.Board || own.Score != watched.Score {
				t.Errorf("Cat sees %+v, and %s sees %+v", watched, owner.Name, own)
			}
		}
		s.wantMetric("rowfall_rooms", 1)
		s.wantMetric("rowfall_rounds_total", 1)
		s.wantMetric("rowfall_garbage_lines_total", float64(ann.result().Standings[0].Sent))
		for _, series := range rising {
			if s.metric(series) == 0 {
				t.Errorf("%s is still 0", series)
			}
		}

		first := ann.result().Round
		ready(ann, bob)
		ann.until("a rematch has begun", func(v view) bool { return v.start.Round != first && v.room.Phase == proto.Playing })
		ann.send(&proto.Leave{})
		ann.wantClosed(proto.CloseLeft, "", "")
		bob.until("he has won it", func(v view) bool {
			return v.result != nil && v.result.Round != first && slices.Equal(v.result.Winners, []int{1})
		})
		s.awaitMetric(disconnects("left"), 1)
	})
}

func TestEachSubprotocolCarriesFramesItsOwnWay(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(quickStart)
	ann, _ := s.duel(room)
	ann.untilPhase(proto.Playing)
	for offered, want := range map[string]string{"": "{", proto.JSONProtocol: "{", proto.BinaryProtocol: "\x02", "other " + proto.BinaryProtocol: "\x02"} {
		socket := s.open("/ws/watch/"+room.WatchKey, strings.Fields(offered)...)
		socket.say(`{"type":"join","added_later":true}`)
		for ctx := s.context(); ; {
			_, data, err := socket.Read(ctx)
			if err != nil {
				t.Fatal(err)
			}
			if data[0] != '{' || strings.HasPrefix(string(data), `{"type":"frame"`) {
				if string(data[:1]) != want {
					t.Errorf("with %q on offer, a frame is %q", offered, data)
				}
				break
			}
		}
		_ = socket.CloseNow()
	}
}

func TestATournamentScriptReadsItsWinner(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s site) {
		room, err := client.CreateRoom(s.context(), s.url, proto.NewRoom{
			Settings: []byte(`{"countdown":1,"first_to":2}`), Reserved: []proto.Reservation{{Name: "Ann"}, {Name: "Bob"}},
		}, s.options())
		if err != nil {
			t.Fatal(err)
		}
		stranger := s.join(room.URL, "Stranger")
		wantRefusal(t, stranger.try(&proto.Sit{}), proto.CodeForbidden, "reserved")
		wantRefusal(t, stranger.try(&proto.StartNow{}), proto.CodeNotHost, "")
		s.wantNoEntry(room.URL, proto.Join{Name: "Forger", SeatKey: room.WatchKey}, proto.CodeWrongKey, "seat")

		bob, ann := s.join(room.Seats[1].URL, "Not Bob"), s.join(room.Seats[0].URL, "")
		ready(ann, bob)
		for range 2 {
			ann.topOut()
		}
		bob.until("the match is decided", func(v view) bool { return v.room.Decided })

		match, err := client.GetMatch(s.context(), s.url, room.Code, room.HostKey, s.options())
		if err != nil || !match.Over || match.Winner == nil || match.Winner.Name != "Bob" || match.Winner.Wins != 2 {
			t.Fatalf("the match is %+v (%v), want two wins for Bob", match, err)
		}
		results := all[proto.Result](bob.view().events)
		if len(match.Rounds) != 2 || match.Rounds[0] != results[0].Round || match.Rounds[1] != results[1].Round {
			t.Errorf("the rounds are %v", match.Rounds)
		}
		_, err = client.GetMatch(s.context(), s.url, room.Code, room.Seats[0].Key, s.options())
		wantRefusal(t, err, proto.CodeWrongKey, "host key")
	})
}

func TestNoSecretReachesTheLogOrTheMetrics(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	const password, wrong, changed = "swordfish", "sword-fish", "hunter2hunter2"
	room := s.create(`{"password":"` + password + `","reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
	host, ann := s.join(room.HostURL, "Host"), s.join(room.Seats[0].URL, "")
	guest := s.joinAs(room.URL, proto.Join{Name: "Guest", Password: password})
	s.join(room.WatchURL, "")
	s.wantNoEntry(room.URL, proto.Join{Name: "Eve", Password: wrong}, proto.CodeWrongPassword, "")
	host.must(&proto.Access{Password: new(changed)})
	wantRefusal(t, guest.try(frame(textFrame, `{"type":"join","token":"`+guest.Token)), proto.CodeBadMessage, "")
	decode[proto.Match](t, s.with("Authorization", "Bearer "+room.HostKey).get("/api/v1/rooms/"+room.Code), http.StatusOK)

	metrics := s.get("/metrics").body
	s.stop()
	if !strings.Contains(s.log.String(), "socket refused") {
		t.Fatalf("the log is not at its most talkative:\n%s", s.log)
	}
	for where, text := range map[string]string{"log": s.log.String(), "metrics": metrics, "guest's socket": guest.wire.heard.String()} {
		secrets := []string{password, wrong, changed, room.HostKey, room.Seats[0].Key, host.Token, ann.Token}
		if where != "guest's socket" {
			secrets = append(secrets, guest.Token, room.WatchKey)
		}
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("%s is in the %s", secret, where)
			}
		}
	}
}
