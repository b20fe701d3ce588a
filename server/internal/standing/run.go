package standing

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	passEvery   = time.Second
	passTimeout = 3 * time.Second
	// A new room is left for this long to the request that adds it.
	addingFor = 5 * time.Second
)

// Run works until ctx ends. With the database down it goes by the last list that it read.
func (s *Rooms) Run(ctx context.Context) {
	watch := outage.Watch{Log: s.Log, Level: slog.LevelWarn, Down: "the standing rooms are held up, and will catch up", Up: "the standing rooms have caught up"}
	var list []proto.StandingRoom
	for ticker := time.Tick(passEvery); ; {
		var err error
		list, err = s.pass(ctx, list)
		if ctx.Err() != nil {
			return
		}
		watch.Note(err)
		for _, r := range list {
			s.Hub.Renew(r)
		}
		select {
		case <-ticker:
		case <-ctx.Done():
			return
		}
	}
}

// pass closes and opens rooms, and returns the list. It reads that after it has
// looked at the rooms, as a list from before a room was added would close it.
func (s *Rooms) pass(ctx context.Context, last []proto.StandingRoom) ([]proto.StandingRoom, error) {
	own, leads := s.Hub.Standing(), s.Leads()
	if len(own) == 0 && !leads {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	list, err := s.Store.StandingRooms(ctx)
	if err != nil {
		return last, err
	}
	for _, code := range own {
		if !slices.ContainsFunc(list, func(r proto.StandingRoom) bool { return r.Code == code }) {
			_, _ = s.Hub.Close(code) // it may have closed meanwhile
		}
	}
	if leads {
		err = s.openMissing(ctx, list)
	}
	return list, err
}

func (s *Rooms) openMissing(ctx context.Context, list []proto.StandingRoom) error {
	var elsewhere []proto.StandingRoom
	var names []store.RoomName
	for _, r := range list {
		if name := (hub.RoomName{Code: r.Code}); !s.Hub.Has(name) && time.Since(r.MadeAt) >= addingFor {
			elsewhere, names = append(elsewhere, r), append(names, name.Stored())
		}
	}
	if len(names) == 0 {
		return nil
	}
	owners, err := s.Store.Owners(ctx, names)
	if err != nil {
		return err
	}
	for i, r := range elsewhere {
		if _, stored := owners[names[i]]; !stored {
			err = cmp.Or(err, s.open(ctx, r))
		}
	}
	return err
}
