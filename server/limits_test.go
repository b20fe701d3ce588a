package server_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// What one address is allowed.
const (
	wrongGuesses       = 30
	roomsPerAddress    = 150
	socketsPerAddress  = 400
	requestsPerAddress = 1000
	idlePerAddress     = 2000
)

func TestASchoolBehindOneAddressAllPlays(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(_ *testing.T, s *harness.Server) {
		var pupils []*harness.Player
		for range 60 {
			s.Get("/api/v1/rooms")
			ann, bob := s.Duel(s.Create(harness.StillRoom))
			pupils = append(pupils, ann, bob)
		}
		for _, p := range pupils {
			p.PlayUntil(harness.Placed(1))
		}
		s.WantMetric(harness.Players, 120)
	})
}

func TestAnAddressRunsOutAndItsNeighboursDoNot(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{TrustedProxies: harness.Loopback}, func(t *testing.T, s *harness.Server) {
		// Each request comes from another address of one IPv6 subscriber.
		subscriber := func(i int) harness.Site { return s.From(fmt.Sprintf("2001:db8:0:1::%x", i+1)) }
		neighbour := s.From("2001:db8:0:2::1")
		room := neighbour.Create(``)

		for i := range roomsPerAddress {
			subscriber(i).Create(``)
		}
		harness.WantError(t, subscriber(0).Request(http.MethodPost, "/api/v1/rooms", ""), http.StatusTooManyRequests, proto.CodeRateLimited, "150 rooms")
		for i := range socketsPerAddress {
			subscriber(i).Open("/ws/" + room.Code)
		}
		s.AwaitMetric(harness.Unjoined, socketsPerAddress)
		closeCode, why := subscriber(0).Open("/ws/" + room.Code).LastWords()
		if harness.WantRefusal(t, why, proto.CodeRateLimited, "400 connections"); closeCode != proto.CloseBusy {
			t.Errorf("the close code is %d", closeCode)
		}
		for i := range requestsPerAddress - roomsPerAddress - socketsPerAddress + 10 {
			subscriber(i).Get("/api/v1/server")
		}
		harness.WantError(t, subscriber(0).Get("/api/v1/server"), http.StatusTooManyRequests, proto.CodeRateLimited, "Too many requests")

		neighbour.Join(neighbour.Create(``).URL, "Ann")
		time.Sleep(13 * time.Second) // the sockets never joined
		subscriber(0).Join(room.URL, "Bob")
	})
}

func TestWrongGuessesShutOutNewcomersButNoMember(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{TrustedProxies: harness.Loopback}, func(t *testing.T, s *harness.Server) {
		room := s.Create(`{"password":"sesame"}`)
		ann := s.Join(room.HostURL, "Ann")
		for range wrongGuesses - 3 {
			s.WantNoEntry(s.URL+"/r/UUUUUU", proto.Join{Name: "Eve"}, proto.CodeRoomNotFound, "")
		}
		s.WantNoEntry(room.URL, proto.Join{Name: "Eve", HostKey: "guess"}, proto.CodeWrongKey, "")

		var judged atomic.Int64
		var guessing sync.WaitGroup
		for i := range 20 {
			guessing.Go(func() {
				_, err := s.TryJoin(room.URL, proto.Join{Name: "Eve", Password: fmt.Sprint(i)})
				if refusal, _ := errors.AsType[*proto.Error](err); refusal != nil && refusal.Code == proto.CodeWrongPassword {
					judged.Add(1)
				}
			})
		}
		if guessing.Wait(); judged.Load() != 2 {
			t.Errorf("%d passwords sent at once were judged, with 2 guesses left", judged.Load())
		}

		bob := proto.Join{Name: "Bob", Password: "sesame"}
		s.WantNoEntry(room.URL, bob, proto.CodeRateLimited, "wrong codes or passwords")
		s.JoinAs(room.URL, proto.Join{Token: ann.Token})
		s.From("192.0.2.1").Join(room.HostURL, "Cat")
		time.Sleep(2 * time.Second)
		s.JoinAs(room.URL, bob)
	})
}

