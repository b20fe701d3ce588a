package main

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A soak sends waves of trouble at a server, beside honest rooms that play round
// after round. Between two waves, the server must be back where it was.
type soak struct {
	*process
	rooms  []proto.CreatedRoom
	honest []*player

	churned, flooded, stalled atomic.Int64
}

func TestSoak(t *testing.T) {
	t.Parallel()
	waves, waveTime, churnEvery := 4, 2*time.Second, 60*time.Millisecond
	if long {
		waves, waveTime, churnEvery = 20, 30*time.Second, 100*time.Millisecond
	}
	s := &soak{process: startServer(t, "--debug-addr=127.0.0.1:0", "--exempt-networks=127.0.0.1", "--admin-token="+operatorToken)}
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	for range 3 {
		room, ann, bob := s.startDuel()
		s.rooms, s.honest = append(s.rooms, room), append(s.honest, ann, bob)
		playing.Go(ann.playForEver)
		playing.Go(bob.playForEver)
	}

	var first footprint
	start := time.Now()
	for wave := 1; wave <= waves && !t.Failed(); wave++ {
		rounds := s.honest[0].view().rounds
		s.wave(waveTime, churnEvery)
		for _, p := range s.honest {
			if v := p.view(); v.err != nil || v.refusal != nil {
				t.Fatalf("an honest player met %v, %v", v.refusal, v.err)
			}
			p.until("rounds go on ending", func(v view) bool { return v.rounds > rounds })
		}
		now := s.footprint()
		if wave == 1 {
			first = now
		}
		t.Logf("after wave %d: %+v, %.0f MiB resident", wave, now, s.metric("process_resident_memory_bytes")/(1<<20))
	}
	t.Logf("%d rooms came and went, %d floods and %d stalled readers, beside %d rounds in an honest room; the server used %.2f cores",
		s.churned.Load(), s.flooded.Load(), s.stalled.Load(), s.honest[0].view().rounds, s.metric("process_cpu_seconds_total")/time.Since(start).Seconds())
	// What the honest rooms hold comes and goes, and a leak stays.
	eventually(t, fmt.Sprintf("the server is back at %+v", first), func() bool {
		now := s.footprint()
		return now.heapKiB <= first.heapKiB+256 && now.goroutines <= first.goroutines+10 && now.descriptors <= first.descriptors+5
	})
	if panics := s.metric("rowfall_room_panics_total"); panics > 0 {
		t.Errorf("%v rooms panicked", panics)
	}
}

