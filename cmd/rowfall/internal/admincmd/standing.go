package admincmd

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/rowfall/rowfall/proto"
)

type standingCommands struct {
	StandingRooms      standingRooms      `cmd:"" help:"List the rooms that stay open."`
	AddStandingRoom    addStandingRoom    `cmd:"" help:"Keep a named public room open for good, and print its link."`
	RemoveStandingRoom removeStandingRoom `cmd:"" help:"Close a standing room for good."`
}

type standingRooms struct{}

func (standingRooms) Run(ctx context.Context, c *Command) error {
	var answer proto.StandingRoomList
	if err := c.call(ctx, http.MethodGet, "standing-rooms", nil, &answer); err != nil {
		return err
	}
	return table("CODE\tTITLE\tPRESET\tSEATS\tLINK", func(row func(string, ...any)) {
		for _, r := range answer.Rooms {
			row("%s\t%q\t%s\t%d\t%s", r.Code, r.Title, r.Settings.Preset, r.Settings.Seats, r.URL)
		}
	})
}

type addStandingRoom struct {
	Title    string            `arg:"" help:"The room's name."`
	Settings map[string]string `arg:"" optional:"" help:"Its settings, such as seats=8 preset=casual winner_stays=true."`
}

func (a *addStandingRoom) Run(ctx context.Context, c *Command) error {
	settings := map[string]any{}
	for name, value := range a.Settings {
		settings[name] = value
		if json.Valid([]byte(value)) { // a number, or true or false
			settings[name] = json.RawMessage(value)
		}
	}
	changes, _ := json.Marshal(settings) // plain data
	var added proto.StandingRoom
	err := c.call(ctx, http.MethodPost, "standing-rooms", proto.NewStandingRoom{Title: a.Title, Settings: changes}, &added)
	return done(err, added.URL)
}

type removeStandingRoom struct {
	Code string `arg:"" help:"The room's code."`
}

func (a *removeStandingRoom) Run(ctx context.Context, c *Command) error {
	return done(c.call(ctx, http.MethodDelete, "standing-rooms/"+url.PathEscape(a.Code), nil, nil), "Removed", a.Code)
}
