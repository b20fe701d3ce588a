package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func reports(s harness.Site) []proto.Report {
	s.T.Helper()
	return harness.Fetch[proto.ReportList](s.As(harness.AdminToken), "/api/v1/admin/reports").Reports
}

func heard(p *harness.Player) (lines []string) {
	p.AwaitTick()
	for _, line := range harness.All[proto.Chat](p.View().Events) {
		lines = append(lines, line.Text)
	}
	return lines
}

func TestABanAndAMuteEndByThemselves(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		mod, room := s.As(s.Moderator().Token), s.Create("{}")
		ann, bob := s.Join(room.URL, "Ann"), s.Join(room.URL, "Bob")
		wantStatus(t, mod.Post("/api/v1/admin/players/"+ann.ID, proto.PlayerChange{MuteSeconds: new(60)}), http.StatusOK)
		wantStatus(t, mod.Post("/api/v1/admin/bans", proto.Ban{Target: bob.ID, Seconds: 60}), http.StatusCreated)
		until := time.Now().Add(time.Minute).UTC().Format(time.RFC3339)
		bob.WantClosed(proto.CloseRemoved, proto.CodeBanned, "until "+until)

		time.Sleep(58 * time.Second)
		harness.WantRefusal(t, ann.Try(&proto.Say{Text: "hi"}), proto.CodeMuted, "until "+until)
		harness.WantRefusal(t, ann.Try(&proto.SetTitle{Title: "hi"}), proto.CodeMuted, "until")
		harness.WantRefusal(t, s.JoinAs(room.URL, proto.Join{Name: "Twin", Sponsor: ann.Token}).Try(&proto.Say{Text: "hi"}), proto.CodeMuted, "until")
		s.WantNoEntry(room.URL, proto.Join{Name: "Bob", Token: bob.Token}, proto.CodeBanned, "until")

		time.Sleep(2 * time.Second)
		ann.Must(&proto.Say{Text: "hi"})
		s.JoinAs(room.URL, proto.Join{Name: "Bob", Token: bob.Token})
		wantEqual(t, "bans", harness.Fetch[proto.BanList](mod, "/api/v1/admin/bans").Bans, []proto.Ban{})
	})
}

func TestAModeratorCannotActOnAnotherOrOnANetwork(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		own, peer := s.Moderator(), s.Moderator()
		mod := s.As(own.Token)
		for _, a := range []harness.Answer{
			mod.Post("/api/v1/admin/players/"+peer.ID+"/reissue", nil),
			mod.Post("/api/v1/admin/players/"+peer.ID, proto.PlayerChange{Name: new("Fool")}),
			mod.Post("/api/v1/admin/players/"+s.Guest().ID, proto.PlayerChange{Moderator: new(true)}),
			mod.Post("/api/v1/admin/bans", proto.Ban{Target: peer.ID}),
			mod.Post("/api/v1/admin/bans", proto.Ban{Target: "0.0.0.0/0"}),
		} {
			harness.WantError(t, a, http.StatusForbidden, proto.CodeForbidden, "Only the operator")
		}
		s.Change(own.ID, proto.PlayerChange{Moderator: new(false)})
		wantStatus(t, mod.Get("/api/v1/admin/reports"), http.StatusUnauthorized)
	})
}

func TestRenamingReachesRoomsAndHistoryAndHoldsForAWeek(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		ann, bob, result := playDuel(s.Site, harness.StillRoom)
		s.Change(ann.ID, proto.PlayerChange{Name: new("Player 7")})
		bob.Until("he sees the new name", func(v harness.View) bool { return v.Room.Players[0].Name == "Player 7" })
		wantEqual(t, "in the round", s.Round(result.Round).Standings[0].Name, "Player 7")
		wantEqual(t, "on the profile", s.Profile(ann.ID).Name, "Player 7")
		harness.WantError(t, s.As(ann.Token).Post("/api/v1/me/name", proto.Naming{Name: "Ann"}), http.StatusForbidden, proto.CodeForbidden, "moderator has set")
		wantEqual(t, "in another room", s.JoinAs(s.Create("{}").URL, proto.Join{Name: "Ann", Token: ann.Token}).Name, "Player 7")

		s.Change(ann.ID, proto.PlayerChange{Name: new("")})
		s.Claim(ann.Token, "Anna")
		s.Change(bob.ID, proto.PlayerChange{Name: new("Player 7")})
		wantEqual(t, "for how long", time.Until(s.Account(bob.Token).NameFixedUntil), 7*24*time.Hour)
	})
}

