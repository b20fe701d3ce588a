package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
)

func TestADuelWithALateSpectatorAndARematch(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s *harness.Server) {
		rising := []string{
			"rowfall_tick_lag_seconds_count", "rowfall_round_trip_seconds_count",
			`rowfall_messages_total{direction="in"}`, `rowfall_message_bytes_total{direction="out"}`,
		}
		for _, series := range append(rising, "rowfall_rooms", harness.Players, harness.Spectators, "rowfall_rounds_total", "rowfall_garbage_lines_total") {
			s.WantMetric(series, 0)
		}
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		dealt := func(v harness.View) bool { return v.Own.Piece.Kind != engine.Empty }
		if a, b := ann.Until("there are pieces", dealt).Own, bob.Until("there are pieces", dealt).Own; a.Piece.Kind != b.Piece.Kind || a.Next != b.Next {
			t.Errorf("Ann has %v and %v, and Bob %v and %v", a.Piece, a.Next, b.Piece, b.Next)
		}

		attack := ann.PlayUntil(func(b proto.Board) bool { return b.Pieces >= 50 && b.Sent > 0 })
		cat := s.Join(room.URL, "Cat")
		if cat.Role != proto.RoleSpectator {
			t.Errorf("Cat came during the round, and is a %s", cat.Role)
		}
		s.WantMetric(harness.Players, 2)
		s.WantMetric(harness.Spectators, 1)
		bob.Until("garbage is due", func(v harness.View) bool { return v.Own.Pending > 0 })
		ann.Until("Bob's garbage is ready", func(v harness.View) bool { return v.Boards[1].Due > 0 })
		bob.TopOut()

		for _, p := range []*harness.Player{ann, bob, cat} {
			if res := p.Result(); !slices.Equal(res.Winners, []int{0}) || res.Standings[0].Lines < attack.Lines || res.Standings[1].Received == 0 {
				t.Errorf("%s got the result %+v", p.Name, res)
			}
		}
		for seat, owner := range []*harness.Player{ann, bob} {
			if own, watched := owner.View().Own, cat.View().Boards[seat]; own.Board != watched.Board || own.Score != watched.Score {
				t.Errorf("Cat sees %+v, and %s sees %+v", watched, owner.Name, own)
			}
		}
		s.WantMetric("rowfall_rooms", 1)
		s.WantMetric("rowfall_rounds_total", 1)
		s.WantMetric("rowfall_garbage_lines_total", float64(ann.Result().Standings[0].Sent))
		for _, series := range rising {
			if s.Metric(series) == 0 {
				t.Errorf("%s is still 0", series)
			}
		}

		first := ann.Result().Round
		harness.Ready(ann, bob)
		ann.Until("a rematch has begun", func(v harness.View) bool { return v.Start.Round != first && v.Room.Phase == proto.Playing })
		ann.Send(&proto.Leave{})
		ann.WantClosed(proto.CloseLeft, "", "")
		bob.Until("he has won it", func(v harness.View) bool {
			return v.Result != nil && v.Result.Round != first && slices.Equal(v.Result.Winners, []int{1})
		})
		s.AwaitMetric(harness.Disconnects("left"), 1)
	})
}

func TestEachSubprotocolCarriesFramesItsOwnWay(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(harness.StillRoom)
	ann, _ := s.Duel(room)
	ann.UntilPhase(proto.Playing)
	for offered, want := range map[string]string{"": "{", proto.JSONProtocol: "{", proto.BinaryProtocol: "\x02", "other " + proto.BinaryProtocol: "\x02"} {
		socket := s.Open("/ws/watch/"+room.WatchKey, strings.Fields(offered)...)
		socket.Say(`{"type":"join","added_later":true}`)
		for ctx := s.Context(); ; {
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
	inBothProtocols(t, func(t *testing.T, s *harness.Server) {
		room, err := client.CreateRoom(s.Context(), s.URL, proto.NewRoom{
			Settings: []byte(`{"countdown":1,"first_to":2}`), Reserved: []proto.Reservation{{Name: "Ann"}, {Name: "Bob"}},
		}, s.Options())
		if err != nil {
			t.Fatal(err)
		}
		stranger := s.Join(room.URL, "Stranger")
		harness.WantRefusal(t, stranger.Try(&proto.Sit{}), proto.CodeForbidden, "reserved")
		harness.WantRefusal(t, stranger.Try(&proto.StartNow{}), proto.CodeNotHost, "")
		s.WantNoEntry(room.URL, proto.Join{Name: "Forger", SeatKey: room.WatchKey}, proto.CodeWrongKey, "seat")

		bob, ann := s.Join(room.Seats[1].URL, "Not Bob"), s.Join(room.Seats[0].URL, "")
		harness.Ready(ann, bob)
		for range 2 {
			ann.TopOut()
		}
		bob.Until("the match is decided", func(v harness.View) bool { return v.Room.Decided })

		match, err := client.GetMatch(s.Context(), s.URL, room.Code, room.HostKey, s.Options())
		if err != nil || !match.Over || match.Winner == nil || match.Winner.Name != "Bob" || match.Winner.Wins != 2 {
			t.Fatalf("the match is %+v (%v), want two wins for Bob", match, err)
		}
		results := harness.All[proto.Result](bob.View().Events)
		if len(match.Rounds) != 2 || match.Rounds[0] != results[0].Round || match.Rounds[1] != results[1].Round {
			t.Errorf("the rounds are %v", match.Rounds)
		}
		_, err = client.GetMatch(s.Context(), s.URL, room.Code, room.Seats[0].Key, s.Options())
		harness.WantRefusal(t, err, proto.CodeWrongKey, "host key")
	})
}

func TestNoSecretReachesTheLogOrTheMetrics(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	const password, wrong, changed = "swordfish", "sword-fish", "hunter2hunter2"
	room := s.Create(`{"password":"` + password + `","reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
	host, ann := s.Join(room.HostURL, "Host"), s.Join(room.Seats[0].URL, "")
	guest := s.JoinAs(room.URL, proto.Join{Name: "Guest", Password: password})
	s.Join(room.WatchURL, "")
	s.WantNoEntry(room.URL, proto.Join{Name: "Eve", Password: wrong}, proto.CodeWrongPassword, "")
	host.Must(&proto.Access{Password: new(changed)})
	harness.WantRefusal(t, guest.Try(harness.Frame(harness.TextFrame, `{"type":"join","token":"`+guest.Token)), proto.CodeBadMessage, "")
	harness.Decode[proto.Match](t, s.With("Authorization", "Bearer "+room.HostKey).Get("/api/v1/rooms/"+room.Code), http.StatusOK)

	metrics := s.Get("/metrics").Body
	s.Stop()
	if !strings.Contains(s.Log.String(), "socket refused") {
		t.Fatalf("the log is not at its most talkative:\n%s", s.Log)
	}
	for where, text := range map[string]string{"log": s.Log.String(), "metrics": metrics, "guest's socket": guest.Wire.Heard.String()} {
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
