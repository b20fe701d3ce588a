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
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A soak sends waves of trouble at a server, beside honest rooms that play round
// after round. Between two waves, the server must be back where it was.
type soak struct {
	*harness.Process
	rooms  []proto.CreatedRoom
	honest []*harness.Player

	churned, flooded, stalled atomic.Int64
}

func TestSoak(t *testing.T) {
	t.Parallel()
	waves, waveTime := testsize.Pick(2, 20), testsize.Pick(6*time.Second, 30*time.Second)
	churnEvery := testsize.Pick(60*time.Millisecond, 100*time.Millisecond)
	s := &soak{Process: harness.StartProcess(t, "--debug-addr=127.0.0.1:0", "--exempt-networks=127.0.0.1", "--admin-token="+harness.AdminToken)}
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	for range 3 {
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		s.rooms, s.honest = append(s.rooms, room), append(s.honest, ann, bob)
		playing.Go(func() { playForEver(ann) })
		playing.Go(func() { playForEver(bob) })
	}

	var first footprint
	start := time.Now()
	for wave := 1; wave <= waves && !t.Failed(); wave++ {
		rounds := s.honest[0].View().Rounds
		s.wave(waveTime, churnEvery)
		for _, p := range s.honest {
			if v := p.View(); v.Err != nil || v.Refusal != nil {
				t.Fatalf("an honest player met %v, %v", v.Refusal, v.Err)
			}
			p.Until("rounds go on ending", func(v harness.View) bool { return v.Rounds > rounds })
		}
		now := s.footprint()
		if wave == 1 {
			first = now
		}
		t.Logf("after wave %d: %+v, %.0f MiB resident", wave, now, s.Metric("process_resident_memory_bytes")/(1<<20))
	}
	t.Logf("%d rooms came and went, %d floods and %d stalled readers, beside %d rounds in an honest room; the server used %.2f cores",
		s.churned.Load(), s.flooded.Load(), s.stalled.Load(), s.honest[0].View().Rounds, s.Metric("process_cpu_seconds_total")/time.Since(start).Seconds())
	// What the honest rooms hold comes and goes, and a leak stays.
	harness.Eventually(t, fmt.Sprintf("the server is back at %+v", first), func() bool {
		now := s.footprint()
		return now.heapKiB <= first.heapKiB+256 && now.goroutines <= first.goroutines+10 && now.descriptors <= first.descriptors+5
	})
	if panics := s.Metric("rowfall_room_panics_total"); panics > 0 {
		t.Errorf("%v rooms panicked", panics)
	}
}

// playForEver drops pieces where they appear, and gets ready again after each round.
func playForEver(p *harness.Player) {
	ctx, readied := p.T.Context(), 0
	for seq := 1; ctx.Err() == nil; seq++ {
		// A socket that failed shows in the view.
		switch v := p.View(); {
		case v.Room.Phase == proto.Playing:
			_ = p.Client.Send(ctx, &proto.Input{Seq: seq, Actions: []engine.Action{engine.Hard}})
		case v.Room.Phase == proto.Lobby && v.Rounds > readied:
			_, readied = p.Client.Send(ctx, &proto.Ready{Ready: true}), v.Rounds
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// wave returns once the server holds only the honest rooms and their players.
func (s *soak) wave(lasts, churnEvery time.Duration) {
	t := s.T
	for i := range 12 {
		c, err := client.Dial(harness.Context(t), s.rooms[i%len(s.rooms)].WatchURL, proto.Join{}, client.Options{JSON: i%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		s.stalled.Add(1)
	}
	var trouble sync.WaitGroup
	repeat := func(every time.Duration, count *atomic.Int64, do func(context.Context, int) error) {
		trouble.Go(func() {
			// A busy machine takes longer, and does no less.
			for left, ticker := lasts/every, time.Tick(every); left > 0 && !t.Failed(); left-- {
				<-ticker
				ctx, cancel := context.WithTimeout(t.Context(), harness.Patience)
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

	harness.Eventually(t, "the trouble has gone, and the server has dropped the stalled readers by itself", func() bool {
		m := s.Metrics()
		return m["rowfall_rooms"] == float64(len(s.rooms)) && m[harness.Players] == float64(len(s.honest)) && m[harness.Spectators]+m[harness.Unjoined] == 0
	})
}

// churn opens a room and starts a match. One player's socket drops, a watcher's
// is left to the server, and the operator closes the room.
func (s *soak) churn(ctx context.Context, n int) error {
	room, err := client.CreateRoom(ctx, s.URL, proto.NewRoom{Public: n%2 == 0}, client.Options{})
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

	if _, err := s.As(harness.AdminToken).TryRequest(http.MethodDelete, "/api/v1/admin/rooms/"+room.Code, ""); err != nil {
		return err
	}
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

func readUntilClosed(ctx context.Context, c *client.Client, want int) (err error) {
	for err == nil {
		_, err = c.Next(ctx)
	}
	if client.CloseCode(err) != want {
		return fmt.Errorf("want a close with %d: %w", want, err)
	}
	return nil
}

type footprint struct{ heapKiB, goroutines, descriptors int }

var liveHeap = regexp.MustCompile(`# HeapAlloc = (\d+)`)

// footprint takes the least of a few readings, since what is leaked is in all of
// them. Each collects garbage first, and it takes two to empty the pools.
func (s *soak) footprint() (least footprint) {
	s.T.Helper()
	for i := range 4 {
		profile := profiles(s.Process).Get("/debug/pprof/heap?gc=1&debug=1").Body
		heap, _ := strconv.Atoi(liveHeap.FindStringSubmatch(profile)[1])
		f := footprint{heap >> 10, int(s.Metric("go_goroutines")), int(s.Metric("process_open_fds"))}
		if i == 0 {
			least = f
		}
		least = footprint{min(least.heapKiB, f.heapKiB), min(least.goroutines, f.goroutines), min(least.descriptors, f.descriptors)}
	}
	return least
}