func TestReissuingLeavesOneWayToBeAPlayer(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		reissue := func(id string) harness.Answer {
			return s.As(harness.AdminToken).Post("/api/v1/admin/players/"+id+"/reissue", nil)
		}
		ann, _, _ := playDuel(s.Site, harness.StillRoom)
		code := proto.NewDevice{RecoveryCode: s.Claim(ann.Token, "Ann").RecoveryCode}
		second, pass := s.AddDevice(code), passOf(s.Site, ann.Token)
		issued := harness.Decode[proto.Credential](t, reissue(ann.ID), http.StatusOK)

		ann.WantClosed(proto.CloseRemoved, proto.CodeWrongKey, "signed out")
		wantSignedOut(s.Site, ann.Token)
		wantSignedOut(s.Site, second.Token)
		wantStatus(t, s.Post("/api/v1/devices", code), http.StatusUnauthorized)
		wantStatus(t, s.Post("/api/v1/devices", pass), http.StatusUnauthorized)
		if me := s.Me(issued.Token); me.ID != ann.ID || len(me.History) != 1 {
			t.Errorf("the new token is %+v", me)
		}
		wantStatus(t, reissue(s.Join(s.Create("{}").URL, "New").ID), http.StatusOK)
		wantStatus(t, reissue(s.Guest().ID), http.StatusNotFound)
	})
}

func TestAReportCarriesTheServersOwnEvidence(t *testing.T) {
	t.Parallel()
	nodes := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	s := nodes[0]
	room := s.Create(harness.StillRoom)
	ann, bob := s.Duel(room)
	ann.Must(&proto.Say{Text: "good luck"})
	bob.Must(&proto.Say{Text: "<b>rude</b>"})
	ann.Must(&proto.Say{Text: "later"})
	bob.TopOut()
	round := harness.Await[proto.Round](s.Site, harness.RoundPath(ann.Result().Round)).Round

	inRoom := "/api/v1/rooms/" + room.Code + "/reports"
	for _, node := range nodes {
		own := node.As(ann.Token)
		wantStatus(t, own.Post("/api/v1/reports", proto.NewReport{Player: bob.ID}), http.StatusNoContent)
		wantStatus(t, own.Post(inRoom, proto.NewReport{Player: bob.ID, Line: 2, Comment: "again"}), http.StatusNoContent)
		wantStatus(t, own.Post("/api/v1/reports", proto.NewReport{Player: bob.ID, Round: round}), http.StatusNoContent)
		harness.WantError(t, own.Post(inRoom, proto.NewReport{Player: bob.ID, Line: 1}), http.StatusNotFound, proto.CodeNotFound, "that line")
		harness.WantError(t, own.Post("/api/v1/reports", proto.NewReport{Player: s.Guest().ID, Round: round}), http.StatusNotFound, proto.CodeNotFound, "did not play")
		wantStatus(t, node.As(s.Guest().Token).Post(inRoom, proto.NewReport{Player: bob.ID, Line: 2}), http.StatusNotFound)
	}
	byKind := map[proto.ReportKind]string{}
	open := reports(s.Site)
	for _, r := range open {
		byKind[r.Kind] += fmt.Sprint(r.Reporter.Name, " on ", r.Player.Name, r.Round == round, r.Comment)
		for _, line := range r.Chat {
			byKind[r.Kind] += "; " + line.Name + ": " + line.Text
		}
	}
	wantEqual(t, "the reports", byKind, map[proto.ReportKind]string{
		"name": "Ann on Bobfalse", "round": "Ann on Bobtrue", "chat": "Ann on Bobfalseagain; Ann: good luck; Bob: <b>rude</b>",
	})
	for _, status := range []int{http.StatusNoContent, http.StatusNotFound} {
		wantStatus(t, s.As(harness.AdminToken).Request(http.MethodDelete, "/api/v1/admin/reports/"+open[0].ID, ""), status)
	}
}

