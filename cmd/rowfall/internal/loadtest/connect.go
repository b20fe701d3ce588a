package loadtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"golang.org/x/sync/errgroup"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

const (
	dialsAtOnce = 8
	// The last spectators to come are prompt, since those get a crowd's pace.
	promptSpectators = 8
)

// A Plan says where a run's clients go.
type Plan struct {
	Rooms    []proto.CreatedRoom // the players and spectators are spread over them
	Route    Route
	Back     []string // where a player who loses their socket comes back, if at all
	WatchVia []string // where the spectators go, if not where the players do
	ByCode   bool     // they join by the room's code, and not by the watch link
}

// MakeRooms makes rooms of the given size that start quickly. More settings may
// follow, as members of a JSON object with a comma before each.
func MakeRooms(ctx context.Context, base string, n, seats int, more string) ([]proto.CreatedRoom, error) {
	transport := &http.Transport{MaxIdleConnsPerHost: dialsAtOnce}
	defer transport.CloseIdleConnections()
	options := client.Options{HTTP: &http.Client{Transport: transport, Timeout: dialTimeout}}
	room := proto.NewRoom{Settings: quickSettings(seats, more)}
	rooms := make([]proto.CreatedRoom, n)
	err := each(ctx, n, func(i int) (err error) {
		rooms[i], err = client.CreateRoom(ctx, base, room, options)
		return err
	})
	return rooms, err
}

func quickSettings(seats int, more string) []byte {
	return fmt.Appendf(nil, `{"seats":%d,"countdown":1%s}`, seats, more)
}

// Connect is for [Run.Measure].
func (p Plan) Connect(ctx context.Context, run *Run) (actors []Actor, err error) {
	tables, err := p.Fill(ctx, run)
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		actors = append(actors, t.Actors()...)
	}
	return actors, nil
}

// Fill seats the run's players, and then brings its spectators.
func (p Plan) Fill(ctx context.Context, run *Run) ([]*Table, error) {
	bar := run.bar("connecting", run.Players+run.Spectators)
	defer bar.Finish() //nolint:errcheck // it is only drawing
	seats := run.Players / len(p.Rooms)
	tables := make([]*Table, len(p.Rooms))
	err := each(ctx, len(tables), func(i int) (err error) {
		tables[i], err = run.Seat(ctx, p.Rooms[i], seats, p.Route, p.Back...)
		_ = bar.Add(seats)
		return err
	})
	if err != nil {
		return nil, err
	}
	return tables, each(ctx, run.Spectators, func(i int) error {
		s := Spectator{Route: p.Route, ByCode: p.ByCode, Prompt: i >= run.Spectators-promptSpectators}
		if len(p.WatchVia) > 0 {
			s.URL = p.WatchVia[i%len(p.WatchVia)]
		}
		_ = bar.Add(1)
		return tables[i%len(tables)].Watch(ctx, s)
	})
}

// withAdvice says what to do about the usual failures to connect.
func withAdvice(ctx context.Context, err error) error {
	if refusal, ok := errors.AsType[*proto.Error](err); ok && refusal.Code == proto.CodeRateLimited {
		return fmt.Errorf("%w Start the server with --exempt-networks for this machine", err)
	}
	if _, unanswered := errors.AsType[*url.Error](err); unanswered && ctx.Err() == nil {
		return fmt.Errorf("%w; check that a Rowfall server is running there", err)
	}
	return err
}

// each calls f with 0 to n-1, a few at once, until one fails.
func each(ctx context.Context, n int, f func(int) error) error {
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(dialsAtOnce)
	for i := 0; i < n && failed.Err() == nil; i++ {
		group.Go(func() error { return f(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
