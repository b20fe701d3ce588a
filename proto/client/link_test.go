package client

import (
	"testing"

	"github.com/rowfall/rowfall/proto"
)

func TestLinksLeadToTheirSockets(t *testing.T) {
	for link, want := range map[string]struct {
		socket string
		join   proto.Join
	}{
		"http://h:8080/r/K7M2QX":             {socket: "http://h:8080/ws/K7M2QX"},
		"\thttps://h/blocks/r/K7M2QX/?a=b\n": {socket: "https://h/blocks/ws/K7M2QX"},
		"http://h/r/K7M2QX#host=a-b_c":       {"http://h/ws/K7M2QX", proto.Join{HostKey: "a-b_c"}},
		"http://h/r/K7M2QX#seat=abc":         {"http://h/ws/K7M2QX", proto.Join{SeatKey: "abc"}},
		"http://h/r/w/key?caster":            {socket: "http://h/r/ws/watch/key"},
		"ws://h/ws/K7M2QX":                   {socket: "ws://h/ws/K7M2QX"},
		"wss://h/ws/watch/key":               {socket: "wss://h/ws/watch/key"},
	} {
		var join proto.Join
		if got, err := socketURL(link, &join); got != want.socket || join != want.join {
			t.Errorf("%q gave %q and %+v (%v), want %+v", link, got, join, err, want)
		}
	}
	for _, link := range []string{"", "K7M2QX", "h:8080/r/K7M2QX", "http://h", "http://h/r/", "http://h/rooms/K7M2QX"} {
		if got, err := socketURL(link, &proto.Join{}); err == nil {
			t.Errorf("%q passed for a link, to %q", link, got)
		}
	}
}