func TestOneAddressCannotFloodTheModerators(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		target := s.Member()
		for range 40 {
			s.As(s.Guest().Token).Post("/api/v1/reports", proto.NewReport{Player: target.ID})
		}
		wantEqual(t, "reports", len(reports(s.Site)), 30)
	})
}

func TestABlockedPlayerIsNeitherHeardNorPaired(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		room := s.Create("{}")
		ann, bob, cat := s.Join(room.URL, "Ann"), s.Join(room.URL, "Bob"), s.Join(room.URL, "Cat")
		block := "/api/v1/me/blocks/" + bob.ID
		wantStatus(t, s.As(ann.Token).Post(block, nil), http.StatusNoContent)
		bob.Must(&proto.Say{Text: "rude"})
		cat.Must(&proto.Say{Text: `"from":"` + bob.ID + `"`})
		wantEqual(t, "lines that Ann heard", len(heard(ann)), 1)
		wantEqual(t, "and on coming back", len(heard(s.Resume(room.URL, ann))), 1)
		wantEqual(t, "lines that Cat heard", len(heard(cat)), 2)

		searching := []*harness.Player{s.Search(proto.Join{Name: "Ann", Token: ann.Token}), s.Search(proto.Join{Name: "Bob", Token: bob.Token})}
		time.Sleep(time.Minute)
		wantEqual(t, "Ann's matches", len(harness.All[proto.Matched](searching[0].View().Events)), 0)
		wantEqual(t, "Cat's match", s.Search(proto.Join{Name: "Cat"}).Matched().Code, searching[0].Matched().Code)

		wantStatus(t, s.As(ann.Token).Request(http.MethodDelete, block, ""), http.StatusNoContent)
		wantEqual(t, "lines once he is unblocked", len(heard(s.Resume(room.URL, ann))), 2)
	})
}

func TestTheOperatorsWordsAreRefusedWhereverOthersWouldReadThem(t *testing.T) {
	t.Parallel()
	config := run()
	config.RefusedWords = filepath.Join(t.TempDir(), "words.txt")
	harness.Check(t, os.WriteFile(config.RefusedWords, []byte("turnip\r\n"), 0o600))
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		const cause = "does not allow"
		room, cup := s.Create("{}"), s.Found(`{"name":"Cup","format":"swiss","entrants":[{"name":"Ann"}]}`)
		s.WantNoEntry(room.URL, proto.Join{Name: "Big Turnip"}, proto.CodeBadName, cause)
		s.WantNoEntry(s.URL+"/ws/quick", proto.Join{Name: "Turnip"}, proto.CodeBadName, cause)
		ann := s.Join(room.URL, "Ann")
		harness.WantRefusal(t, ann.Try(&proto.Say{Text: "you TURNIP"}), proto.CodeBadName, cause)
		harness.WantRefusal(t, ann.Try(&proto.SetTitle{Title: "turnip"}), proto.CodeBadName, cause)
		own, named := s.As(ann.Token), `{"name":"turnip"}`
		for _, a := range []harness.Answer{
			own.Request(http.MethodPost, "/api/v1/me/name", named),
			own.Request(http.MethodPost, "/api/v1/rooms", `{"title":"turnip"}`),
			own.Request(http.MethodPost, "/api/v1/rooms", `{"reserved":[{"name":"Ann"},`+named+`]}`),
			own.Request(http.MethodPost, "/api/v1/tournaments", `{"name":"turnip","format":"swiss"}`),
			own.Request(http.MethodPost, "/api/v1/tournaments", `{"name":"Cup","format":"swiss","entrants":[`+named+`]}`),
			own.Request(http.MethodPost, cup.Path("/entrants"), named),
			cup.Ask(http.MethodPost, "/terms", named),
			cup.Ask(http.MethodPost, "/list", `{"entrants":[`+named+`]}`),
			cup.Ask(http.MethodPost, "/entrants/"+cup.Entrants[0].ID, named),
		} {
			harness.WantError(t, a, http.StatusBadRequest, proto.CodeBadName, cause)
		}
	})
}

