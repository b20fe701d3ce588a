package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

const (
	passEvery   = time.Second
	stepTimeout = 3 * time.Second
)

// A Runner brings the rooms in line with the stored events. It remembers nothing,
// and each of its steps can be repeated, so two may lead for a while without harm.
type Runner struct {
	Book    *Book
	Hub     *hub.Hub
	Opener  hub.Opener
	Leads   func() bool // this node opens the rooms and keeps the time, for all
	Log     *slog.Logger
	Metrics *metrics.Metrics
}

// Run works until ctx ends.
func (r *Runner) Run(ctx context.Context) {
	watch := outage.Watch{Log: r.Log, Level: slog.LevelWarn, Down: "a tournament is held up, and will catch up", Up: "tournaments have caught up"}
	for ticker := time.Tick(passEvery); ; {
		err := r.directRooms(ctx)
		if r.Leads() {
			err = cmp.Or(err, r.lead(ctx))
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			r.Metrics.TournamentErrors.Inc()
		}
		watch.Note(err)
		select {
		case <-ticker:
		case <-r.Book.edited:
		case <-ctx.Done():
			return
		}
	}
}

// step gives one tournament its time. One that fails holds up no other.
func step(ctx context.Context, id string, do func(context.Context) error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := do(ctx); err != nil {
		return fmt.Errorf("tournament %s: %w", id, err)
	}
	return nil
}

// directRooms reads each event after it has listed the rooms. An event from before
// a room was opened would call it off.
func (r *Runner) directRooms(ctx context.Context) (failure error) {
	rooms := map[string][]hub.Fixture{}
	for _, f := range r.Hub.Fixtures() {
		rooms[f.Tournament] = append(rooms[f.Tournament], f)
	}
	for id := range rooms {
		failure = cmp.Or(failure, step(ctx, id, func(ctx context.Context) error { return r.direct(ctx, id, rooms[id]) }))
	}
	return failure
}

var errDeleted = proto.Refuse(proto.CodeRoomClosed, "tournament_deleted", "This match's tournament has been deleted.")

func (r *Runner) direct(ctx context.Context, id string, rooms []hub.Fixture) error {
	e, err := r.Book.Get(ctx, id, 0)
	if errors.Is(err, ErrNotFound) {
		for _, f := range rooms {
			f.Close(errDeleted)
		}
		return nil
	} else if err != nil {
		return err
	}
	for _, f := range rooms {
		if orders := e.Orders(f.Fixture, time.Now()); orders.Close != nil {
			f.Close(orders.Close)
		} else {
			f.Direct(orders.Direction, orders.Seats)
		}
	}
	if rooms = slices.DeleteFunc(rooms, func(f hub.Fixture) bool { return e.Knows(f.Fixture, f.Progress) }); len(rooms) == 0 {
		return nil
	}
	return r.Book.advance(ctx, id, func(e *event.Event) {
		for _, f := range rooms {
			e.Note(f.Fixture, f.Progress)
		}
	})
}

func (r *Runner) lead(ctx context.Context) error {
	listing, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	due, failure := r.Book.store.DueTournaments(listing)
	for _, id := range due {
		failure = cmp.Or(failure, step(ctx, id, func(ctx context.Context) error { return r.attend(ctx, id) }))
	}
	return failure
}

// attend does what the clock asks of an event, and sees that its rooms are open.
func (r *Runner) attend(ctx context.Context, id string) error {
	e, err := r.Book.Get(ctx, id, 0)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	rooms := e.Rooms()
	lost, err := r.lost(ctx, rooms)
	if err != nil {
		return err
	}
	opened, err := r.open(ctx, rooms)
	if len(lost)+len(opened) == 0 && !e.Due(time.Now()) {
		return err
	}
	return cmp.Or(err, r.Book.advance(ctx, id, func(e *event.Event) {
		for _, room := range lost {
			e.Lost(&room)
		}
		for _, room := range opened {
			e.Opened(&room, room.Code)
		}
	}))
}

// lost returns the rooms that were open and that no node has, such as one that the operator closed.
func (r *Runner) lost(ctx context.Context, rooms []event.Room) (lost []event.Room, err error) {
	var names []store.RoomName
	for _, room := range rooms {
		if name := (hub.RoomName{WatchKey: room.WatchKey}); room.Code != "" && !r.Hub.Has(name) {
			lost, names = append(lost, room), append(names, name.Stored())
		}
	}
	if len(lost) == 0 {
		return nil, nil
	}
	owners, err := r.Book.store.Owners(ctx, names)
	return slices.DeleteFunc(lost, func(room event.Room) bool {
		_, stored := owners[hub.RoomName{WatchKey: room.WatchKey}.Stored()]
		return stored
	}), err
}

// open returns the rooms that it has opened, with their codes. It leaves most of
// the step's time for noting those, and the rest of the rooms to the next pass.
func (r *Runner) open(ctx context.Context, rooms []event.Room) (opened []event.Room, _ error) {
	begun := time.Now()
	for _, room := range rooms {
		if room.Code != "" || time.Since(begun) > stepTimeout/3 {
			continue
		}
		keys, err := r.Opener.Create(ctx, hub.Order{
			Config: room.Config, Lasting: true, Given: &hub.Given{Watch: room.WatchKey, Host: room.Host, Seats: room.Seats},
		})
		if err != nil {
			return opened, err
		}
		room.Code = keys.Code
		opened = append(opened, room)
	}
	return opened, nil
}
