package server_test

import (
	"net/http"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

type hostCommand struct {
	before  []any // what the host sends first
	command func(player string) any
	done    func(v view, player string) bool
}

func just(msg any) func(string) any { return func(string) any { return msg } }

func seated(n int) func(view, string) bool {
	return func(v view, _ string) bool { return len(v.room.Players) == n }
}

func inPhase(phase proto.Phase) func(view, string) bool {
	return func(v view, _ string) bool { return v.room.Phase == phase }
}

var (
	started      = []any{&proto.StartNow{}}
	hostCommands = map[string]hostCommand{
		"configure": {nil, just(&proto.Configure{Settings: []byte(`{"width":6}`)}), func(v view, _ string) bool { return v.room.Settings.Width == 6 }},
		"lock":      {nil, just(&proto.Access{Locked: new(true)}), func(v view, _ string) bool { return v.room.Locked }},
		"publish":   {nil, just(&proto.Access{Public: new(true)}), func(v view, _ string) bool { return v.room.Public }},
		"password":  {nil, just(&proto.Access{Password: new("x")}), func(v view, _ string) bool { return v.room.Password }},
		"revoke":    {nil, just(&proto.Access{NewWatchKey: true}), func(v view, _ string) bool { return v.you.WatchKey != all[proto.You](v.events)[0].WatchKey }},
		"kick":      {nil, func(id string) any { return &proto.Kick{Member: id} }, seated(1)},
		"ban":       {nil, func(id string) any { return &proto.Kick{Member: id, Ban: true} }, func(v view, _ string) bool { return v.room.Bans == 1 }},
		"mute":      {nil, func(id string) any { return &proto.Mute{Member: id, Muted: true} }, func(v view, _ string) bool { return v.room.Players[1].Muted }},
		"move":      {nil, func(id string) any { return &proto.Move{Member: id, Audience: true} }, seated(1)},
		"hand_over": {nil, func(id string) any { return &proto.HandOver{Member: id} }, func(v view, id string) bool { return v.room.Host == id }},
		"add_bot":   {nil, just(&proto.AddBot{Level: 1}), seated(3)},
		"set_score": {nil, just(&proto.SetScore{Seat: 1, Wins: 2}), func(v view, _ string) bool { return v.room.Players[1].Wins == 2 }},
		"start_now": {nil, just(&proto.StartNow{}), func(v view, _ string) bool { return v.room.Phase != proto.Lobby }},
		"pause":     {started, just(&proto.Pause{}), inPhase(proto.Paused)},
		"resume":    {append(started, &proto.Pause{}), just(&proto.Resume{}), func(v view, _ string) bool { return v.room.Phase != proto.Paused }},
		"void":      {started, just(&proto.Void{}), func(v view, _ string) bool { return len(all[proto.Result](v.events)) > 0 }},
		"end_match": {started, just(&proto.EndMatch{}), inPhase(proto.Lobby)},
	}
)

func TestOnlyTheHostGivesHostCommands(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for name, c := range hostCommands {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := s.in(t)
			room := s.create(`{"settings":{"seats":3,"first_to":3,"countdown":1}}`)
			host, player := s.join(room.HostURL, "Host"), s.join(room.URL, "Player")
			spectator := s.joinAs(room.URL, proto.Join{Name: "Spectator", Role: proto.RoleSpectator})
			watcher := s.joinAs(room.WatchURL, proto.Join{HostKey: room.HostKey, Token: host.Token})
			for _, msg := range c.before {
				host.must(msg)
				host.awaitTick()
			}

			command := c.command(player.ID)
			wantRefusal(t, player.try(command), proto.CodeNotHost, "host")
			wantRefusal(t, spectator.try(command), proto.CodeNotHost, "host")
			wantRefusal(t, watcher.try(command), proto.CodeForbidden, "only watch")
			if host.awaitTick(); c.done(host.view(), player.ID) {
				t.Fatal("a refused command was carried out")
			}
			host.must(command)
			host.until("it is done", func(v view) bool { return c.done(v, player.ID) })
		})
	}
}

func TestABanByAddressKeepsOutNewcomersFromThere(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{TrustedProxies: loopback})
	room := s.create(``)
	home, nextDoor, away := s.from("2001:db8::1"), s.from("2001:db8::2"), s.from("192.0.2.1")
	host, eve, sister := s.join(room.HostURL, "Host"), home.join(room.URL, "Eve"), home.join(room.URL, "Sister")

	host.must(&proto.Kick{Member: eve.ID, Ban: true, ByAddress: true})
	eve.wantClosed(proto.CloseRemoved, proto.CodeBanned, "banned")
	away.wantNoEntry(room.URL, proto.Join{Name: "Eve", Token: eve.Token}, proto.CodeBanned, "")
	nextDoor.wantNoEntry(room.URL, proto.Join{Name: "Not Eve"}, proto.CodeBanned, "")
	home.wantNoEntry(room.WatchURL, proto.Join{}, proto.CodeBanned, "")
	home.joinAs(room.URL, proto.Join{Token: sister.Token})
	away.join(room.URL, "Bob")
	home.joinAs(s.create(``).URL, proto.Join{Name: "Eve", Token: eve.Token})

	host.must(&proto.Access{ClearBans: true})
	home.joinAs(room.URL, proto.Join{Name: "Eve", Token: eve.Token})
}

func TestChangingThePassword(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(`{"password":"old"}`)
	host := s.join(room.HostURL, "Host")
	host.must(&proto.Access{Password: new("new")})
	s.wantNoEntry(room.URL, proto.Join{Name: "Ann", Password: "old"}, proto.CodeWrongPassword, "")
	ann := s.joinAs(room.URL, proto.Join{Name: "Ann", Password: "new"})

	wantRefusal(t, ann.try(&proto.Access{Password: new("")}), proto.CodeNotHost, "")
	host.must(&proto.Access{Public: new(true)})
	s.wantNoEntry(room.URL, proto.Join{Name: "Bob"}, proto.CodeWrongPassword, "")
	host.must(&proto.Access{Password: new("")})
	s.join(room.URL, "Bob")
}

func TestTheHostKeyReclaimsTheRoleUntilItIsHandedOver(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	room := s.create(``)
	ann := s.join(room.URL, "Ann")
	owner := s.join(room.HostURL, "Owner")
	wantRefusal(t, ann.try(&proto.Access{Locked: new(true)}), proto.CodeNotHost, "")
	owner.must(&proto.HandOver{Member: ann.ID})
	wantRefusal(t, s.join(room.HostURL, "Owner").try(&proto.Access{Locked: new(true)}), proto.CodeNotHost, "")
	decode[proto.Match](t, s.with("Authorization", "Bearer "+room.HostKey).get("/api/v1/rooms/"+room.Code), http.StatusOK)
}