// playForEver drops pieces where they appear, and gets ready again after each round.
func (p *player) playForEver() {
	ctx, readied := p.t.Context(), 0
	for seq := 1; ctx.Err() == nil; seq++ {
		// A socket that failed shows in the view.
		switch v := p.view(); {
		case v.room.Phase == proto.Playing:
			_ = p.client.Send(ctx, &proto.Input{Seq: seq, Actions: []engine.Action{engine.Hard}})
		case v.room.Phase == proto.Lobby && v.rounds > readied:
			_, readied = p.client.Send(ctx, &proto.Ready{Ready: true}), v.rounds
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// wave returns once the server holds only the honest rooms and their players.
func (s *soak) wave(lasts, churnEvery time.Duration) {
	t := s.t
	var stalled []*client.Client
	for i := range 12 {
		c, err := client.Dial(within(t), s.rooms[i%len(s.rooms)].WatchURL, proto.Join{}, client.Options{JSON: i%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		stalled = append(stalled, c)
		s.stalled.Add(1)
	}
	var trouble sync.WaitGroup
	repeat := func(every time.Duration, count *atomic.Int64, do func(context.Context, int) error) {
		trouble.Go(func() {
			// A busy machine takes longer, and does no less.
			for left, ticker := lasts/every, time.Tick(every); left > 0 && !t.Failed(); left-- {
				<-ticker
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				if err := do(ctx, int(count.Add(1))); err != nil {
					t.Error(err)
				}
				cancel()
			}
		})
	}
	repeat(churnEvery, &s.churned, s.churn)
	repeat(500*time.Millisecond, &s.flooded, s.flood)
	trouble.Wait()

	calm := func() bool {
		return s.metric("rowfall_rooms") == float64(len(s.rooms)) &&
			s.metric(`rowfall_connections{role="spectator"}`)+s.metric(`rowfall_connections{role="none"}`) == 0
	}
	if long { // a short wave does not outlast the keepalive
		eventually(t, "the server has dropped the stalled readers by itself", calm)
	}
	for _, c := range stalled {
		c.Close()
	}
	eventually(t, "the trouble has gone", calm)
}

// churn opens a room and starts a match. One player's socket drops, a watcher's
// is left to the server, and the operator closes the room.
func (s *soak) churn(ctx context.Context, n int) error {
	room, err := client.CreateRoom(ctx, s.url, proto.NewRoom{Public: n%2 == 0}, client.Options{})
	if err != nil {
		return err
	}
	var clients []*client.Client
	for i, link := range []string{room.URL, room.URL, room.WatchURL} {
		c, err := client.Dial(ctx, link, proto.Join{Name: fmt.Sprint("Passer ", n)}, client.Options{JSON: n%3 == i})
		if err != nil {
			return err
		}
		defer c.Close()
		clients = append(clients, c)
	}
	for _, c := range clients[:2] {
		_ = c.Send(ctx, &proto.Say{Text: "Good luck!"}) // a failure shows in the reads
		_ = c.Send(ctx, &proto.Ready{Ready: true})
	}
	for clients[0].Room.Phase != proto.Countdown && clients[0].Room.Phase != proto.Playing {
		if _, err := clients[0].Next(ctx); err != nil {
			return err
		}
	}
	clients[0].Close()

	req, _ := http.NewRequestWithContext(ctx, http.MethodDelete, s.url+"/api/v1/admin/rooms/"+room.Code, nil)
	req.Header.Set("Authorization", "Bearer "+operatorToken)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	resp.Body.Close()
	return readUntilClosed(ctx, clients[2], proto.CloseRoomGone)
}

// flood watches an honest room, and sends too often or too much until it is cut off.
func (s *soak) flood(ctx context.Context, n int) error {
	c, err := client.Dial(ctx, s.rooms[n%len(s.rooms)].WatchURL, proto.Join{}, client.Options{})
	if err != nil {
		return err
	}
	var sending sync.WaitGroup
	defer sending.Wait()
	defer c.Close()
	// Full inputs pass the limit within a few writes. Thousands of small messages
	// would be no flood at all from a process that a busy machine holds up.
	var msg any = &proto.Input{Seq: 1, Actions: make([]engine.Action, proto.MaxInputActions)}
	times, closeCode := 200, proto.CloseBusy
	if n%2 == 0 {
		msg, times, closeCode = &proto.Say{Text: strings.Repeat("a", 2*proto.MaxClientMessage)}, 2, proto.CloseRefused
	}
	sending.Go(func() {
		for range times {
			_ = c.Send(ctx, msg) // it fails once the server has had enough
		}
	})
	return readUntilClosed(ctx, c, closeCode)
}

// readUntilClosed also accepts no close code: the server does not wait for a
// client that a busy machine holds up.
func readUntilClosed(ctx context.Context, c *client.Client, want int) (err error) {
	for err == nil {
		_, err = c.Next(ctx)
	}
	if code := client.CloseCode(err); ctx.Err() != nil || code != want && code != -1 {
		return fmt.Errorf("want a close with %d: %w", want, err)
	}
	return nil
}

type footprint struct{ heapKiB, goroutines, descriptors int }

var liveHeap = regexp.MustCompile(`# HeapAlloc = (\d+)`)

// footprint takes the least of a few readings, since what is leaked is in all of
// them. Each collects garbage first, and it takes two to empty the pools.
func (s *soak) footprint() (least footprint) {
	s.t.Helper()
	for i := range 4 {
		_, profile := s.profiles().get("/debug/pprof/heap?gc=1&debug=1")
		heap, _ := strconv.Atoi(liveHeap.FindStringSubmatch(profile)[1])
		f := footprint{heap >> 10, int(s.metric("go_goroutines")), int(s.metric("process_open_fds"))}
		if i == 0 {
			least = f
		}
		least = footprint{min(least.heapKiB, f.heapKiB), min(least.goroutines, f.goroutines), min(least.descriptors, f.descriptors)}
	}
	return least
}
