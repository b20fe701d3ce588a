// Package standing keeps the operator's named rooms open.
//
// The stored list is the truth. Every node holds its own rooms to it, and the oldest
// opens any that is missing. Each step can be repeated.
package standing

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
)

const maxRooms = 20

// Rooms are the standing rooms. An error is a *proto.Error, or the store's.
type Rooms struct {
	Store  *store.Store
	Hub    *hub.Hub
	Opener hub.Opener
	Leads  func() bool // this node opens the missing ones, for all
	Log    *slog.Logger
}

// Add keeps one more room open. It is returned without its URL.
func (s *Rooms) Add(ctx context.Context, asked proto.NewStandingRoom) (r proto.StandingRoom, err error) {
	if r, err = parse(asked); err != nil {
		return r, err
	}
	if r.Code, err = s.freeCode(ctx); err != nil {
		return r, err
	}
	err = s.Store.AddStandingRoom(ctx, r, func(others []proto.StandingRoom) error {
		if slices.ContainsFunc(others, func(o proto.StandingRoom) bool { return strings.EqualFold(o.Title, r.Title) }) {
			return proto.Refuse(proto.CodeNotNow, "standing_title_taken", `There is a standing room called "{title}" already.`, "title", r.Title)
		}
		if len(others) >= maxRooms {
			return proto.Refuse(proto.CodeNotNow, "too_many_standing_rooms", "A server keeps at most {max} standing rooms. Remove one first.",
				"max", maxRooms)
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	if err := s.open(ctx, r); err != nil {
		s.Log.Warn("a new standing room could not be opened yet", "room", r.Code, "error", err)
	}
	return r, nil
}

func parse(asked proto.NewStandingRoom) (r proto.StandingRoom, err error) {
	r.MadeAt = time.Now().UTC().Truncate(time.Millisecond)
	if r.Title, err = text.Title(asked.Title); err != nil {
		return r, err
	}
	if r.Title == "" {
		return r, proto.Refuse(proto.CodeBadMessage, "standing_title_needed", "A standing room needs a title.")
	}
	if r.Settings, err = proto.ParseSettings(proto.DefaultSettings(), asked.Settings); err != nil {
		return r, err
	}
	if r.Settings.Seats < 2 {
		return r, proto.Refuse(proto.CodeBadSettings, "standing_not_match", "A standing room is for matches, so its mode cannot be {mode}.",
			"mode", r.Settings.Mode)
	}
	return r, nil
}

func (s *Rooms) freeCode(ctx context.Context) (string, error) {
	for {
		code := secret.NewCode()
		if _, err := s.Hub.Listing(ctx, hub.RoomName{Code: code}); errors.Is(err, store.ErrNotFound) {
			return code, nil
		} else if err != nil {
			return "", err
		}
	}
}

// open gives the room no host key, so its first player is its host.
func (s *Rooms) open(ctx context.Context, r proto.StandingRoom) error {
	_, err := s.Opener.Create(ctx, hub.Order{
		Config:  room.Config{Title: r.Title, Settings: r.Settings, Public: true, Standing: true},
		Lasting: true, Given: &hub.Given{Code: r.Code, Watch: secret.NewKey()},
	})
	return err
}

// Remove returns the room's title. Its node closes it within a second.
func (s *Rooms) Remove(ctx context.Context, code string) (title string, err error) {
	title, err = s.Store.RemoveStandingRoom(ctx, secret.ReadCode(code))
	if errors.Is(err, store.ErrNotFound) {
		return "", proto.Refuse(proto.CodeNotFound, "no_standing_room", `No standing room has the code "{code}".`, "code", code)
	}
	return title, err
}
