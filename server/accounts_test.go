package server_test

import (
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// run is the configuration of a server with an operator, whose callers can claim addresses.
func run() server.Config {
	return server.Config{AdminToken: harness.AdminToken, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
}

func wantSignedOut(s harness.Site, token string) {
	s.T.Helper()
	harness.WantError(s.T, s.As(token).Get("/api/v1/me"), http.StatusUnauthorized, proto.CodeWrongKey, "signed out")
	s.WantNoEntry(s.URL+"/ws/quick", proto.Join{Name: "Ann", Token: token}, proto.CodeWrongKey, "signed out")
}

func passOf(s harness.Site, token string) proto.NewDevice {
	s.T.Helper()
	return proto.NewDevice{Pass: harness.Decode[proto.Pass](s.T, s.As(token).Post("/api/v1/me/passes", nil), http.StatusCreated).Pass}
}

func TestAGuestClaimsANameAndRecoversItWithTheirHistory(t *testing.T) {
	t.Parallel()
	config := run()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		ann, _, _ := playDuel(s.Site, harness.StillRoom)
		claim := s.Claim(ann.Token, "  Anna ")
		wantEqual(t, "the code of a second claim", s.Claim(ann.Token, "Anna").RecoveryCode, "")
		pass := passOf(s.Site, ann.Token)
		s = s.Restart()

		const firefox = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
		typed := " " + strings.ToLower(strings.ReplaceAll(claim.RecoveryCode, "-", " ")) + "\n"
		second := s.With("User-Agent", firefox).AddDevice(proto.NewDevice{RecoveryCode: typed})
		me, account := s.Me(second.Token), s.Account(second.Token)
		if me.ID != ann.ID || me.Name != "Anna" || me.Totals.VersusWins != 1 || !me.Claimed {
			t.Errorf("the new device is %+v", me)
		}
		if d := account.Devices; len(d) != 2 || d[0].Current || !d[1].Current || d[1].Label != "Firefox · Linux" {
			t.Errorf("the devices are %+v", d)
		}
		joined := s.JoinAs(s.Create("{}").URL, proto.Join{Name: "Somebody else", Token: second.Token})
		wantEqual(t, "who joined", []string{joined.ID, joined.Name}, []string{ann.ID, "Anna"})

		s.Stop()
		files, _ := filepath.Glob(filepath.Join(config.DataDir, "*"))
		kept := readFiles(t, files...) + s.Log.String()
		for _, secret := range []string{second.Token, pass.Pass, claim.RecoveryCode, strings.ReplaceAll(claim.RecoveryCode, "-", "")} {
			if strings.Contains(kept, secret) {
				t.Errorf("%s is in the database or the log", secret)
			}
		}
	})
}

func TestAClaimedNameIsNobodyElses(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		room, owner := s.Create(harness.StillRoom), s.Guest()
		earlier := s.Join(room.URL, "Alex")
		s.Claim(owner.Token, "Alex")
		cup := s.Found(`{"name":"Cup","format":"swiss"}`)
		for _, name := range []string{"Alex", "ALEX", "Аlех", "AIex"} {
			other := s.As(s.Guest().Token)
			harness.WantError(t, other.Post("/api/v1/me/name", proto.Naming{Name: name}), http.StatusBadRequest, proto.CodeBadName, "claimed")
			harness.WantError(t, other.Post(cup.Path("/entrants"), proto.NewEntrant{Name: name}), http.StatusBadRequest, proto.CodeBadName, "claimed")
			s.WantNoEntry(room.URL, proto.Join{Name: name}, proto.CodeBadName, "claimed")
			s.WantNoEntry(s.URL+"/ws/quick", proto.Join{Name: name}, proto.CodeBadName, "claimed")
		}
		wantStatus(t, s.As(owner.Token).Post(cup.Path("/entrants"), proto.NewEntrant{Name: "Alex"}), http.StatusCreated)
		s.JoinAs(room.URL, proto.Join{Name: "Alex", Token: earlier.Token}) // a reconnection keeps its game

		s.Claim(owner.Token, "Alexa")
		s.Claim(earlier.Token, "alex")
	})
}

func TestSigningADeviceOutEndsItsSocketsAndKeepsThePlayersSeat(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(3))
		second := s.AddDevice(passOf(s.Site, ann.Token))
		leftBehind := passOf(s.Site, ann.Token)
		wantStatus(t, s.As(bob.Token).Request(http.MethodDelete, "/api/v1/me/devices/"+ann.ID, ""), http.StatusNotFound)
		wantStatus(t, s.As(second.Token).Request(http.MethodDelete, "/api/v1/me/devices/"+ann.ID, ""), http.StatusNoContent)

		ann.WantClosed(proto.CloseRemoved, proto.CodeWrongKey, "signed out")
		wantEqual(t, "her pieces", s.JoinAs(room.URL, proto.Join{Token: second.Token}).UntilBoard().Own.Pieces, 3)
		wantStatus(t, s.Post("/api/v1/devices", leftBehind), http.StatusUnauthorized)
		wantSignedOut(s.Site, ann.Token)
		wantSignedOut(s.Restart().Site, ann.Token)
	})
}

