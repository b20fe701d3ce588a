package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

func startAdmin(t *testing.T, server, token string, args ...string) *process {
	t.Helper()
	return launch{args: append([]string{"admin", "--server=" + server}, args...), env: []string{"ROWFALL_ADMIN_TOKEN=" + token}}.start(t)
}

// admin runs an operator's command that must succeed, and returns what it printed.
func (p *process) admin(args ...string) string {
	p.t.Helper()
	command := startAdmin(p.t, p.url, operatorToken, args...)
	if status := command.wait(); status != 0 {
		p.t.Fatalf("admin %q: exit status %d", args, status)
	}
	return command.stdout.String()
}

// wantFailure checks that a command fails, says why, and claims nothing.
func (p *process) wantFailure(why string) {
	p.t.Helper()
	if status := p.wait(); status <= 0 || !strings.Contains(p.stderr.String(), why) || p.stdout.String() != "" {
		p.t.Errorf("%q: exit status %d, %q and %q; want a failure with %q", p.args, status, &p.stdout, &p.stderr, why)
	}
}

func containsAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func TestAdminCommandsNeedTheToken(t *testing.T) {
	t.Parallel()
	guarded, without := startServer(t, "--admin-token="+operatorToken), startServer(t)
	room := guarded.createRoom(`{}`)
	guarded.admin("ban", "127.0.0.8")
	for _, args := range [][]string{
		{"rooms"}, {"close", room.Code}, {"bans"}, {"ban", "127.0.0.9"}, {"unban", "127.0.0.8"}, {"unrank", "sprint", "somebody"},
	} {
		startAdmin(t, guarded.url, operatorToken+"!", args...).wantFailure("not this server's admin token")
		startAdmin(t, without.url, operatorToken, args...).wantFailure("API is off")
	}
	for server, want := range map[*process]int{guarded: http.StatusUnauthorized, without: http.StatusNotFound} {
		if status, _ := server.get("/api/v1/admin/rooms", "Authorization", "Bearer "); status != want {
			t.Errorf("an empty token got %d, want %d", status, want)
		}
	}
	join(t, room.URL, proto.Join{Name: "Ann"})
	if bans := guarded.admin("bans"); !strings.Contains(bans, "127.0.0.8") || strings.Contains(bans, "127.0.0.9") {
		t.Errorf("the bans have changed:\n%s", bans)
	}
	if strings.Contains(guarded.stderr.String(), operatorToken) {
		t.Error("the token is in the log")
	}
}

func TestAdminMistakesAreNamed(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--admin-token="+operatorToken)
	for why, args := range map[string][]string{
		"no such room":                {"close", "ZZZZZZ"},
		"is not a player's id":        {"ban", "Ann"},
		"127.0.0.9/32 is not banned":  {"unban", "127.0.0.9"},
		"has no entry on that leader": {"unrank", "sprint", "somebody"},
	} {
		startAdmin(t, server.url, operatorToken, args...).wantFailure(why)
	}

	redirect := httptest.NewServer(http.RedirectHandler(server.url+"/api/v1/admin/bans", http.StatusMovedPermanently))
	defer redirect.Close()
	startAdmin(t, redirect.URL, operatorToken, "ban", "127.0.0.9").wantFailure("redirects to " + server.url)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<h1>Welcome</h1>") }))
	defer other.Close()
	startAdmin(t, other.URL, operatorToken, "close", "ZZZZZZ").wantFailure("does not answer as a Rowfall server")

	if p := startAdmin(t, "localhost", operatorToken, "rooms"); p.wait() <= 0 || !strings.Contains(p.stderr.String(), "--server must look like") {
		t.Errorf("an address without a scheme got %q", &p.stderr)
	}
}