func TestAFormerHostsGuessesCount(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(_ *testing.T, s *harness.Server) {
		room := s.Create(``)
		owner, ann := s.Join(room.HostURL, "Owner"), s.Join(room.URL, "Ann")
		owner.Must(&proto.HandOver{Member: ann.ID})
		ann.Must(&proto.Access{Password: new("sesame")})
		for range wrongGuesses - 1 {
			s.Get("/api/v1/rooms/UUUUUU")
		}
		guess := proto.Join{Name: "Owner", Password: "guess"}
		s.WantNoEntry(room.HostURL, guess, proto.CodeWrongPassword, "")
		s.WantNoEntry(room.HostURL, guess, proto.CodeRateLimited, "")
	})
}

func TestConnectionsThatSayNothingAreLimited(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		opened := time.Now()
		var last net.Conn
		for range idlePerAddress + 1 {
			last = s.Connect()
		}
		if _, _ = last.Read(make([]byte, 1)); time.Since(opened) != 0 {
			t.Errorf("a connection too many was held for %v", time.Since(opened))
		}
		time.Sleep(6 * time.Second)
		s.Create(``)
	})
}

func TestAFullServerRefusesNewcomersAndLetsPlayersBack(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, server.Config{MaxConnections: 2})
	room := s.Create(harness.StillRoom)
	ann, bob := s.Duel(room)
	ann.PlayUntil(harness.Placed(1))
	for _, link := range []string{room.URL, room.WatchURL} {
		s.WantNoEntry(link, proto.Join{Name: "Cat"}, proto.CodeUnavailable, "connections")
		s.AwaitMetric(harness.Unjoined, 0)
	}

	ann.Wire.Cut()
	s.AwaitMetric(harness.Players, 1)
	s.AwaitMetric(harness.Unjoined, 0)
	s.Join(room.URL, "Cat") // takes the place that Ann's socket had
	s.JoinAs(room.URL, proto.Join{Token: ann.Token}).PlayUntil(harness.Placed(2))
	bob.PlayUntil(harness.Placed(1))
}

// It counts what the whole process holds, so it runs alone.
func TestAbortedConnectionsLeaveNothingBehind(t *testing.T) {
	dir := t.TempDir()
	s := harness.Start(t, server.Config{DataDir: dir, ExemptNetworks: harness.Loopback})
	room := s.Create(``)
	ann := s.Join(room.URL, "Ann")
	settle := func() {
		s.AwaitMetric(harness.Spectators, 0)
		s.AwaitMetric(harness.Unjoined, 0)
	}
	churn := func(n int) {
		const crowd = 100
		// The subtest lets go of the clients' own memory.
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			for i := range n {
				socket := s.In(t).Open("/ws/watch/" + room.WatchKey)
				join := harness.Frame(harness.TextFrame, `{"type":"join"}`)
				_, _ = socket.Wire.Write(join[:len(join)*(i%3)/2])
				_ = socket.Wire.Conn.(*net.TCPConn).SetLinger(0) // a reset, not a close
				_ = socket.CloseNow()
				// The runtime keeps for good what its largest crowd of goroutines needed.
				if i%crowd == 0 {
					settle()
				}
			}
		})
	}
	type holdings struct{ goroutines, descriptors, heapKiB int }
	measure := func() holdings {
		settle()
		runtime.GC()
		runtime.GC() // the second empties the pools
		// The database's pool grows to its limit whenever reads happen to overlap.
		descriptors := int(s.Metric("process_open_fds")) - openFilesIn(dir)
		return holdings{runtime.NumGoroutine(), descriptors, int(s.Metric("go_memstats_heap_alloc_bytes")) >> 10}
	}
	connections := testsize.Pick(600, 10_000)
	churn(30)
	before := measure()
	churn(connections)
	// A third of the connections would have left more than this slack.
	for deadline := time.Now().Add(harness.Patience); ; time.Sleep(50 * time.Millisecond) {
		after := measure()
		if after.goroutines <= before.goroutines+5 && after.descriptors <= before.descriptors+5 && after.heapKiB <= before.heapKiB+512 {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("the process held %+v, and now holds %+v", before, after)
		}
	}
	ann.Ping()
}

// openFilesIn counts this process's descriptors under a folder, on Linux.
func openFilesIn(dir string) (n int) {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if file, _ := os.Readlink(link); strings.HasPrefix(file, dir) {
			n++
		}
	}
	return n
}