func TestAPassWorksOnceAndForTenMinutes(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		ann := s.Guest()
		pass := passOf(s.Site, ann.Token)
		time.Sleep(9 * time.Minute)
		wantStatus(t, s.Post("/api/v1/devices", proto.NewDevice{RecoveryCode: pass.Pass}), http.StatusUnauthorized)
		wantEqual(t, "the id", s.AddDevice(pass).ID, ann.ID)
		harness.WantError(t, s.Post("/api/v1/devices", pass), http.StatusUnauthorized, proto.CodeWrongKey, "has been used")
		late := passOf(s.Site, ann.Token)
		time.Sleep(10 * time.Minute)
		harness.WantError(t, s.Post("/api/v1/devices", late), http.StatusUnauthorized, proto.CodeWrongKey, "expired")
		wantStatus(t, s.Post("/api/v1/devices", proto.NewDevice{}), http.StatusUnauthorized)
	})
}

func TestANewTokenOrCodeKillsTheOldOnes(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		ann := s.Guest()
		oldCode := proto.NewDevice{RecoveryCode: s.Claim(ann.Token, "Ann").RecoveryCode}
		second := s.AddDevice(oldCode)
		renewed := harness.Decode[proto.Credential](t, s.As(ann.Token).Post("/api/v1/me/token", nil), http.StatusCreated)
		wantSignedOut(s.Site, ann.Token)
		wantSignedOut(s.Site, second.Token)

		code := harness.Decode[proto.Claim](t, s.As(renewed.Token).Post("/api/v1/me/recovery-code", nil), http.StatusCreated).RecoveryCode
		wantStatus(t, s.Post("/api/v1/devices", oldCode), http.StatusUnauthorized)
		for range 20 {
			time.Sleep(time.Second)
			wantEqual(t, "the id", s.AddDevice(proto.NewDevice{RecoveryCode: code}).ID, ann.ID)
		}
		wantSignedOut(s.Site, renewed.Token) // as the twenty-first
	})
}

func TestGuessesAtSecretsAreLimited(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		code := s.Claim(s.Guest().Token, "Ann").RecoveryCode
		for path, tries := range map[string][2]any{
			"/api/v1/devices":       {proto.NewDevice{RecoveryCode: "wrong"}, proto.NewDevice{RecoveryCode: code}},
			"/api/v1/me/membership": {proto.Invitation{Invite: "wrong"}, proto.Invitation{Invite: s.Invite(proto.NewInvite{}).Key}},
		} {
			guesser := s.From("192.0.2.1").As(s.Guest().Token)
			for range 30 {
				wantStatus(t, guesser.Post(path, tries[0]), http.StatusUnauthorized)
			}
			wantStatus(t, guesser.Post(path, tries[1]), http.StatusTooManyRequests)
			time.Sleep(time.Minute)
		}
	})
}

func TestSettingsFollowAPlayer(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		const path = "/api/v1/me/settings"
		ann, mine := s.Guest(), proto.Preferences{Settings: []byte(`{"das":90,"note":"\u0000é"}`)}
		harness.WantError(t, s.As(ann.Token).Post(path, mine), http.StatusBadRequest, proto.CodeNotNow, "claimed a name")
		second := s.AddDevice(passOf(s.Site, ann.Token))
		harness.WantError(t, s.As(ann.Token).Post(path, proto.Preferences{Settings: []byte("[]")}), http.StatusBadRequest, proto.CodeBadMessage, "object")
		mine.SavedAt = harness.Decode[proto.Preferences](t, s.As(ann.Token).Post(path, mine), http.StatusOK).SavedAt
		wantEqual(t, "on the other device", harness.Fetch[proto.Preferences](s.As(second.Token), path), mine)
		wantEqual(t, "somebody else's", harness.Fetch[proto.Preferences](s.As(s.Guest().Token), path), proto.Preferences{})
	})
}

