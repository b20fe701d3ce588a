package api

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/standing"
)

// Standing lets the operator keep rooms open.
type Standing struct {
	Rooms   *standing.Rooms
	Edge    *network.Edge
	Serving func() error // as in About
	Journal *Journal
}

// List answers with the standing rooms.
func (a *Standing) List(r *route.Request) (proto.StandingRoomList, error) {
	rooms, err := a.Rooms.Store.StandingRooms(r.Context())
	for i := range rooms {
		rooms[i].URL = a.link(r, rooms[i].Code)
	}
	return proto.StandingRoomList{Rooms: rooms}, err
}

// Add opens one.
func (a *Standing) Add(r *route.Request) (room proto.StandingRoom, err error) {
	var asked proto.NewStandingRoom
	if err := cmp.Or(a.Serving(), r.ReadJSON(&asked)); err != nil {
		return room, err
	}
	if room, err = a.Rooms.Add(r.Context(), asked); err != nil {
		return room, err
	}
	room.URL = a.link(r, room.Code)
	a.Journal.did(r, "add_standing_room", room.Code, room.Title)
	return room, nil
}

// Remove closes one for good.
func (a *Standing) Remove(r *route.Request) error {
	title, err := a.Rooms.Remove(r.Context(), r.PathValue("code"))
	if err == nil {
		a.Journal.did(r, "remove_standing_room", secret.ReadCode(r.PathValue("code")), title)
	}
	return err
}

func (a *Standing) link(r *route.Request, code string) string {
	base, _ := a.Edge.BaseURL(r.Request)
	return base + "/r/" + code
}
