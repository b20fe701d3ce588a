package main

import (
	"path"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestTheOperatorKeepsARoomOpenFromTheCommandLine(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{AdminToken: harness.AdminToken})
	link := strings.TrimSpace(admin(s.Site, "add-standing-room", "The common room", "seats=8", "preset=casual", "winner_stays=true"))
	code := path.Base(link)
	ann := s.Join(s.Link(code), "Ann")
	if room := ann.View().Room; room.Title != "The common room" || room.Settings.Seats != 8 || !room.Settings.WinnerStays {
		t.Errorf("the room is %+v", room)
	}
	if list := admin(s.Site, "standing-rooms"); !containsAll(list, link, `"The common room"`, "casual") {
		t.Errorf("the list is:\n%s", list)
	}
	startAdmin(t, s.URL, harness.AdminToken, "add-standing-room", "Another", "seats=many").WantFailure("seats")
	admin(s.Site, "remove-standing-room", code)
	ann.WantClosed(proto.CloseRoomGone, proto.CodeRoomClosed, "operator")
}
