package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

const standingPath = "/api/v1/admin/standing-rooms"

func tryKeepOpen(s harness.Site, body string) harness.Answer {
	s.T.Helper()
	return s.As(harness.AdminToken).Request(http.MethodPost, standingPath, body)
}

func keepLounge(s harness.Site) proto.StandingRoom {
	s.T.Helper()
	return harness.Decode[proto.StandingRoom](s.T, tryKeepOpen(s, `{"title":"Lounge","settings":{"seats":4,"preset":"casual"}}`), http.StatusCreated)
}

func publicCodes(s harness.Site) (codes []string) {
	s.T.Helper()
	for _, l := range harness.Fetch[proto.RoomList](s, "/api/v1/rooms").Rooms {
		codes = append(codes, l.Code)
	}
	return codes
}

func TestAStandingRoomOutlastsAllButItsRemoval(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		lounge := keepLounge(s.Site)
		key := s.Join(lounge.URL, "Ann").View().You.WatchKey
		s = s.Restart()
		time.Sleep(7 * time.Minute)
		busy := s.Create(`{"public":true}`)
		s.Join(busy.URL, "Bob")
		wantEqual(t, "the public rooms", publicCodes(s.Site), []string{lounge.Code, busy.Code})
		wantEqual(t, "its watch key", s.Join(lounge.URL, "Cat").View().You.WatchKey, key)

		admin := s.As(harness.AdminToken)
		wantEqual(t, "the list", harness.Fetch[proto.StandingRoomList](admin, standingPath).Rooms, []proto.StandingRoom{lounge})
		wantStatus(t, admin.Request(http.MethodDelete, "/api/v1/admin/rooms/"+lounge.Code, ""), http.StatusNoContent)
		time.Sleep(2 * time.Second)
		dan := s.Join(lounge.URL, "Dan")
		wantEqual(t, "its settings after it was closed", dan.View().Room.Settings, lounge.Settings)

		wantStatus(t, admin.Request(http.MethodDelete, standingPath+"/"+lounge.Code, ""), http.StatusNoContent)
		dan.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "operator")
		time.Sleep(10 * time.Second)
		wantEqual(t, "the public rooms after", publicCodes(s.Site), []string{busy.Code})
		harness.WantError(t, admin.Request(http.MethodDelete, standingPath+"/"+busy.Code, ""), http.StatusNotFound, proto.CodeNotFound, "No standing room")
	})
}

func TestAHostChangesNoStandingRoomForGood(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*harness.Player){
		"leaving the lobby": func(ann *harness.Player) { ann.Send(&proto.Leave{}) },
		"leaving bots to play": func(ann *harness.Player) {
			ann.Must(&proto.AddBot{Level: 1, Count: 2})
			harness.Ready(ann)
			ann.UntilPhase(proto.Playing)
			ann.Must(&proto.Pause{})
			ann.Send(&proto.Leave{})
		},
		"dropping out of a solo run": func(ann *harness.Player) {
			ann.Must(&proto.Configure{Settings: []byte(`{"mode":"dig"}`)})
			harness.Ready(ann)
			ann.UntilPhase(proto.Playing)
			ann.Wire.Cut()
			time.Sleep(time.Minute)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
				lounge := keepLounge(s.Site)
				ann := s.Join(lounge.URL, "Ann")
				for _, msg := range []any{
					&proto.SetTitle{Title: "Mine"}, &proto.Access{Public: new(false)}, &proto.Access{Locked: new(true)}, &proto.Access{Password: new("mine")},
				} {
					harness.WantRefusal(t, ann.Try(msg), proto.CodeForbidden, "operator")
				}
				ann.Must(&proto.Configure{Settings: []byte(`{"seats":3,"preset":"league","first_to":7,"refereed":true,"spectator_delay":2}`)})
				time.Sleep(4 * time.Second)
				wantEqual(t, "the public rooms", publicCodes(s.Site), []string{lounge.Code})
				bob := s.JoinAs(lounge.URL, proto.Join{Name: "Bob", Role: proto.RoleSpectator, Password: "wrong"})
				if room := bob.View().Room; !room.Standing || room.Title != "Lounge" || room.Password || room.Settings.FirstTo != 7 {
					t.Errorf("with its host there the room is %+v", room)
				}
				ann.Must(&proto.Kick{Member: bob.ID, Ban: true})
				leave(ann)
				time.Sleep(3 * time.Second)

				wantEqual(t, "the public rooms after", publicCodes(s.Site), []string{lounge.Code})
				bob = s.JoinAs(lounge.URL, proto.Join{Name: "Bob", Token: bob.Token})
				if room := bob.View().Room; room.Settings != lounge.Settings || room.Host != bob.ID || len(room.Players) != 1 {
					t.Errorf("for the next to come the room is %+v", room)
				}
				cat := s.Join(lounge.URL, "Cat")
				harness.Ready(bob, cat)
				cat.TopOut()
				round := bob.Result().Round
				wantEqual(t, "the next match's rounds", len(harness.Await[proto.StoredMatch](s.Site, matchPath(round)).Rounds), 1)
			})
		})
	}
}

