package server_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func closed() server.Config {
	config := run()
	config.MembersOnly = true
	return config
}

func accept(s harness.Site, guest proto.Credential, invite proto.Invite) harness.Answer {
	s.T.Helper()
	return s.As(guest.Token).Post("/api/v1/me/membership", proto.Invitation{Invite: invite.Key})
}

func TestAnInviteWorksUntilItExpiresIsUsedUpOrIsRevoked(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, closed(), func(t *testing.T, s *harness.Server) {
		admin := s.As(harness.AdminToken)
		brief, once, revoked := s.Invite(proto.NewInvite{Seconds: 60}), s.Invite(proto.NewInvite{MaxUses: 1}), s.Invite(proto.NewInvite{Note: "Year 9"})
		wantEqual(t, "the link", brief.URL, s.URL+"/join#invite="+brief.Key)
		var members []proto.Credential
		for _, invite := range []proto.Invite{brief, once, revoked} {
			members = append(members, s.Guest())
			for range 2 { // as when a link is opened twice
				wantStatus(t, accept(s.Site, members[len(members)-1], invite), http.StatusNoContent)
			}
		}
		time.Sleep(time.Minute)
		list := harness.Fetch[proto.InviteList](admin, "/api/v1/admin/invites").Invites
		if len(list) != 1 || list[0].Note != "Year 9" || list[0].Uses != 1 || list[0].Key != "" {
			t.Errorf("the invites are %+v", list)
		}
		wantStatus(t, admin.Request(http.MethodDelete, "/api/v1/admin/invites/"+revoked.ID, ""), http.StatusNoContent)
		for i, invite := range []proto.Invite{brief, once, revoked} {
			harness.WantError(t, accept(s.Site, s.Guest(), invite), http.StatusUnauthorized, proto.CodeWrongKey, "Ask for a new one")
			s.As(members[i].Token).Create("{}")
		}
		harness.WantError(t, admin.Post("/api/v1/admin/invites", proto.NewInvite{Seconds: -1}), http.StatusBadRequest, proto.CodeBadMessage, "seconds must be")
	})
}

func TestClosingAServerKeepsOutItsGuestsAndShowsAWatchLinkItsRoomAlone(t *testing.T) {
	t.Parallel()
	config := run()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"title":"Staff room"}`)
		ann, bob := s.Join(room.URL, "Ann"), s.Join(room.URL, "Bob")
		s.Stop()
		config.MembersOnly = true
		s = harness.StartSimulated(t, config)

		s.WantNoEntry(room.URL, proto.Join{Token: bob.Token, HostKey: room.HostKey}, proto.CodeForbidden, "for its members")
		wantStatus(t, accept(s.Site, proto.Credential{Token: ann.Token}, s.Invite(proto.NewInvite{})), http.StatusNoContent)
		s.WantNoEntry(room.URL, proto.Join{Name: "Cat", Sponsor: ann.Token}, proto.CodeForbidden, "for its members")
		ann = s.Resume(room.URL, ann)
		wantEqual(t, "what a watcher sees", s.JoinAs(room.WatchURL, proto.Join{}).View().Room.Title, "Staff room")
		wantStatus(t, s.As(room.WatchKey).Get("/api/v1/rooms"), http.StatusForbidden)
		wantEqual(t, "a title in the preview of the room's link", strings.Contains(s.Get("/r/"+room.Code).Body, "Staff room"), false)
		wantEqual(t, "and of its watch link", strings.Contains(s.Get("/w/"+room.WatchKey).Body, "Staff room"), true)

		s.Change(ann.ID, proto.PlayerChange{Member: new(false)})
		ann.WantClosed(proto.CloseRemoved, proto.CodeForbidden, "for its members")
	})
}

func TestAnOutsiderCanDeleteTheirDataAndAddsNoneByIt(t *testing.T) {
	t.Parallel()
	config := closed()
	config.DataDir = t.TempDir()
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		former := s.Member()
		s.Change(former.ID, proto.PlayerChange{Name: new("Ann"), Member: new(false)})
		for _, token := range []string{former.Token, s.Guest().Token} {
			wantStatus(t, s.As(token).Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		}
		db := storetest.Beside(t, config.DataDir)
		wantEqual(t, "players, and deleted ones", [2]int{db.Count("players"), db.Count("players WHERE deleted")}, [2]int{1, 1})
	})
}

func TestWithoutItsDatabaseAClosedServerPlaysOnAndLetsNobodyNewIn(t *testing.T) {
	t.Parallel()
	postgres := pgtest.New(t)
	config := closed()
	config.DatabaseURL = postgres.Database(t)
	s := harness.Start(t, config)
	s.AllowErrors()
	ann, bob, revoked, invite := s.Member(), s.Member(), s.Member(), s.Invite(proto.NewInvite{})
	device := s.AddDevice(passOf(s.Site, ann.Token))
	wantStatus(t, s.As(revoked.Token).Post("/api/v1/me/token", nil), http.StatusCreated)
	room := s.As(ann.Token).Create(harness.StillRoom)
	players := []*harness.Player{s.JoinAs(room.URL, proto.Join{Name: "Ann", Token: ann.Token}), s.JoinAs(room.URL, proto.Join{Name: "Bob", Token: bob.Token})}
	harness.Ready(players...)
	players[0].PlayUntil(harness.Placed(1))

	postgres.Stop(t)
	defer postgres.Start(t)
	s.JoinAs(room.URL, proto.Join{Token: device.Token}).PlayUntil(harness.Placed(3))
	guest := s.Guest()
	wantStatus(t, accept(s.Site, guest, invite), http.StatusServiceUnavailable)
	s.WantNoEntry(room.URL, proto.Join{Name: "Cat", Token: guest.Token}, proto.CodeForbidden, "for its members")
	s.WantNoEntry(room.URL, proto.Join{Name: "Dan", Token: revoked.Token}, proto.CodeWrongKey, "signed out")
	unheardOf := device.Token[:8] + guest.Token[8:]
	s.WantNoEntry(room.URL, proto.Join{Name: "Eve", Token: unheardOf}, proto.CodeUnavailable, "cannot tell who you are")
}

func TestAModeratorWhoIsPutOutIsNoLongerOne(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, closed(), func(t *testing.T, s *harness.Server) {
		mod := s.Moderator()
		if now := s.Change(mod.ID, proto.PlayerChange{Member: new(false)}); now.Member || now.Moderator {
			t.Errorf("they are %+v", now)
		}
		wantStatus(t, s.As(mod.Token).Get("/api/v1/rooms"), http.StatusForbidden)
	})
}
