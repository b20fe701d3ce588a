package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
)

func startAdmin(t *testing.T, server, token string, args ...string) *harness.Process {
	t.Helper()
	return harness.Launch{Args: append([]string{"admin", "--server=" + server}, args...), Env: []string{"ROWFALL_ADMIN_TOKEN=" + token}}.Start(t)
}

// admin runs an operator's command that must succeed, and returns what it printed.
func admin(p harness.Site, args ...string) string {
	p.T.Helper()
	return startAdmin(p.T, p.URL, harness.AdminToken, args...).Output()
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
	guarded, without := harness.StartProcess(t, "--admin-token="+harness.AdminToken), harness.StartProcess(t)
	room := guarded.Create(``)
	admin(guarded.Site, "ban", "127.0.0.8")
	for _, args := range [][]string{
		{"rooms"}, {"close", room.Code}, {"bans"}, {"ban", "127.0.0.9"}, {"unban", "127.0.0.8"}, {"unrank", "sprint", "somebody"},
	} {
		startAdmin(t, guarded.URL, harness.AdminToken+"!", args...).WantFailure("not this server's admin token")
		startAdmin(t, without.URL, harness.AdminToken, args...).WantFailure("API is off")
	}
	for server, want := range map[*harness.Process]int{guarded: http.StatusUnauthorized, without: http.StatusNotFound} {
		if status := server.As("").Get("/api/v1/admin/rooms").Status; status != want {
			t.Errorf("an empty token got %d, want %d", status, want)
		}
	}
	guarded.Join(room.URL, "Ann")
	if bans := admin(guarded.Site, "bans"); !strings.Contains(bans, "127.0.0.8") || strings.Contains(bans, "127.0.0.9") {
		t.Errorf("the bans have changed:\n%s", bans)
	}
	if guarded.Stderr.Contains(harness.AdminToken) {
		t.Error("the token is in the log")
	}
}

func TestAdminMistakesAreNamed(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t, "--admin-token="+harness.AdminToken)
	for why, args := range map[string][]string{
		"no such room":                {"close", "ZZZZZZ"},
		"no such tournament":          {"delete-tournament", "ZZZZZZ"},
		"no webhook":                  {"webhook-secret"},
		"is not a player's id":        {"ban", "Ann"},
		"127.0.0.9/32 is not banned":  {"unban", "127.0.0.9"},
		"has no entry on that leader": {"unrank", "sprint", "somebody"},
	} {
		startAdmin(t, server.URL, harness.AdminToken, args...).WantFailure(why)
	}

	redirect := httptest.NewServer(http.RedirectHandler(server.URL+"/api/v1/admin/bans", http.StatusMovedPermanently))
	defer redirect.Close()
	startAdmin(t, redirect.URL, harness.AdminToken, "ban", "127.0.0.9").WantFailure("redirects to " + server.URL)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<h1>Welcome</h1>") }))
	defer other.Close()
	startAdmin(t, other.URL, harness.AdminToken, "close", "ZZZZZZ").WantFailure("does not answer as a Rowfall server")

	if p := startAdmin(t, "localhost", harness.AdminToken, "rooms"); p.Wait() <= 0 || !p.Stderr.Contains("--server must look like") {
		t.Errorf("an address without a scheme got %q", &p.Stderr)
	}
}

func TestAdminListsAndClosesRoomsOnAnyNode(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	d := harness.StartSpreadDuel(c[0], c[1])
	harness.Eventually(t, "the list shows the private room, its node and its players", func() bool {
		return containsAll(admin(c[1].Site, "rooms"), d.Code, "playing", "2/2", c[0].URL, d.Players[0].ID+` "Ann"`, d.Players[1].ID+` "Bob"`)
	})

	if said := admin(c[1].Site, "close", d.Code); said != "Closed "+d.Code+"\n" {
		t.Errorf("it said %q", said)
	}
	for _, p := range d.Players {
		p.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "")
	}
	harness.Eventually(t, "the room is off the list", func() bool { return !strings.Contains(admin(c[1].Site, "rooms"), d.Code) })
	for _, node := range c {
		node.WantNoEntry(node.Link(d.Code), proto.Join{Name: "Cy"}, proto.CodeRoomNotFound, "")
	}
}

