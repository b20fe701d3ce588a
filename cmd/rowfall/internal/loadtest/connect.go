package loadtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

const (
	dialsAtOnce = 8
	dialTimeout = 15 * time.Second
)

// connect makes the rooms, seats the players, and then brings the spectators.
func (c *Command) connect(ctx context.Context, run *Run) ([]Actor, error) {
	bar := run.bar("connecting", c.Players+c.Spectators)
	defer bar.Finish() //nolint:errcheck // it is only drawing
	transport := &http.Transport{MaxIdleConnsPerHost: dialsAtOnce}
	defer transport.CloseIdleConnections()
	options := client.Options{HTTP: &http.Client{Transport: transport}}
	via := strings.TrimSuffix(cmp.Or(c.Via, c.URL), "/")

	dial := func(path string, join proto.Join) (*client.Client, error) {
		attempt, cancel := context.WithTimeout(ctx, dialTimeout)
		defer cancel()
		conn, err := client.Dial(attempt, via+path, join, options)
		if err == nil {
			context.AfterFunc(ctx, conn.Close)
			_ = bar.Add(1)
		}
		return conn, err
	}

	rooms := make([]proto.CreatedRoom, c.Players/c.RoomSize)
	actors := make([]Actor, c.Players)
	settings := fmt.Appendf(nil, `{"seats":%d,"countdown":1}`, c.RoomSize)
	err := each(ctx, len(rooms), func(i int) (err error) {
		attempt, cancel := context.WithTimeout(ctx, dialTimeout)
		defer cancel()
		if rooms[i], err = client.CreateRoom(attempt, c.URL, proto.NewRoom{Settings: settings}, options); err != nil {
			return err
		}
		table := make([]*player, c.RoomSize)
		for seat := range table {
			n := i*c.RoomSize + seat
			conn, err := dial("/r/"+rooms[i].Code, proto.Join{Name: fmt.Sprint("Load ", n+1), Predicts: true})
			if err != nil {
				return err
			}
			table[seat] = newPlayer(run, conn, n)
			actors[n] = table[seat].act
		}
		for seat, p := range table {
			p.watched, p.watchedSeat = table[(seat+1)%len(table)], (seat+1)%len(table)
			run.Clients.Go(func() { p.listen(ctx) })
		}
		return nil
	})
	if err == nil {
		err = each(ctx, c.Spectators, func(i int) error {
			conn, err := dial("/w/"+rooms[i%len(rooms)].WatchKey, proto.Join{})
			if err == nil {
				run.Clients.Go(func() { watch(ctx, run, conn) })
			}
			return err
		})
	}
	if refusal, ok := errors.AsType[*proto.Error](err); ok && refusal.Code == proto.CodeRateLimited {
		return nil, fmt.Errorf("%w Start the server with --exempt-networks for this machine", err)
	}
	if _, unanswered := errors.AsType[*url.Error](err); unanswered && ctx.Err() == nil {
		return nil, fmt.Errorf("%w; check that a Rowfall server is running there", err)
	}
	return actors, err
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

// receive reads a client's messages until its socket closes, and counts errors.
func receive(ctx context.Context, run *Run, conn *client.Client, handle func(msg any, bytes int)) {
	for {
		before := conn.Received
		// Closing the socket is what ends the read: a context would cost each one.
		msg, err := conn.Next(context.Background())
		if err != nil {
			run.Fail(ctx, fmt.Sprint("socket closed with code ", client.CloseCode(err)))
			return
		}
		if refusal, ok := msg.(*proto.Error); ok {
			run.Fail(ctx, refusal.Code)
		}
		handle(msg, conn.Received-before)
	}
}

func watch(ctx context.Context, run *Run, conn *client.Client) {
	receive(ctx, run, conn, func(msg any, bytes int) {
		run.SpectatorBytes.Add(int64(bytes))
		if _, ok := msg.(*proto.Frame); ok {
			run.SpectatorFrames.Add(1)
		}
	})
}