func TestDeletingAPlayerLeavesNothingThatNamesThem(t *testing.T) {
	t.Parallel()
	config := run()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		room, first := s.Create("{}"), s.Moderator()
		code := proto.NewDevice{RecoveryCode: s.Claim(first.Token, "Zebedee").RecoveryCode}
		zeb := s.With("User-Agent", "Zebedee/1.0").AddDevice(code)
		own := s.As(zeb.Token)
		wantStatus(t, own.Request(http.MethodDelete, "/api/v1/me/devices/"+first.ID, ""), http.StatusNoContent)
		wantStatus(t, own.Post("/api/v1/me/settings", proto.Preferences{Settings: []byte(`{"by":"Zebedee"}`)}), http.StatusOK)
		s.Change(zeb.ID, proto.PlayerChange{Name: new("Zebedee II")})
		players := []*harness.Player{s.JoinAs(room.URL, proto.Join{Token: zeb.Token}), s.Join(room.URL, "Bob"), s.Join(room.URL, "Cat")}
		for i, p := range players {
			p.Must(&proto.Say{Text: []string{"I am Zebedee", "rude", "hello"}[i]})
		}
		bob, cat := players[1], players[2]
		wantStatus(t, own.Post("/api/v1/me/blocks/"+bob.ID, nil), http.StatusNoContent)
		for by, report := range map[string]proto.NewReport{
			zeb.Token: {Player: bob.ID, Comment: "says Zebedee"}, bob.Token: {Player: zeb.ID, Line: 1}, cat.Token: {Player: bob.ID, Line: 2},
		} {
			wantStatus(t, s.As(by).Post("/api/v1/rooms/"+room.Code+"/reports", report), http.StatusNoContent)
		}

		wantStatus(t, own.Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		if a := s.Account(zeb.Token); a.Name != "" || a.Member || a.Moderator || a.Recoverable || len(a.Blocked) > 0 || !s.Me(zeb.Token).Deleted {
			t.Errorf("the account is %+v", a)
		}
		for by, about := range map[string]string{zeb.Token: bob.ID, bob.Token: zeb.ID} {
			wantStatus(t, s.As(by).Post("/api/v1/rooms/"+room.Code+"/reports", proto.NewReport{Player: about, Comment: "Zebedee"}), http.StatusNotFound)
		}
		wantEqual(t, "reports left", len(reports(s.Site)), 1)
		wantSignedOut(s.Site, first.Token)
		wantStatus(t, s.Post("/api/v1/devices", code), http.StatusUnauthorized)
		wantStatus(t, own.Post("/api/v1/me/name", proto.Naming{Name: "Zebedee"}), http.StatusNotFound)
		s.Stop()
		dump := filepath.Join(t.TempDir(), "dump.db")
		storetest.Beside(t, config.DataDir).Exec("VACUUM INTO '" + dump + "'")
		if kept, err := os.ReadFile(dump); err != nil || strings.Contains(string(kept), "Zebedee") {
			t.Errorf("the database still has the name, or %v", err)
		}
	})
}

func TestAnIdentityIsTheSameOnEveryNode(t *testing.T) {
	t.Parallel()
	nodes := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t), MembersOnly: true})
	one, other := nodes[0], nodes[1]

	ann := one.Guest()
	wantStatus(t, one.As(ann.Token).Post("/api/v1/me/membership", proto.Invitation{Invite: other.Invite(proto.NewInvite{}).Key}), http.StatusNoContent)
	room := other.As(ann.Token).Create("{}") // at once
	second := other.AddDevice(passOf(one.Site, ann.Token))
	wantEqual(t, "the id at once", one.Me(second.Token).ID, ann.ID)

	var claiming sync.WaitGroup
	statuses := make([]int, 8)
	for i := range statuses {
		site := nodes[i%2].As(one.Member().Token)
		claiming.Go(func() {
			answer, _ := site.TryRequest(http.MethodPost, "/api/v1/me/name", `{"name":"Alex"}`)
			statuses[i] = answer.Status
		})
	}
	claiming.Wait()
	sum := 0
	for _, status := range statuses {
		sum += status
	}
	wantEqual(t, "one claim's success and seven refusals", sum, http.StatusOK+7*http.StatusBadRequest)

	here := one.JoinAs(one.Link(room.Code), proto.Join{Name: "Ann", Token: second.Token})
	for _, node := range nodes { // so one of them is not the room's
		renewed := harness.Decode[proto.Credential](t, node.As(harness.AdminToken).Post("/api/v1/admin/players/"+ann.ID+"/reissue", nil), http.StatusOK)
		here.WantClosed(proto.CloseRemoved, proto.CodeWrongKey, "signed out")
		here = other.JoinAs(other.Link(room.Code), proto.Join{Token: renewed.Token})
	}
	for _, node := range nodes {
		wantSignedOut(node.Site, ann.Token)
	}
}

func TestSigningOutEndsEveryKindOfSocketFromAnyNode(t *testing.T) {
	t.Parallel()
	nodes := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	for i, node := range nodes { // so once by the node that has the queue, and once by the other
		ann, through := node.Guest(), nodes[1-i]
		second := node.AddDevice(passOf(node.Site, ann.Token))
		sockets := []*harness.Player{through.Search(proto.Join{Name: "Ann", Token: ann.Token})}
		for _, role := range []proto.Role{proto.RolePlayer, proto.RoleSpectator} {
			sockets = append(sockets, through.JoinAs(through.Link(through.Create("{}").Code), proto.Join{Name: "Ann", Token: ann.Token, Role: role}))
		}
		wantStatus(t, node.As(second.Token).Request(http.MethodDelete, "/api/v1/me/devices/"+ann.ID, ""), http.StatusNoContent)
		for _, p := range sockets {
			p.WantClosed(proto.CloseRemoved, proto.CodeWrongKey, "signed out")
		}
	}
}
