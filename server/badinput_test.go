package server_test

import (
	"bytes"
	"crypto/rand"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// padded returns a message of exactly size bytes.
func padded(size int) string {
	const message = `{"type":"sit"}`
	return message + strings.Repeat(" ", size-len(message))
}

func TestABadMessageIsRefusedAndTheGameGoesOn(t *testing.T) {
	t.Parallel()
	inBothProtocols(t, func(t *testing.T, s *harness.Server) {
		ann, bob := s.Duel(s.Create(harness.StillRoom))
		ann.UntilPhase(proto.Playing)
		text := func(s string) []byte { return harness.Frame(harness.TextFrame, s) }
		input, _ := (&proto.Input{Seq: 1, Actions: []engine.Action{engine.Left, engine.Hard}}).AppendBinary(nil)
		for _, c := range []struct {
			msg   any
			cause string
		}{
			{text(``), "malformed JSON"},
			{text(`{"type":"ready","ready":tr`), "malformed JSON"},
			{text(`[1]`), "JSON object"},
			{text("{\"type\":\"chat\",\"text\":\"\xc3\"}"), "UTF-8"},
			{text(`{}`), "unknown message type"},
			{text(`{"type":"welcome"}`), `"welcome"`},
			{text(`{"type":"ready","ready":"yes"}`), `"ready" cannot be string`},
			{text(`{"type":"input","seq":1,"actions":["hard","teleport"]}`), `"teleport"`},
			{text(`{"type":"input","seq":0,"actions":[]}`), "seq"},
			{text(`{"type":"input","seq":1,"actions":[],"round":"x"}`), "UUID"},
			{text(`{"type":"join","name":"Again"}`), "already joined"},
			{harness.Frame(harness.BinaryFrame, ""), "unknown message type"},
			{harness.Frame(harness.BinaryFrame, string(input[:len(input)-1])), "truncated"},
			{harness.Frame(harness.BinaryFrame, string(input[:len(input)-1])+"\x63"), "unknown action 99"},
			{&proto.Input{Seq: 1, Actions: make([]engine.Action, 257)}, "at most 256 actions"},
			{&proto.Focus{Seats: []int{0, 1, 2, 3, 4}}, "at most 4"},
			{&proto.Say{Text: "\u200b"}, "visible"},
		} {
			harness.WantRefusal(t, ann.Try(c.msg), proto.CodeBadMessage, c.cause)
		}
		ann.Must(text(padded(4096)))
		ann.Must(slices.Concat(harness.Frame(harness.FirstFragment, `{"type"`), harness.Frame(harness.PingFrame, ""), harness.Frame(harness.LastFragment, `:"sit"}`)))
		ann.Must(&proto.Focus{Seats: []int{-1, 1 << 30}})
		if ack := ann.View().Own.Ack; ack != 0 {
			t.Errorf("input %d was applied", ack)
		}
		ann.PlayUntil(harness.Placed(2))
		if v := bob.Until("Ann plays", func(v harness.View) bool { return v.Boards[0] != nil && v.Boards[0].Pieces >= 2 }); v.Refusal != nil {
			t.Errorf("Bob was told: %v", v.Refusal)
		}
	})
}

func TestARefusedJoinSaysWhyAndCloses(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(`{"password":"sesame"}`)
	ann := s.Join(room.HostURL, "Ann")
	for _, c := range []struct{ path, first, code, cause string }{
		{"UUUUUU", `{"type":"join","name":"Bob"}`, "room_not_found", "no such room"},
		{"watch/" + room.Code, `{"type":"join"}`, "room_not_found", "no such room"},
		{room.WatchKey, `{"type":"join","name":"Bob"}`, "room_not_found", "no such room"},
		{room.Code, `{"type":"join","name":"Bob"}`, "wrong_password", "needs its password"},
		{room.Code, `{"type":"join","name":"Bob","password":"Sesame"}`, "wrong_password", "not this room's password"},
		{room.Code, `{"type":"join","name":"Bob","host_key":"guess"}`, "wrong_key", "host key"},
		{room.Code, `{"type":"join","name":"\u200b\u3164"}`, "bad_name", "visible"},
		{room.Code, `{"type":"join","name":"` + strings.Repeat("b", 25) + `"}`, "bad_name", "24"},
		{room.Code, `{"type":"join","name":"Bob","role":"king"}`, "bad_message", `"king"`},
		{room.Code, `{"type":"join","name":"Bob","rules_version":999}`, "outdated_client", "Reload"},
		{room.Code, `{"type":"ready"}`, "bad_message", "must be a join"},
		{room.Code, `hello`, "bad_message", "malformed JSON"},
		{room.Code, padded(4097), "bad_message", "4096 bytes"},
	} {
		socket := s.Open("/ws/" + c.path)
		socket.Say(c.first)
		closeCode, why := socket.LastWords()
		if harness.WantRefusal(t, why, c.code, c.cause); closeCode != proto.CloseRefused {
			t.Errorf("%.60s: the close code is %d", c.first, closeCode)
		}
	}
	ann.Ping()
	if states := harness.All[proto.Room](ann.View().Events); len(states) != 1 {
		t.Errorf("the room's state changed: %+v", states[len(states)-1])
	}
}

func TestAFloodClosesItsOwnSocketAlone(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(harness.StillRoom)
	ann, _ := s.Duel(room)
	input, _ := (&proto.Input{Seq: 1, Actions: make([]engine.Action, proto.MaxInputActions)}).AppendBinary(nil)
	emptyFragments := func(n int) []byte { return bytes.Repeat(harness.Frame(harness.Fragment, ""), n) }
	for name, c := range map[string]struct {
		frames      []byte
		closeCode   int
		code, cause string
	}{
		"one big message":  {harness.Frame(harness.TextFrame, padded(60_000)), proto.CloseRefused, "bad_message", "4096 bytes"},
		"big in fragments": {slices.Concat(harness.Frame(harness.FirstFragment, padded(4000)), harness.Frame(harness.Fragment, padded(4000))), proto.CloseRefused, "bad_message", "4096 bytes"},
		"messages":         {bytes.Repeat(harness.Frame(harness.TextFrame, `{"type":"stand"}`), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"bad messages":     {bytes.Repeat(harness.Frame(harness.TextFrame, `?`), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"actions":          {bytes.Repeat(harness.Frame(harness.BinaryFrame, string(input)), 100), proto.CloseBusy, "rate_limited", "600 actions"},
		"pings":            {bytes.Repeat(harness.Frame(harness.PingFrame, ""), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"pongs":            {bytes.Repeat(harness.Frame(harness.PongFrame, ""), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"empty fragments":  {slices.Concat(harness.Frame(harness.FirstFragment, ""), emptyFragments(12_000)), proto.CloseRefused, "bad_message", "4096 bytes"},
		"empty fragments between pongs": {
			slices.Concat(harness.Frame(harness.FirstFragment, ""), bytes.Repeat(append(emptyFragments(1000), harness.Frame(harness.PongFrame, "")...), 12)),
			proto.CloseRefused, "bad_message", "4096 bytes",
		},
	} {
		t.Run(name, func(t *testing.T) {
			eve := s.In(t).Join(room.URL, "Eve")
			eve.Send(c.frames)
			eve.WantClosed(c.closeCode, c.code, c.cause)
		})
	}
	ann.PlayUntil(harness.Placed(5))
	s.AwaitMetric(harness.Disconnects("limited"), 5)
}

func TestNothingThatAClientSendsAddsAMetricSeries(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{ExemptNetworks: harness.Loopback})
	series := func() int { return strings.Count(s.Get("/metrics").Body, "\nrowfall_") }
	before := series()
	ann := s.Join(s.Create(``).URL, "Ann")
	for range 20 {
		word := rand.Text()
		for _, path := range []string{"/", "/r/", "/assets/", "/api/v1/rooms/", "/api/v1/rounds/"} {
			s.Get(path + word)
		}
		s.Request(word, "/", "")
		s.WantNoEntry(s.URL+"/r/"+word, proto.Join{Name: "Eve"}, proto.CodeRoomNotFound, "")
		harness.WantRefusal(t, ann.Try(harness.Frame(harness.TextFrame, `{"type":"`+word+`"}`)), proto.CodeBadMessage, word)
	}
	if after := series(); after != before || before == 0 {
		t.Errorf("there were %d series, and now there are %d", before, after)
	}
}

func TestAPanicClosesOneRoom(t *testing.T) {
	t.Parallel()
	// The log is the one thing from outside that a room calls as it runs.
	log := &harness.Transcript{}
	s := harness.Start(t, server.Config{Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.MessageKey && a.Value.String() == "round ended" {
				panic("a gremlin")
			}
			return a
		},
	}))})
	doomed := s.Create(harness.StillRoom)
	ann, bob := s.Duel(doomed)
	cat, _ := s.Duel(s.Create(harness.StillRoom))
	ann.UntilPhase(proto.Playing)
	ann.Send(&proto.Stand{})

	bob.WantClosed(proto.CloseRoomGone, proto.CodeInternal, "had to close")
	cat.PlayUntil(harness.Placed(5))
	s.WantMetric("rowfall_room_panics_total", 1)
	s.WantMetric("rowfall_rooms", 1)
	harness.WantError(t, s.Get("/api/v1/rooms/"+doomed.Code), http.StatusNotFound, proto.CodeRoomNotFound, "")
	if text := log.String(); !strings.Contains(text, "a gremlin") || !strings.Contains(text, "stack=") {
		t.Errorf("the log has no cause and stack:\n%s", text)
	}
}
