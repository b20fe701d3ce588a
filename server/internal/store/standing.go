package store

import (
	"context"
	"fmt"

	"github.com/rowfall/rowfall/proto"
)

func (q *session) standingRooms() []proto.StandingRoom {
	rooms := []proto.StandingRoom{}
	q.each("SELECT code, title, settings, made_at FROM standing_rooms ORDER BY made_at, code", nil, func(scan scanner) {
		var r proto.StandingRoom
		var settings []byte
		scan(&r.Code, &r.Title, &settings, instant{&r.MadeAt})
		var err error
		if r.Settings, err = proto.StoredSettings(settings); err != nil {
			q.fail(fmt.Errorf("%w: room %s: %w", ErrDamaged, r.Code, err))
		}
		rooms = append(rooms, r)
	})
	return rooms
}

// StandingRooms returns them without their URLs, the oldest first.
func (s *Store) StandingRooms(ctx context.Context) ([]proto.StandingRoom, error) {
	q := s.read(ctx)
	rooms := q.standingRooms()
	return rooms, q.done("listing the standing rooms")
}

// AddStandingRoom adds one, unless check refuses it beside those that there are.
func (s *Store) AddStandingRoom(ctx context.Context, r proto.StandingRoom, check func([]proto.StandingRoom) error) error {
	return s.write(ctx, "adding a standing room", func(q *session) {
		q.takeTurn("standing rooms")
		q.fail(check(q.standingRooms()))
		q.exec("INSERT INTO standing_rooms (code, title, settings, made_at) VALUES (?, ?, ?, ?)",
			r.Code, r.Title, string(r.Settings.Stored()), r.MadeAt.UnixMilli())
	})
}

// RemoveStandingRoom returns the title that it had.
func (s *Store) RemoveStandingRoom(ctx context.Context, code string) (title string, err error) {
	err = s.write(ctx, "removing a standing room", func(q *session) {
		q.need("DELETE FROM standing_rooms WHERE code = ? RETURNING title", list(code), &title)
	})
	return title, err
}