func TestBansHoldOnEveryNodeAndAcrossARestart(t *testing.T) {
	t.Parallel()
	outcasts := []struct{ from, target, listed, token string }{
		{from: "127.0.0.2"}, // by id
		{from: "127.0.0.3", target: "127.0.0.3", listed: "127.0.0.3/32"},
		{from: "127.0.1.4", target: "127.0.1.77/24", listed: "127.0.1.0/24"},
	}
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	link := c[1].Link(c[0].Create(`{"settings":{"seats":4}}`).Code)
	innocent := c[1].Join(link, "Ann")
	for i := range outcasts {
		o := &outcasts[i]
		playing := c[1].DialingFrom(o.from).Join(link, "Eve")
		searching := c[1].DialingFrom(o.from).Search(proto.Join{Name: "Eve", Token: playing.Token})
		if o.target == "" {
			o.target, o.listed, o.token = strings.ToUpper(playing.ID), playing.ID, playing.Token
		}
		if said := admin(c[i%2].Site, "ban", o.target, "--reason=spam"); said != "Banned "+o.listed+"\n" {
			t.Errorf("it said %q", said)
		}
		playing.WantClosed(proto.CloseRemoved, proto.CodeBanned, "")
		searching.WantClosed(proto.CloseRemoved, proto.CodeBanned, "")
	}
	innocent.Until("the seats are free", func(v harness.View) bool { return len(v.Room.Players) == 1 })

	// Each node judges for its own rooms.
	meets := func(node *harness.Server, code string) {
		own := node.Create(``)
		for _, o := range outcasts {
			harness.Eventually(t, o.listed+" meets the refusal "+code, func() bool {
				_, err := node.DialingFrom(o.from).TryJoin(own.URL, proto.Join{Name: "Eve", Token: o.token})
				return harness.RefusalCode(err) == code && (err == nil) == (code == "")
			})
		}
	}
	meets(c[1], proto.CodeBanned)
	_, err := client.CreateRoom(harness.Context(t), c[1].URL, proto.NewRoom{}, c[1].DialingFrom(outcasts[1].from).Options())
	harness.WantRefusal(t, err, proto.CodeBanned, "")
	for _, node := range c {
		node.Stop()
	}
	node := c[0].Restart()
	meets(node, proto.CodeBanned)

	for _, o := range outcasts {
		if list := admin(node.Site, "bans"); !containsAll(list, o.listed, "spam") {
			t.Errorf("%s is not in the list:\n%s", o.listed, list)
		}
		admin(node.Site, "unban", o.listed)
	}
	meets(node, "")
}

func TestAdminRemovesALeaderboardEntry(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t, "--admin-token="+harness.AdminToken)
	ann := server.Join(server.Create(`{"settings":{"mode":"marathon"}}`).URL, "Ann")
	ann.Send(&proto.Ready{Ready: true})
	ann.PlayUntil(func(b proto.Board) bool { return b.Lines > 0 })
	ann.TopOut()
	ranked := func() bool { return strings.Contains(server.Get("/api/v1/leaderboards/marathon").Body, ann.ID) }
	harness.Eventually(t, "Ann is on the leaderboard", ranked)
	admin(server.Site, "unrank", "marathon", ann.ID)
	if ranked() {
		t.Error("Ann is still on the leaderboard")
	}
}

func TestAClubIsRunFromTheCommandLine(t *testing.T) {
	t.Parallel()
	s := harness.StartProcess(t, "--admin-token="+harness.AdminToken, "--access=members")
	ann := s.Guest()
	_, key, _ := strings.Cut(strings.TrimSpace(admin(s.Site, "invite", "--for=2d", "--uses=1")), "/join#invite=")
	s.As(ann.Token).Post("/api/v1/me/membership", proto.Invitation{Invite: key})
	if !s.Account(ann.Token).Member {
		t.Error("the invite let nobody in")
	}
	if out := admin(s.Site, "moderator", ann.ID); !strings.Contains(out, "so check it") {
		t.Errorf("for an id without a name it printed %q", out)
	}
	s.As(ann.Token).Post("/api/v1/me/name", map[string]string{"name": "Ann"})
	token := strings.TrimSpace(admin(s.Site, "reissue", ann.ID))
	if a := s.Account(token); a.ID != ann.ID || !a.Moderator {
		t.Errorf("the new token has %+v", a)
	}
	if out := admin(s.Site, "moderator", "--remove", ann.ID); !strings.Contains(out, `"Ann" is no moderator`) {
		t.Errorf("for Ann it printed %q", out)
	}
	startAdmin(t, s.URL, harness.AdminToken, "ban", ann.ID, "--for=2y").WantFailure("366 days")
	admin(s.Site, "ban", ann.ID, "--for=7d")
	if a := s.Account(token); a.Moderator || a.Ban == nil || a.Ban.Reason != "banned_from_server_until" {
		t.Errorf("after the ban it has %+v", a)
	}
}

func TestABotEntersAClosedServerByAnInvite(t *testing.T) {
	t.Parallel()
	s := harness.StartProcess(t, "--admin-token="+harness.AdminToken, "--access=members")
	room := s.As(harness.AdminToken).Create(`{"settings":{"mode":"sprint","width":4,"goal_lines":1,"countdown":1}}`)
	harness.Command(t, "bot", room.URL).WantFailure("for its members")
	harness.Command(t, "bot", room.URL, "--invite="+room.URL).WantFailure("an invite's link looks like")
	if out := harness.Command(t, "bot", room.URL, "--rounds=1", "--invite="+s.Invite(proto.NewInvite{}).URL).Output(); !strings.Contains(out, "Joined as") {
		t.Errorf("the bot printed %q", out)
	}
}

func TestAClubThatCannotWorkIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	for cause, flags := range map[string][]string{
		`"open","members"`:             {"--access=closed"},
		"both an OIDC issuer and":      {"--oidc-client-id=rowfall"},
		"OIDC issuer's URL must look":  {"--oidc-client-id=rowfall", "--oidc-issuer=login.rowfall.test"},
		"refused words cannot be read": {"--refused-words=" + t.TempDir() + "/none.txt"},
	} {
		harness.Command(t, append(flags, "--addr=127.0.0.1:0", "--data-dir="+t.TempDir())...).WantFailure(cause)
	}
}
