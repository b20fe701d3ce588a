package server_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// What one address is allowed.
const (
	wrongGuesses       = 30
	roomsPerAddress    = 150
	socketsPerAddress  = 400
	requestsPerAddress = 1000
	idlePerAddress     = 1000
)

func TestASchoolBehindOneAddressAllPlays(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(_ *testing.T, s site) {
		var pupils []*peer
		for range 60 {
			s.get("/api/v1/rooms")
			ann, bob := s.duel(s.create(quickStart))
			pupils = append(pupils, ann, bob)
		}
		for _, p := range pupils {
			p.playUntil(placed(1))
		}
		s.wantMetric(players, 120)
	})
}

func TestAnAddressRunsOutAndItsNeighboursDoNot(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{TrustedProxies: loopback}, func(t *testing.T, s site) {
		// Each request comes from another address of one IPv6 subscriber.
		subscriber := func(i int) site { return s.from(fmt.Sprintf("2001:db8:0:1::%x", i+1)) }
		neighbour := s.from("2001:db8:0:2::1")
		room := neighbour.create(``)

		for i := range roomsPerAddress {
			subscriber(i).create(``)
		}
		wantError(t, subscriber(0).request(http.MethodPost, "/api/v1/rooms", ""), http.StatusTooManyRequests, proto.CodeRateLimited, "150 rooms")
		for i := range socketsPerAddress {
			subscriber(i).open("/ws/" + room.Code)
		}
		s.awaitMetric(unjoined, socketsPerAddress)
		closeCode, why := subscriber(0).open("/ws/" + room.Code).lastWords()
		if wantRefusal(t, why, proto.CodeRateLimited, "400 connections"); closeCode != proto.CloseBusy {
			t.Errorf("the close code is %d", closeCode)
		}
		for i := range requestsPerAddress - roomsPerAddress - socketsPerAddress + 10 {
			subscriber(i).get("/api/v1/server")
		}
		wantError(t, subscriber(0).get("/api/v1/server"), http.StatusTooManyRequests, proto.CodeRateLimited, "Too many requests")

		neighbour.join(neighbour.create(``).URL, "Ann")
		time.Sleep(13 * time.Second) // the sockets never joined
		subscriber(0).join(room.URL, "Bob")
	})
}

func TestWrongGuessesShutOutNewcomersButNoMember(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{TrustedProxies: loopback}, func(t *testing.T, s site) {
		room := s.create(`{"password":"sesame"}`)
		ann := s.join(room.HostURL, "Ann")
		for range wrongGuesses - 3 {
			s.wantNoEntry(s.url+"/r/UUUUUU", proto.Join{Name: "Eve"}, proto.CodeRoomNotFound, "")
		}
		s.wantNoEntry(room.URL, proto.Join{Name: "Eve", HostKey: "guess"}, proto.CodeWrongKey, "")

		var judged atomic.Int64
		var guessing sync.WaitGroup
		for i := range 20 {
			guessing.Go(func() {
				_, err := s.tryJoin(room.URL, proto.Join{Name: "Eve", Password: fmt.Sprint(i)})
				if refusal, _ := errors.AsType[*proto.Error](err); refusal != nil && refusal.Code == proto.CodeWrongPassword {
					judged.Add(1)
				}
			})
		}
		if guessing.Wait(); judged.Load() != 2 {
			t.Errorf("%d passwords sent at once were judged, with 2 guesses left", judged.Load())
		}

		bob := proto.Join{Name: "Bob", Password: "sesame"}
		s.wantNoEntry(room.URL, bob, proto.CodeRateLimited, "wrong codes or passwords")
		s.joinAs(room.URL, proto.Join{Token: ann.Token})
		s.from("192.0.2.1").join(room.HostURL, "Cat")
		time.Sleep(2 * time.Second)
		s.joinAs(room.URL, bob)
	})
}

func TestAFormerHostsGuessesCount(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(_ *testing.T, s site) {
		room := s.create(``)
		owner, ann := s.join(room.HostURL, "Owner"), s.join(room.URL, "Ann")
		owner.must(&proto.HandOver{Member: ann.ID})
		ann.must(&proto.Access{Password: new("sesame")})
		for range wrongGuesses - 1 {
			s.get("/api/v1/rooms/UUUUUU")
		}
		guess := proto.Join{Name: "Owner", Password: "guess"}
		s.wantNoEntry(room.HostURL, guess, proto.CodeWrongPassword, "")
		s.wantNoEntry(room.HostURL, guess, proto.CodeRateLimited, "")
	})
}

func TestConnectionsThatSayNothingAreLimited(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		opened := time.Now()
		var last net.Conn
		for range idlePerAddress + 1 {
			last, _ = s.dial()
		}
		if _, _ = last.Read(make([]byte, 1)); time.Since(opened) != 0 {
			t.Errorf("a connection too many was held for %v", time.Since(opened))
		}
		time.Sleep(6 * time.Second)
		s.create(``)
	})
}

func TestAFullServerRefusesNewcomersAndLetsPlayersBack(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{MaxConnections: 2})
	room := s.create(quickStart)
	ann, bob := s.duel(room)
	ann.playUntil(placed(1))
	for _, link := range []string{room.URL, room.WatchURL} {
		s.wantNoEntry(link, proto.Join{Name: "Cat"}, proto.CodeUnavailable, "connections")
		s.awaitMetric(unjoined, 0)
	}

	ann.wire.Close()
	s.awaitMetric(players, 1)
	s.awaitMetric(unjoined, 0)
	s.join(room.URL, "Cat") // takes the place that Ann's socket had
	s.joinAs(room.URL, proto.Join{Token: ann.Token}).playUntil(placed(2))
	bob.playUntil(placed(1))
}

// It counts what the whole process holds, so it runs alone.
func TestAbortedConnectionsLeaveNothingBehind(t *testing.T) {
	s := start(t, server.Config{ExemptNetworks: loopback})
	room := s.create(``)
	ann := s.join(room.URL, "Ann")
	churn := func(n int) {
		// The subtest lets go of the clients' own memory.
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			for i := range n {
				socket := s.in(t).open("/ws/watch/" + room.WatchKey)
				join := frame(textFrame, `{"type":"join"}`)
				_, _ = socket.wire.Write(join[:len(join)*(i%3)/2])
				_ = socket.wire.Conn.(*net.TCPConn).SetLinger(0) // a reset, not a close
				_ = socket.CloseNow()
			}
		})
	}
	type holdings struct{ goroutines, descriptors, heapKiB int }
	measure := func() holdings {
		s.awaitMetric(spectators, 0)
		s.awaitMetric(unjoined, 0)
		runtime.GC()
		runtime.GC() // the second empties the pools
		return holdings{runtime.NumGoroutine(), int(s.metric("process_open_fds")), int(s.metric("go_memstats_heap_alloc_bytes")) >> 10}
	}
	connections := 600
	if long {
		connections = 10_000
	}
	churn(30)
	before := measure()
	churn(connections)
	// A third of the connections would have left more than this slack.
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		after := measure()
		if after.goroutines <= before.goroutines+5 && after.descriptors <= before.descriptors+5 && after.heapKiB <= before.heapKiB+512 {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("the process held %+v, and now holds %+v", before, after)
		}
	}
	ann.ping()
}