func TestAModeratorFindsPlayersAndTheLogSaysWhoDidWhat(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		own := s.Moderator()
		s.Claim(own.Token, "Mo")
		mod := s.As(own.Token)
		ann, _, _ := playDuel(s.Site, harness.StillRoom)
		s.Join(s.Create("{}").URL, "ÄNNE 100%")
		time.Sleep(2 * time.Second) // until that room is stored
		for query, want := range map[string][]string{
			"ann": {"Ann"}, "änne": {"ÄNNE 100%"}, "%": {"ÄNNE 100%"}, s.URL + "/p/" + ann.ID: {"Ann"}, "": {"Mo"}, "nobody": nil,
		} {
			var names []string
			for _, p := range harness.Fetch[proto.DossierList](mod, "/api/v1/admin/players?q="+url.QueryEscape(query)).Players {
				names = append(names, p.Name)
			}
			wantEqual(t, "found by "+query, names, want)
		}

		for range 100 {
			mod.Post("/api/v1/admin/players/"+ann.ID, proto.PlayerChange{MuteSeconds: new(60)})
		}
		page := harness.Fetch[proto.DeedList](mod, "/api/v1/admin/log")
		if d := page.Deeds[0]; d.Actor.Name != "Mo" || d.Action != "mute" || d.Target.Name != "Ann" || time.Until(d.Until).Round(time.Second) != time.Minute {
			t.Errorf("the latest is %+v", d)
		}
		page = harness.Fetch[proto.DeedList](mod, "/api/v1/admin/log?before="+page.More)
		if d := page.Deeds; len(d) != 1 || d[0].Actor.ID != "" || d[0].Action != "promote" || page.More != "" {
			t.Errorf("the second page is %+v", page)
		}
	})
}

func TestANewNameReachesAChallengesRoomAndOutlastsItsResult(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		c := bob.accept(ann.challenge(bob, `,"first_to":1`))
		winner := ann.sit(c)
		s.Change(ann.id, proto.PlayerChange{Name: new("Player 7")})
		s.Claim(bob.token, "Robert") // before he has come
		loser := bob.sit(c)
		harness.Ready(winner, loser)
		loser.UntilPhase(proto.Playing)
		loser.TopOut()
		wantEqual(t, "Ann in the round", winner.Result().Standings[0].Name, "Player 7")
		wantEqual(t, "Bob's profile", s.Profile(bob.id).Name, "Robert")

		winner.Send(&proto.Leave{})
		loser.Until("she has left", func(v harness.View) bool { return len(v.Room.Reserved) == 1 })
		wantStatus(t, ann.site.Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		loser.Until("her seat has lost her name", func(v harness.View) bool { return v.Room.Reserved[0].Name == "Deleted player" })
	})
}

func TestSomebodyWhoDeletesTheirDataAndStaysCanBeReportedAndMuted(t *testing.T) {
	t.Parallel()
	config := run()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		room := s.Create("{}")
		ann, bob := s.Join(room.URL, "Ann"), s.Join(room.URL, "Bob")
		wantStatus(t, s.As(bob.Token).Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		storetest.Beside(t, config.DataDir).Exec("UPDATE players SET deleted_at = deleted_at - 60000") // by the database's own clock
		bob.Must(&proto.Say{Text: "rude"})
		wantStatus(t, s.As(ann.Token).Post("/api/v1/rooms/"+room.Code+"/reports", proto.NewReport{Player: bob.ID, Line: 1}), http.StatusNoContent)
		wantEqual(t, "whom it names", reports(s.Site)[0].Player.Name, "Deleted player")
		s.Change(bob.ID, proto.PlayerChange{MuteSeconds: new(60)})
		wantEqual(t, "his next line", harness.RefusalCode(bob.Try(&proto.Say{Text: "ruder"})), proto.CodeMuted)
		wantEqual(t, "he has an account", s.Account(bob.Token).Kept, false)
		wantStatus(t, s.As(harness.AdminToken).Post("/api/v1/admin/players/"+bob.ID, proto.PlayerChange{Name: new("Bob")}), http.StatusNotFound)
	})
}

