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
	inBothProtocols(t, func(t *testing.T, s site) {
		ann, bob := s.duel(s.create(quickStart))
		ann.untilPhase(proto.Playing)
		text := func(s string) []byte { return frame(textFrame, s) }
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
			{frame(binaryFrame, ""), "unknown message type"},
			{frame(binaryFrame, string(input[:len(input)-1])), "truncated"},
			{frame(binaryFrame, string(input[:len(input)-1])+"\x63"), "unknown action 99"},
			{&proto.Input{Seq: 1, Actions: make([]engine.Action, 257)}, "at most 256 actions"},
			{&proto.Focus{Seats: []int{0, 1, 2, 3, 4}}, "at most 4"},
			{&proto.Say{Text: "\u200b"}, "visible"},
		} {
			wantRefusal(t, ann.try(c.msg), proto.CodeBadMessage, c.cause)
		}
		ann.must(text(padded(4096)))
		ann.must(slices.Concat(frame(firstFragment, `{"type"`), frame(pingFrame, ""), frame(lastFragment, `:"sit"}`)))
		ann.must(&proto.Focus{Seats: []int{-1, 1 << 30}})
		if ack := ann.view().own.Ack; ack != 0 {
			t.Errorf("input %d was applied", ack)
		}
		ann.playUntil(placed(2))
		if v := bob.until("Ann plays", func(v view) bool { return v.boards[0] != nil && v.boards[0].Pieces >= 2 }); lastRefusal(v.events) != nil {
			t.Errorf("Bob was told: %v", lastRefusal(v.events))
		}
	})
}

func TestARefusedJoinSaysWhyAndCloses(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(`{"password":"sesame"}`)
	ann := s.join(room.HostURL, "Ann")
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
		socket := s.open("/ws/" + c.path)
		socket.say(c.first)
		closeCode, why := socket.lastWords()
		if wantRefusal(t, why, c.code, c.cause); closeCode != proto.CloseRefused {
			t.Errorf("%.60s: the close code is %d", c.first, closeCode)
		}
	}
	ann.ping()
	if states := all[proto.Room](ann.view().events); len(states) != 1 {
		t.Errorf("the room's state changed: %+v", states[len(states)-1])
	}
}

func TestAFloodClosesItsOwnSocketAlone(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(quickStart)
	ann, _ := s.duel(room)
	input, _ := (&proto.Input{Seq: 1, Actions: make([]engine.Action, proto.MaxInputActions)}).AppendBinary(nil)
	emptyFragments := func(n int) []byte { return bytes.Repeat(frame(fragment, ""), n) }
	for name, c := range map[string]struct {
		frames      []byte
		closeCode   int
		code, cause string
	}{
		"one big message":  {frame(textFrame, padded(60_000)), proto.CloseRefused, "bad_message", "4096 bytes"},
		"big in fragments": {slices.Concat(frame(firstFragment, padded(4000)), frame(fragment, padded(4000))), proto.CloseRefused, "bad_message", "4096 bytes"},
		"messages":         {bytes.Repeat(frame(textFrame, `{"type":"stand"}`), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"bad messages":     {bytes.Repeat(frame(textFrame, `?`), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"actions":          {bytes.Repeat(frame(binaryFrame, string(input)), 100), proto.CloseBusy, "rate_limited", "600 actions"},
		"pings":            {bytes.Repeat(frame(pingFrame, ""), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"pongs":            {bytes.Repeat(frame(pongFrame, ""), 3000), proto.CloseBusy, "rate_limited", "150 messages"},
		"empty fragments":  {slices.Concat(frame(firstFragment, ""), emptyFragments(12_000)), proto.CloseRefused, "bad_message", "4096 bytes"},
		"empty fragments between pongs": {
			slices.Concat(frame(firstFragment, ""), bytes.Repeat(append(emptyFragments(1000), frame(pongFrame, "")...), 12)),
			proto.CloseRefused, "bad_message", "4096 bytes",
		},
	} {
		t.Run(name, func(t *testing.T) {
			eve := s.in(t).join(room.URL, "Eve")
			eve.send(c.frames)
			eve.wantClosed(c.closeCode, c.code, c.cause)
		})
	}
	ann.playUntil(placed(5))
	s.awaitMetric(disconnects("limited"), 5)
}

func TestNothingThatAClientSendsAddsAMetricSeries(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{ExemptNetworks: loopback})
	series := func() int { return strings.Count(s.get("/metrics").body, "\nrowfall_") }
	before := series()
	ann := s.join(s.create(``).URL, "Ann")
	for range 20 {
		word := rand.Text()
		for _, path := range []string{"/", "/r/", "/assets/", "/api/v1/rooms/", "/api/v1/rounds/"} {
			s.get(path + word)
		}
		s.request(word, "/", "")
		s.wantNoEntry(s.url+"/r/"+word, proto.Join{Name: "Eve"}, proto.CodeRoomNotFound, "")
		wantRefusal(t, ann.try(frame(textFrame, `{"type":"`+word+`"}`)), proto.CodeBadMessage, word)
	}
	if after := series(); after != before || before == 0 {
		t.Errorf("there were %d series, and now there are %d", before, after)
	}
}

func TestAPanicClosesOneRoom(t *testing.T) {
	t.Parallel()
	// The log is the one thing from outside that a room calls as it runs.
	log := &transcript{}
	s := start(t, server.Config{Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.MessageKey && a.Value.String() == "round ended" {
				panic("a gremlin")
			}
			return a
		},
	}))})
	doomed := s.create(quickStart)
	ann, bob := s.duel(doomed)
	cat, _ := s.duel(s.create(quickStart))
	ann.untilPhase(proto.Playing)
	ann.send(&proto.Stand{})

	bob.wantClosed(proto.CloseRoomGone, proto.CodeInternal, "had to close")
	cat.playUntil(placed(5))
	s.wantMetric("rowfall_room_panics_total", 1)
	s.wantMetric("rowfall_rooms", 1)
	wantError(t, s.get("/api/v1/rooms/"+doomed.Code), http.StatusNotFound, proto.CodeRoomNotFound, "")
	if text := log.String(); !strings.Contains(text, "a gremlin") || !strings.Contains(text, "stack=") {
		t.Errorf("the log has no cause and stack:\n%s", text)
	}
}
