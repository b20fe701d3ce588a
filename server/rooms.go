package server

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/text"
)

func (s *server) getServer(r *http.Request) (any, error) {
	base, lan := s.edge.BaseURL(r)
	return map[string]any{"version": s.config.Version, "url": base, "lan": lan, "configured": s.edge.Public != nil}, nil
}

func getSettings(*http.Request) (any, error) {
	return map[string]any{"schema": proto.Schema(), "defaults": proto.DefaultSettings()}, nil
}

func resolveSettings(r *http.Request) (any, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	settings, err := proto.ParseSettings(proto.DefaultSettings(), body)
	if err != nil {
		return nil, badSettings("%v", err)
	}
	return map[string]any{"settings": settings, "tables": settings.Tables()}, nil
}

func badSettings(format string, args ...any) error {
	return proto.Errorf(proto.CodeBadSettings, format, args...)
}

func (s *server) listRooms(r *http.Request) (any, error) {
	rooms, err := s.hub.Public(r.Context())
	return map[string]any{"rooms": rooms}, err
}

func (s *server) getMatch(r *http.Request) (any, error) {
	return s.hub.Match(r.Context(), r.PathValue("code"), bearer(r), s.client(r))
}

func bearer(r *http.Request) string {
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key)
	}
	return ""
}

func (s *server) createRoom(r *http.Request) (any, error) {
	if s.sockets.draining.Load() {
		return nil, errDraining
	}
	if why := s.bans.Check(viewer(r), s.client(r)); why != nil {
		return nil, why
	}
	var asked proto.NewRoom
	if err := readJSON(r, &asked); err != nil {
		return nil, err
	}
	config, err := roomConfig(&asked)
	if err := cmp.Or(err, hub.CheckPassword(asked.Password)); err != nil {
		return nil, err
	}
	keys, err := s.hub.Create(r.Context(), hub.Order{Config: config, Password: asked.Password, Creator: s.client(r)})
	if err != nil {
		return nil, err
	}
	base, _ := s.edge.BaseURL(r)
	link := base + "/r/" + keys.Code
	created := proto.CreatedRoom{
		Code: keys.Code, URL: link,
		HostKey: keys.Host, HostURL: link + "#host=" + keys.Host,
		WatchKey: keys.Watch, WatchURL: base + "/w/" + keys.Watch,
	}
	for i, key := range keys.Seats {
		created.Seats = append(created.Seats, proto.SeatLink{Reservation: config.Reserved[i], Key: key, URL: link + "#seat=" + key})
	}
	return created, nil
}

func roomConfig(asked *proto.NewRoom) (c room.Config, err error) {
	c = room.Config{Settings: proto.DefaultSettings(), Public: asked.Public, Reserved: asked.Reserved}
	reserved := len(c.Reserved)
	if reserved > 0 {
		c.Settings.Seats, c.Settings.Refereed = min(reserved, proto.MaxSeats), true
	}
	if c.Settings, err = proto.ParseSettings(c.Settings, asked.Settings); err != nil {
		return c, badSettings("%v", err)
	}
	if reserved > 0 && (reserved != c.Settings.Seats || c.Settings.Solo()) {
		return c, badSettings("reserved must name every seat of a match: it has %d names for %d seats", reserved, c.Settings.Seats)
	}
	for i := range c.Reserved {
		res := &c.Reserved[i]
		if res.Name, err = text.Name(res.Name); err != nil {
			return c, proto.Errorf(proto.CodeBadName, "Reserved seat %d: %v", i, err)
		}
		if res.Seat = i; res.Team < 0 || res.Team > c.Settings.Teams || res.Team != 0 && c.Settings.Teams < 2 {
			return c, badSettings("reserved seat %d names team %d, and teams is %d", i, res.Team, c.Settings.Teams)
		}
	}
	return c, nil
}
