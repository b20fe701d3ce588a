package server_test

import (
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestARoomThatIsDoneWithMakesWayForANewOne(t *testing.T) {
	t.Parallel()
	const perAddress = 150
	config := server.Config{MaxRooms: perAddress + 2, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		club, others := s.From("192.0.2.1"), s.From("192.0.2.2")
		create := func(by harness.Site) harness.Answer { return by.Request(http.MethodPost, "/api/v1/rooms", "{}") }
		decided := func(by harness.Site) *harness.Player {
			room := by.Create(`{"reserved":[{"name":"Ann"},{"name":"Bob"}]}`)
			referee := by.JoinAs(room.URL, proto.Join{Name: "Ref", HostKey: room.HostKey})
			referee.Must(&proto.SetScore{Wins: 1})
			time.Sleep(time.Second / 10)
			return referee
		}
		theirs, first, second := decided(others), decided(club), decided(club)
		for range perAddress - 2 {
			club.Create("{}")
		}
		for _, referee := range []*harness.Player{first, second} {
			referee.Ping()
			club.Create("{}")
			referee.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "make way")
		}
		harness.WantError(t, create(club), http.StatusTooManyRequests, proto.CodeRateLimited, "at most 150 rooms")

		third := s.From("192.0.2.3")
		third.Create("{}")
		theirs.Ping()
		third.Create("{}")
		theirs.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "make way")
		harness.WantError(t, create(third), http.StatusServiceUnavailable, proto.CodeUnavailable, "all the rooms")
	})
}
