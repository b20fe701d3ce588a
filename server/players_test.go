package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestNamesakesAreToldApartInAMatchAndKeepTheirOwnNames(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		first, second := s.Join(room.URL, "Alex"), s.Join(room.URL, "Alex")
		harness.Ready(first, second)
		second.TopOut()
		names := storetest.Each(s.Round(first.Result().Round).Standings, func(s proto.Standing) string { return s.Name })
		storetest.Same(t, "the stored names", names, []string{"Alex", "Alex\u00a0(2)"})
		storetest.Same(t, "the profile's", s.Me(second.Token).Name, "Alex")

		longest := strings.Repeat("x", 24)
		s.Join(room.URL, longest)
		shown := s.Join(room.URL, longest)
		storetest.Same(t, "after a resume by it", s.JoinAs(room.URL, proto.Join{Name: shown.Name, Token: shown.Token}).Name, shown.Name)
	})
}

func TestABanHoldsForAGuestOnTheSameDevice(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(_ *testing.T, s *harness.Server) {
		room := s.Create(`{"settings":{"seats":4}}`)
		ann, bob, cat := s.Join(room.URL, "Ann"), s.Join(room.URL, "Bob"), s.Join(room.URL, "Cat")
		ann.Must(&proto.Kick{Member: bob.ID, Ban: true})
		s.WantNoEntry(room.URL, proto.Join{Name: "Rob", Sponsor: bob.Token}, proto.CodeBanned, "host")

		guest := s.JoinAs(room.URL, proto.Join{Name: "Kit", Sponsor: cat.Token})
		s.As(harness.AdminToken).Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"`+cat.ID+`"}`)
		guest.WantClosed(proto.CloseRemoved, proto.CodeBanned, "operator")
	})
}

func TestAProfileLeadsItsOwnerBackToARunningMatch(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"public":true,"settings":{"first_to":2}}`)
		ann, bob := s.Duel(room)
		bob.TopOut()
		ann.Wire.Cut()
		time.Sleep(2 * time.Second)
		storetest.Same(t, "her matches", s.Me(ann.Token).Playing, []proto.RunningMatch{{Code: room.Code, Mode: "match"}})
		storetest.Same(t, "what others see", s.Profile(ann.ID).Playing, nil)
		bob.Send(&proto.Leave{})
		bob.Closed()
		storetest.Same(t, "his, having left", s.Me(bob.Token).Playing, nil)
	})
}

func TestARatedMatchOnAnotherNodeIsStillTheOnlyOne(t *testing.T) {
	t.Parallel()
	config := server.Config{DatabaseURL: pgtest.Database(t)}
	c := harness.StartCluster(t, 2, config)
	ann, bob := c[0].Search(proto.Join{Name: "Ann"}), c[0].Search(proto.Join{Name: "Bob"})
	ann, bob = c[0].TakeSeat(ann), c[0].TakeSeat(bob)
	bob.UntilBoard()
	playing := c[1].Me(ann.Token).Playing
	if len(playing) != 1 || !playing[0].Rated {
		t.Fatalf("the other node has Ann in %+v", playing)
	}

	// The node that pairs knows this room from the database alone, and it comes while Cat is searching.
	const elsewhere = "ZZZZZZ"
	cat := c[0].Search(proto.Join{Name: "Cat"})
	id := cat.ID
	db := storetest.BesideURL(t, config.DatabaseURL)
	defer db.Exec("DELETE FROM rooms WHERE code = '" + elsewhere + "'") // or a node would adopt it when its owner stops
	db.Exec(`INSERT INTO rooms (code, watch, owner, epoch, locks, listing, listed, engaged)
		SELECT '` + elsewhere + `', 'w', (SELECT max(id) FROM nodes), epoch, locks, listing, FALSE, '` + id + `' FROM rooms`)
	c[0].Search(proto.Join{Name: "Dan"})
	cat.WantClosed(proto.CloseBusy, proto.CodeUnavailable, "already has a match")
	storetest.Same(t, "where Cat is sent", c[0].Search(proto.Join{Name: "Cat", Token: cat.Token}).Matched().Code, elsewhere)
}

func TestADeletionReachesEveryNodesRoomsAndTheRatingBoard(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	c := harness.StartCluster(t, 2, server.Config{DatabaseURL: url})
	ann, bob := c[0].Duel(c[0].Create(harness.StillRoom))
	ann.Must(&proto.Say{Text: "I am Ann"})
	bob.TopOut()
	harness.Await[proto.Round](c[1].Site, harness.RoundPath(ann.Result().Round))
	ann.Send(&proto.Leave{})
	db := storetest.BesideURL(t, url)
	db.Exec("UPDATE players SET rating = 1600, deviation = 60, matches = 20, rated_at = extract(epoch FROM now()) * 1000")
	storetest.Same(t, "entries on the board", len(c[1].Leaderboard("rating")), 2)

	c[1].As(ann.Token).Request(http.MethodDelete, "/api/v1/me", "")
	storetest.Same(t, "the board", storetest.Each(c[0].Leaderboard("rating"), func(r proto.Ranked) string { return r.Name }), []string{"Bob"})
	bob.Until("the last winner has no name", func(v harness.View) bool { return v.Room.MatchWinners[0].Name == "Deleted player" })
	late := c[1].Join(ann.Link, "Cat")
	late.Ping()
	if lines := harness.All[proto.Chat](late.View().Events); slices.ContainsFunc(lines, func(l *proto.Chat) bool { return l.From == ann.ID }) {
		t.Error("a newcomer is sent her chat")
	}
	harness.Eventually(t, "the saved room has lost the name", func() bool {
		return db.Count(`room_parts WHERE position('"Ann"' IN data) > 0`) == 0
	})
}

func TestACookieKeepsASpareOfTheTokenAndProvesNothing(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{PublicURL: "https://games.example"}, func(t *testing.T, s *harness.Server) {
		const path = "/api/v1/me/cookie"
		token := secret.NewToken()
		set, err := http.ParseSetCookie(s.As(token).Request(http.MethodPost, path, "").Header.Get("Set-Cookie"))
		harness.Check(t, err)
		if !set.HttpOnly || !set.Secure || set.SameSite != http.SameSiteStrictMode || set.MaxAge < 365*24*3600 {
			t.Errorf("the cookie is %s", set)
		}
		browser := s.With("Cookie", set.Name+"="+set.Value)
		storetest.Same(t, "the spare", harness.Fetch[proto.KeptToken](browser, path).Token, token)
		storetest.Same(t, "a damaged one", harness.Fetch[proto.KeptToken](s.With("Cookie", set.Name+"=x"), path).Token, "")
		harness.WantError(t, browser.Request(http.MethodDelete, "/api/v1/me", ""), http.StatusUnauthorized, proto.CodeWrongKey, "token")
		if cleared, _ := http.ParseSetCookie(browser.Request(http.MethodDelete, path, "").Header.Get("Set-Cookie")); cleared.MaxAge >= 0 {
			t.Errorf("the cookie is still %s", cleared)
		}
	})
}

func TestADeletionReachesAMatchThatWasSearchedForBeforeIt(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann := s.Search(proto.Join{Name: "Ann"})
		wantStatus(t, s.As(ann.Token).Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		bob := s.TakeSeat(s.Search(proto.Join{Name: "Bob"}))
		names := storetest.Each(bob.View().Room.Reserved, func(r proto.Reservation) string { return r.Name })
		if slices.Contains(names, "Ann") || !slices.Contains(names, "Deleted player") {
			t.Errorf("the seats are kept for %q", names)
		}
	})
}
