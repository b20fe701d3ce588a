package server_test

import (
	"net/http"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

type hostCommand struct {
	before  []any // what the host sends first
	command func(player string) any
	done    func(v harness.View, player string) bool
}

func just(msg any) func(string) any { return func(string) any { return msg } }

func seated(n int) func(harness.View, string) bool {
	return func(v harness.View, _ string) bool { return len(v.Room.Players) == n }
}

func inPhase(phase proto.Phase) func(harness.View, string) bool {
	return func(v harness.View, _ string) bool { return v.Room.Phase == phase }
}

var (
	started      = []any{&proto.StartNow{}}
	hostCommands = map[string]hostCommand{
		"configure": {nil, just(&proto.Configure{Settings: []byte(`{"width":6}`)}), func(v harness.View, _ string) bool { return v.Room.Settings.Width == 6 }},
		"lock":      {nil, just(&proto.Access{Locked: new(true)}), func(v harness.View, _ string) bool { return v.Room.Locked }},
		"publish":   {nil, just(&proto.Access{Public: new(true)}), func(v harness.View, _ string) bool { return v.Room.Public }},
		"password":  {nil, just(&proto.Access{Password: new("x")}), func(v harness.View, _ string) bool { return v.Room.Password }},
		"revoke": {nil, just(&proto.Access{NewWatchKey: true}), func(v harness.View, _ string) bool {
			return v.You.WatchKey != harness.All[proto.You](v.Events)[0].WatchKey
		}},
		"kick":       {nil, func(id string) any { return &proto.Kick{Member: id} }, seated(1)},
		"ban":        {nil, func(id string) any { return &proto.Kick{Member: id, Ban: true} }, func(v harness.View, _ string) bool { return v.Room.Bans == 1 }},
		"mute":       {nil, func(id string) any { return &proto.Mute{Member: id, Muted: true} }, func(v harness.View, _ string) bool { return v.Room.Players[1].Muted }},
		"move":       {nil, func(id string) any { return &proto.Move{Member: id, Audience: true} }, seated(1)},
		"hand_over":  {nil, func(id string) any { return &proto.HandOver{Member: id} }, func(v harness.View, id string) bool { return v.Room.Host == id }},
		"add_bot":    {nil, just(&proto.AddBot{Level: 1}), seated(3)},
		"set_score":  {nil, just(&proto.SetScore{Seat: 1, Wins: 2}), func(v harness.View, _ string) bool { return v.Room.Players[1].Wins == 2 }},
		"set_title":  {nil, just(&proto.SetTitle{Title: " Friday\u202e  night "}), func(v harness.View, _ string) bool { return v.Room.Title == "Friday night" }},
		"hold_start": {nil, just(&proto.Hold{Held: true}), func(v harness.View, _ string) bool { return v.Room.Held }},
		"start_now":  {nil, just(&proto.StartNow{}), func(v harness.View, _ string) bool { return v.Room.Phase != proto.Lobby }},
		"pause":      {started, just(&proto.Pause{}), inPhase(proto.Paused)},
		"resume":     {append(started, &proto.Pause{}), just(&proto.Resume{}), func(v harness.View, _ string) bool { return v.Room.Phase != proto.Paused }},
		"void":       {started, just(&proto.Void{}), func(v harness.View, _ string) bool { return len(harness.All[proto.Result](v.Events)) > 0 }},
		"end_match":  {started, just(&proto.EndMatch{}), inPhase(proto.Lobby)},
	}
)

func TestOnlyTheHostGivesHostCommands(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	for name, c := range hostCommands {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := s.In(t)
			room := s.Create(`{"settings":{"seats":3,"first_to":3,"countdown":1}}`)
			host, player := s.Join(room.HostURL, "Host"), s.Join(room.URL, "Player")
			spectator := s.JoinAs(room.URL, proto.Join{Name: "Spectator", Role: proto.RoleSpectator})
			watcher := s.JoinAs(room.WatchURL, proto.Join{HostKey: room.HostKey, Token: host.Token})
			for _, msg := range c.before {
				host.Must(msg)
				host.AwaitTick()
			}

			command := c.command(player.ID)
			harness.WantRefusal(t, player.Try(command), proto.CodeNotHost, "host")
			harness.WantRefusal(t, spectator.Try(command), proto.CodeNotHost, "host")
			harness.WantRefusal(t, watcher.Try(command), proto.CodeForbidden, "only watch")
			if host.AwaitTick(); c.done(host.View(), player.ID) {
				t.Fatal("a refused command was carried out")
			}
			host.Must(command)
			host.Until("it is done", func(v harness.View) bool { return c.done(v, player.ID) })
		})
	}
}

func TestABanByAddressKeepsOutNewcomersFromThere(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{TrustedProxies: harness.Loopback})
	room := s.Create(``)
	home, nextDoor, away := s.From("2001:db8::1"), s.From("2001:db8::2"), s.From("192.0.2.1")
	host, eve, sister := s.Join(room.HostURL, "Host"), home.Join(room.URL, "Eve"), home.Join(room.URL, "Sister")

	host.Must(&proto.Kick{Member: eve.ID, Ban: true, ByAddress: true})
	eve.WantClosed(proto.CloseRemoved, proto.CodeBanned, "banned")
	away.WantNoEntry(room.URL, proto.Join{Name: "Eve", Token: eve.Token}, proto.CodeBanned, "")
	nextDoor.WantNoEntry(room.URL, proto.Join{Name: "Not Eve"}, proto.CodeBanned, "")
	home.WantNoEntry(room.WatchURL, proto.Join{}, proto.CodeBanned, "")
	home.JoinAs(room.URL, proto.Join{Token: sister.Token})
	away.Join(room.URL, "Bob")
	home.JoinAs(s.Create(``).URL, proto.Join{Name: "Eve", Token: eve.Token})

	host.Must(&proto.Access{ClearBans: true})
	home.JoinAs(room.URL, proto.Join{Name: "Eve", Token: eve.Token})
}

func TestChangingThePassword(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(`{"password":"old"}`)
	host := s.Join(room.HostURL, "Host")
	host.Must(&proto.Access{Password: new("new")})
	s.WantNoEntry(room.URL, proto.Join{Name: "Ann", Password: "old"}, proto.CodeWrongPassword, "")
	ann := s.JoinAs(room.URL, proto.Join{Name: "Ann", Password: "new"})

	harness.WantRefusal(t, ann.Try(&proto.Access{Password: new("")}), proto.CodeNotHost, "")
	host.Must(&proto.Access{Public: new(true)})
	s.WantNoEntry(room.URL, proto.Join{Name: "Bob"}, proto.CodeWrongPassword, "")
	host.Must(&proto.Access{Password: new("")})
	s.Join(room.URL, "Bob")
}

func TestTheHostKeyReclaimsTheRoleUntilItIsHandedOver(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{})
	room := s.Create(``)
	ann := s.Join(room.URL, "Ann")
	owner := s.Join(room.HostURL, "Owner")
	harness.WantRefusal(t, ann.Try(&proto.Access{Locked: new(true)}), proto.CodeNotHost, "")
	owner.Must(&proto.HandOver{Member: ann.ID})
	harness.WantRefusal(t, s.Join(room.HostURL, "Owner").Try(&proto.Access{Locked: new(true)}), proto.CodeNotHost, "")
	harness.Decode[proto.Match](t, s.With("Authorization", "Bearer "+room.HostKey).Get("/api/v1/rooms/"+room.Code), http.StatusOK)
}
