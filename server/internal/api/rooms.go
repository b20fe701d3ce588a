package api

import (
	"cmp"
	"fmt"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/text"
)

// Rooms opens and lists rooms.
type Rooms struct {
	Hub     *hub.Hub
	Opener  hub.Opener
	Edge    *network.Edge
	Conduct *conduct.Rules
	Serving func() error // as in About
}

// List answers with the public rooms.
func (a *Rooms) List(r *route.Request) (proto.RoomList, error) {
	rooms, err := a.Hub.Public(r.Context())
	return proto.RoomList{Rooms: rooms}, err
}

// Match answers the holder of a room's host key with its match.
func (a *Rooms) Match(r *route.Request) (proto.Match, error) {
	return a.Hub.Match(r.Context(), r.PathValue("code"), r.Caller)
}

// Create opens a room, and answers with its keys and links.
func (a *Rooms) Create(r *route.Request) (*proto.CreatedRoom, error) {
	var asked proto.NewRoom
	if err := cmp.Or(a.Serving(), r.ReadJSON(&asked)); err != nil {
		return nil, err
	}
	config, err := roomConfig(&asked)
	if err := cmp.Or(err, hub.CheckPassword(asked.Password), a.Conduct.Say(&r.Caller, config.Title)); err != nil {
		return nil, err
	}
	for _, seat := range config.Reserved {
		if err := a.Conduct.Words.Check(seat.Name); err != nil {
			return nil, err
		}
	}
	keys, err := a.Opener.Create(r.Context(), hub.Order{
		Config: config, Password: asked.Password, Creator: r.Caller.From, Lasting: len(asked.Reserved) > 0,
	})
	if err != nil {
		return nil, err
	}
	base, _ := a.Edge.BaseURL(r.Request)
	link := base + "/r/" + keys.Code
	created := &proto.CreatedRoom{
		Code: keys.Code, URL: link,
		HostKey: keys.Host, HostURL: link + "#host=" + keys.Host,
		WatchKey: keys.Watch, WatchURL: base + "/w/" + keys.Watch,
		Changed: changed(asked.Settings, config.Settings),
	}
	for i, key := range keys.Seats {
		created.Seats = append(created.Seats, proto.SeatLink{Reservation: config.Reserved[i], Key: key, URL: link + "#seat=" + key})
	}
	return created, nil
}

func roomConfig(asked *proto.NewRoom) (c room.Config, err error) {
	c = room.Config{Settings: proto.DefaultSettings(), Public: asked.Public, Reserved: asked.Reserved}
	if c.Title, err = text.Title(asked.Title); err != nil {
		return c, err
	}
	reserved := len(c.Reserved)
	if reserved > 0 {
		c.Settings.Seats, c.Settings.Refereed = min(reserved, proto.MaxSeats), true
	}
	if c.Settings, err = proto.ParseSettings(c.Settings, asked.Settings); err != nil {
		return c, err
	}
	if reserved > 0 && (reserved != c.Settings.Seats || reserved < 2) {
		return c, proto.Refuse(proto.CodeBadSettings, "reserved_count",
			"reserved must name every seat of a match: it has {names} names for {seats} seats", "names", reserved, "seats", c.Settings.Seats)
	}
	for i := range c.Reserved {
		res := &c.Reserved[i]
		if res.Name, err = text.Name(res.Name); err != nil {
			return c, proto.InField(fmt.Sprint("Reserved seat ", i), err)
		}
		res.Seat = i
		if res.Team < 0 || res.Team > c.Settings.Teams || res.Team != 0 && c.Settings.Teams < 2 {
			return c, proto.Refuse(proto.CodeBadSettings, "reserved_team", "reserved seat {seat} names team {team}, and teams is {teams}",
				"seat", i, "team", res.Team, "teams", c.Settings.Teams)
		}
	}
	return c, nil
}