func TestAStandingRoomNeverMakesWay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken, MaxRooms: 1}, func(t *testing.T, s *harness.Server) {
		s.Join(keepLounge(s.Site).URL, "Ann").Send(&proto.Leave{})
		time.Sleep(100 * time.Millisecond)
		harness.WantError(t, s.Request(http.MethodPost, "/api/v1/rooms", "{}"), http.StatusServiceUnavailable, proto.CodeUnavailable, "rooms")
	})
}

func TestAnIdleStandingRoomDoesNotHideThatTheDatabaseIsBack(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken, DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		keepLounge(s.Site)
		time.Sleep(5 * time.Second)
		harness.Check(t, os.Rename(dir, dir+".away"))
		s.AwaitMetric("rowfall_store_up", 0)
		harness.Check(t, os.Rename(dir+".away", dir))
		s.AwaitMetric("rowfall_store_up", 1)
	})
}

func TestAStandingRoomThatCannotBeAddedSaysWhy(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken}, func(t *testing.T, s *harness.Server) {
		for i := range 20 {
			wantStatus(t, tryKeepOpen(s.Site, fmt.Sprintf(`{"title":"Room %d"}`, i)), http.StatusCreated)
		}
		for body, want := range map[string][2]string{
			`{"title":" "}`: {proto.CodeBadMessage, "needs a title"},
			`{"title":"Run","settings":{"mode":"sprint"}}`: {proto.CodeBadSettings, "cannot be sprint"},
			`{"title":"Big","settings":{"seats":101}}`:     {proto.CodeBadSettings, "seats"},
			`{"title":"room 3"}`:                           {proto.CodeNotNow, "already"},
			`{"title":"One more"}`:                         {proto.CodeNotNow, "at most 20"},
		} {
			harness.WantError(t, tryKeepOpen(s.Site, body), http.StatusBadRequest, want[0], want[1])
		}
	})
}

func TestAStandingRoomOutlastsItsNode(t *testing.T) {
	t.Parallel()
	nodes := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	lounge := keepLounge(nodes[0].Site)
	owner, other := nodes[0], nodes[1]
	if owner.Metric("rowfall_rooms") == 0 {
		owner, other = other, owner
	}
	owner.Stop()
	other.AwaitMetric("rowfall_rooms", 1)
	busy := other.Create(`{"public":true}`)
	other.Join(busy.URL, "Ann")
	harness.Eventually(t, "the other room's player is stored", func() bool { return other.OpenRoom(busy.Code).Players == 1 })
	wantEqual(t, "the public rooms", publicCodes(other.Site), []string{lounge.Code, busy.Code})

	bob := other.Join(other.Link(lounge.Code), "Bob")
	wantStatus(t, other.As(harness.AdminToken).Request(http.MethodDelete, standingPath+"/"+lounge.Code, ""), http.StatusNoContent)
	bob.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "operator")
}