func TestABanEndsWithinAYearOrNever(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		admin := s.As(harness.AdminToken)
		ban := func(until string) harness.Answer {
			return admin.Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"192.0.2.7","until":"`+until+`"}`)
		}
		inDays := func(n int) string { return time.Now().UTC().AddDate(0, 0, n).Format(time.RFC3339) }
		wantStatus(t, ban(inDays(366)), http.StatusCreated)
		harness.WantError(t, ban(inDays(-1)), http.StatusBadRequest, proto.CodeBadMessage, "in the future")
		harness.WantError(t, ban(inDays(367)), http.StatusBadRequest, proto.CodeBadMessage, "366 days")
		// In UTC this has a year that JSON cannot hold.
		harness.WantError(t, ban("9999-12-31T23:59:59-05:00"), http.StatusBadRequest, proto.CodeBadMessage, "366 days")
		wantEqual(t, "lines in the log", len(harness.Fetch[proto.DeedList](admin, "/api/v1/admin/log").Deeds), 1)
	})
}

func TestOnlyTheOperatorAddsToAFullListOfBans(t *testing.T) {
	t.Parallel()
	config := run()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		mod, last, beyond := s.As(s.Moderator().Token), proto.Ban{Target: s.Guest().ID}, proto.Ban{Target: s.Guest().ID}
		storetest.Beside(t, config.DataDir).Exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9999)
			INSERT INTO bans (target, reason, banned_at) SELECT 'p' || i, '', 0 FROM n`)
		wantStatus(t, mod.Post("/api/v1/admin/bans", last), http.StatusCreated)
		harness.WantError(t, mod.Post("/api/v1/admin/bans", beyond), http.StatusBadRequest, proto.CodeNotNow, "10000 bans")
		last.Seconds = 60
		wantStatus(t, mod.Post("/api/v1/admin/bans", last), http.StatusCreated)
		wantStatus(t, s.As(harness.AdminToken).Post("/api/v1/admin/bans", beyond), http.StatusCreated)
	})
}

func TestANewNameReachesTheChatThatNewcomersAreShown(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"spectator_delay":10}}`)
		ann, bob := s.Join(room.URL, "Rude"), s.Join(room.URL, "Bob")
		ann.Must(&proto.Say{Text: "shown"})
		bob.Must(&proto.Say{Text: "hello"})
		time.Sleep(11 * time.Second)
		ann.Must(&proto.Say{Text: "delayed"})
		ann.Send(&proto.Leave{})
		ann.Closed()
		s.Change(ann.ID, proto.PlayerChange{Name: new("Player 7")})
		for _, p := range []*harness.Player{s.Join(room.URL, "Cat"), s.JoinAs(room.WatchURL, proto.Join{})} {
			time.Sleep(11 * time.Second)
			names := storetest.Each(harness.All[proto.Chat](p.View().Events), func(line *proto.Chat) string { return line.Name })
			wantEqual(t, "who spoke", names, []string{"Player 7", "Bob", "Player 7"})
		}
	})
}

func TestANewNameReachesAMatchThatWasAskedForBeforeIt(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		c := ann.challenge(bob, "")
		s.Change(ann.id, proto.PlayerChange{Name: new("Player 7")})
		wantEqual(t, "in the challenge's room", ann.sit(bob.accept(c)).Name, "Player 7")

		cat := s.Search(proto.Join{Name: "Cat"})
		s.Change(cat.ID, proto.PlayerChange{Name: new("Player 8")})
		s.Search(proto.Join{Name: "Dan"})
		wantEqual(t, "in the quick match", s.TakeSeat(cat).Name, "Player 8")
	})
}

func TestAModeratorJudgesNoRunOrReportOfAModerator(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, run(), func(t *testing.T, s *harness.Server) {
		own := s.Moderator()
		_, round := runSprint(s.Site, proto.Join{Name: "Mo", Token: own.Token}, harness.Finished)
		wantStatus(t, s.As(s.Guest().Token).Post("/api/v1/reports", proto.NewReport{Player: own.ID, Round: round}), http.StatusNoContent)
		peer := s.Moderator()
		for _, call := range [][2]string{
			{http.MethodDelete, "/api/v1/admin/reports/" + reports(s.Site)[0].ID},
			{http.MethodPost, "/api/v1/admin/held-runs/" + round.String() + "/accept"},
			{http.MethodDelete, "/api/v1/admin/leaderboards/sprint/" + own.ID},
		} {
			for _, token := range []string{own.Token, peer.Token} {
				harness.WantError(t, s.As(token).Request(call[0], call[1], ""), http.StatusForbidden, proto.CodeForbidden, "Only the operator")
			}
			wantStatus(t, s.As(harness.AdminToken).Request(call[0], call[1], ""), http.StatusNoContent)
		}
	})
}