func TestAdminListsAndClosesRoomsOnAnyNode(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 2, pgtest.Database(t))
	d := startSpreadDuel(c[0], c[1])
	eventually(t, "the list shows the private room, its node and its players", func() bool {
		return containsAll(c[1].admin("rooms"), d.Code, "playing", "2/2", c[0].url, d.players[0].ID+` "Ann"`, d.players[1].ID+` "Bob"`)
	})

	if said := c[1].admin("close", d.Code); said != "Closed "+d.Code+"\n" {
		t.Errorf("it said %q", said)
	}
	for _, p := range d.players {
		p.wantEnd(proto.CloseRoomGone, proto.CodeRoomClosed)
	}
	eventually(t, "the room is off the list", func() bool { return !strings.Contains(c[1].admin("rooms"), d.Code) })
	for _, node := range c {
		_, err := tryJoin(t, node.link(d.Code), proto.Join{Name: "Cy"}, client.Options{})
		wantRefusal(t, "the closed room", err, proto.CodeRoomNotFound)
	}
}

func TestBansHoldOnEveryNodeAndAcrossARestart(t *testing.T) {
	t.Parallel()
	outcasts := []struct {
		target, listed string
		from           client.Options
		token          string
	}{
		{from: dialFrom(t, "127.0.0.2")}, // by id
		{target: "127.0.0.3", listed: "127.0.0.3/32", from: dialFrom(t, "127.0.0.3")},
		{target: "127.0.1.77/24", listed: "127.0.1.0/24", from: dialFrom(t, "127.0.1.4")},
	}
	c := startCluster(t, 2, pgtest.Database(t))
	room := c[0].createRoom(`{"seats":4}`)
	innocent := join(t, c[1].link(room.Code), proto.Join{Name: "Ann"})
	for i := range outcasts {
		o := &outcasts[i]
		playing, err := tryJoin(t, c[1].link(room.Code), proto.Join{Name: "Eve"}, o.from)
		if err != nil {
			t.Fatal(err)
		}
		searching, err := tryJoin(t, c[1].url+"/ws/quick", proto.Join{Name: "Eve", Token: playing.Token}, o.from)
		if err != nil {
			t.Fatal(err)
		}
		if o.target == "" {
			o.target, o.listed, o.token = strings.ToUpper(playing.ID), playing.ID, playing.Token
		}
		if said := c[i%2].admin("ban", o.target, "--reason=spam"); said != "Banned "+o.listed+"\n" {
			t.Errorf("it said %q", said)
		}
		playing.wantEnd(proto.CloseRemoved, proto.CodeBanned)
		searching.wantEnd(proto.CloseRemoved, proto.CodeBanned)
	}
	innocent.until("the seats are free", func(v view) bool { return len(v.room.Players) == 1 })

	// Each node judges for its own rooms.
	meets := func(node *process, code string) {
		own := node.createRoom(`{}`)
		for _, o := range outcasts {
			eventually(t, o.listed+" meets the refusal "+code, func() bool {
				_, err := tryJoin(t, own.URL, proto.Join{Name: "Eve", Token: o.token}, o.from)
				return refusalCode(err) == code && (err == nil) == (code == "")
			})
		}
	}
	meets(c[1], proto.CodeBanned)
	_, err := client.CreateRoom(within(t), c[1].url, proto.NewRoom{}, outcasts[1].from)
	wantRefusal(t, "a new room", err, proto.CodeBanned)
	for _, node := range c {
		node.stop(syscall.SIGTERM)
	}
	node := c[0].restart()
	meets(node, proto.CodeBanned)

	for _, o := range outcasts {
		if list := node.admin("bans"); !containsAll(list, o.listed, "spam") {
			t.Errorf("%s is not in the list:\n%s", o.listed, list)
		}
		node.admin("unban", o.listed)
	}
	meets(node, "")
}

func TestAdminRemovesALeaderboardEntry(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--admin-token="+operatorToken)
	ann := join(t, server.createRoom(`{"mode":"marathon"}`).URL, proto.Join{Name: "Ann"})
	ann.send(&proto.Ready{Ready: true})
	ann.playUntil(func(b proto.Board) bool { return b.Lines > 0 })
	ann.topOut()
	ranked := func() bool {
		_, board := server.get("/api/v1/leaderboards/marathon")
		return strings.Contains(board, ann.ID)
	}
	eventually(t, "Ann is on the leaderboard", ranked)
	server.admin("unrank", "marathon", ann.ID)
	if ranked() {
		t.Error("Ann is still on the leaderboard")
	}
}
