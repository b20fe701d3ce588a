package main

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// pastLease is longer than a node's lease and the beat that notices its end.
const pastLease = 6 * time.Second

// fidget moves the piece to and fro, without waiting for an answer, until ctx ends.
func (p *player) fidget(ctx context.Context) {
	moves := []engine.Action{engine.Left, engine.Right}
	for seq := p.view().own.Ack + 1; ctx.Err() == nil; seq++ {
		if p.client.Send(p.t.Context(), &proto.Input{Seq: seq, Actions: moves[seq%2:][:1]}) != nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestRollingRestartLosesNothing(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3, pgtest.Database(t))
	duels := []*spreadDuel{startSpreadDuel(c[0], c[1]), startSpreadDuel(c[1], c[2]), startSpreadDuel(c[2], c[0])}
	for i, node := range c {
		next := c[(i+1)%len(c)]
		owned := map[*spreadDuel]bool{}
		for _, d := range duels {
			owned[d] = node.ownerOf(d.Code) == node.url
		}
		terminateDuringPlay(node, duels)
		for _, d := range duels {
			for seat, p := range d.players {
				if !owned[d] && p.link != node.link(d.Code) {
					continue // and playOn shows that it was not disturbed
				}
				p.closeCode()
				was, is := p.view().own, d.comeBack(seat, next)
				if is.Ack < was.Ack || is.Pieces != was.Pieces || is.Board != was.Board {
					t.Errorf("%s had input %d confirmed with %d pieces, and came back to input %d with %d", p.Name, was.Ack, was.Pieces, is.Ack, is.Pieces)
				}
			}
		}
		c[i] = node.restart()
		c.awaitEachOther()
		for _, d := range duels {
			d.playOn()
		}
	}
	for _, d := range duels {
		c.wantOnRecord(d, d.finish())
	}
}

func terminateDuringPlay(node *process, duels []*spreadDuel) {
	t := node.t
	t.Helper()
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	for _, d := range duels {
		for _, p := range d.players {
			before := p.view().own.Ack
			playing.Go(func() { p.fidget(ctx) })
			p.until("inputs are being confirmed", func(v view) bool { return v.own.Ack > before })
		}
	}
	if status := node.stop(syscall.SIGTERM); status != 0 {
		t.Fatalf("exit status %d", status)
	}
}

func TestDrainingNodeIsNotReady(t *testing.T) {
	t.Parallel()
	if !long {
		t.Skip("it must be asked within the two seconds of a drain; the server's tests do that on a fake clock")
	}
	node := startCluster(t, 1, pgtest.Database(t))[0]
	room := node.createRoom(`{}`)
	// A client that does not answer the close keeps the drain going.
	silent, err := client.Dial(within(t), room.URL, proto.Join{Name: "Ann"}, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	if status, _ := node.get("/readyz"); status != http.StatusOK {
		t.Fatalf("/readyz gave %d before the signal", status)
	}
	node.signal(syscall.SIGTERM)
	eventually(t, "/readyz fails", func() bool {
		status, _ := node.get("/readyz")
		return status == http.StatusServiceUnavailable
	})
	if status := node.wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

// awaitSaved returns once the store has all that the players have done so far.
// A room's saves are in order, and the list shows when a later one has arrived.
func (d *spreadDuel) awaitSaved(node *process) {
	node.t.Helper()
	join(node.t, node.link(d.Code), proto.Join{Name: "Cy", Role: proto.RoleSpectator})
	eventually(node.t, "the room is saved", func() bool {
		var all struct{ Rooms []proto.OpenRoom }
		return node.fetch("/api/v1/admin/rooms", operatorToken, &all) && all.Rooms[0].Spectators == 1
	})
}

func TestRoundsOfAKilledNodeResumeElsewhere(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3, pgtest.Database(t))
	d := startSpreadDuel(c[0], c[1])
	d.awaitSaved(c[0])

	killed := time.Now()
	c[0].stop(syscall.SIGKILL)
	for seat, p := range d.players {
		p.closeCode()
		if was, is := p.view().own, d.comeBack(seat, c[1+seat]); is.Pieces != was.Pieces || is.Board != was.Board {
			t.Errorf("%s had %d pieces saved, and came back to %d", p.Name, was.Pieces, is.Pieces)
		}
	}
	logTakeover(t, killed)
	d.playOn()
	c[1:].wantOnRecord(d, d.finish())
	c[1:].awaitEachOther()
	c[1:].checkQuickMatch(t) // its queue was on the oldest node
}

func TestOneNodeAdoptsAllTheRoomsOfAnother(t *testing.T) {
	t.Parallel()
	rooms := 250 // more than one transaction takes
	if long {
		rooms = 3000
	}
	c := startCluster(t, 2, pgtest.Database(t), "--exempt-networks=127.0.0.1")
	for range rooms {
		c[0].createRoom(`{}`)
	}
	killed := time.Now()
	c[0].stop(syscall.SIGKILL)
	eventually(t, "every room has moved", func() bool {
		time.Sleep(100 * time.Millisecond) // a scrape visits each room
		return c[1].metric("rowfall_rooms") == float64(rooms)
	})
	logTakeover(t, killed)
}

// A busy machine can add any time, so this is measured and not asserted.
func logTakeover(t *testing.T, killed time.Time) {
	t.Helper()
	t.Logf("the takeover was complete %v after the kill", time.Since(killed).Round(time.Millisecond))
}

func TestFrozenOwnerWritesNothingWhenItWakes(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3, pgtest.Database(t))
	d := startSpreadDuel(c[0], c[1])
	d.awaitSaved(c[0])

	c[0].signal(syscall.SIGSTOP)
	d.players[1].closeCode() // the hop to a node without a lease is cut
	stranded := d.players[0]
	d.comeBack(0, c[1])
	d.comeBack(1, c[2])
	d.playOn()
	successor := c[1].ownerOf(d.Code)

	// These wait for the old owner, where they would end the round the other way.
	for seq := range 20 {
		stranded.send(&proto.Input{Seq: stranded.view().own.Ack + 1 + seq, Actions: []engine.Action{engine.Hard}})
	}
	c[0].signal(syscall.SIGCONT)
	if code := stranded.closeCode(); code == proto.CloseLeft || code >= proto.CloseRefused {
		t.Errorf("its client was closed with %d, which does not mean to come back", code)
	}
	// A result waits a second at most for the store, which a busy machine can outlast.
	if told := stranded.view().result; long && told != nil {
		t.Errorf("its client was told %+v", told)
	}
	eventually(t, "it has given the room up", func() bool { return c[0].metric("rowfall_rooms") == 0 })
	if c[1].fetch("/api/v1/rounds/"+d.round.String(), "", new(proto.Round)) || c[1].ownerOf(d.Code) != successor {
		t.Error("the old owner wrote to the store")
	}

	c.awaitEachOther()
	d.comeBack(0, c[0])
	d.playOn()
	c.wantOnRecord(d, d.finish())
}

func TestDatabaseOutageEndsNoMatch(t *testing.T) {
	t.Parallel()
	outage := pastLease
	if long {
		outage = 30 * time.Second
	}
	pg := pgtest.New(t)
	c := startCluster(t, 3, pg.Database(t))
	ending, lasting := startSpreadDuel(c[0], c[1]), startSpreadDuel(c[2], c[0])

	pg.Stop(t)
	over := time.After(outage)
	for _, node := range c {
		node.wantUnavailable(ending)
	}
	_, err := tryJoin(t, c[1].link(lasting.Code), proto.Join{Name: "Cy"}, client.Options{})
	wantRefusal(t, "a room that has to be looked up", err, proto.CodeUnavailable)
	ending.comeBack(0, c[0]) // its owner needs no database for that
	result := ending.finish()
	<-over
	lasting.playOn()

	// Every lease has run out, and this owner is the last to renew.
	c[2].signal(syscall.SIGSTOP)
	pg.Start(t)
	c[:2].awaitEachOther()
	c[2].signal(syscall.SIGCONT)
	settled := time.After(pastLease)
	c.awaitEachOther()
	c.wantOnRecord(ending, result)
	<-settled
	lasting.playOn()
	c.wantOnRecord(lasting, lasting.finish())
	for i, node := range c {
		if moved := node.metric("rowfall_rooms_restored_total"); moved != 0 {
			t.Errorf("node %d took over %v rooms", i, moved)
		}
		if log := node.stderr.String(); !strings.Contains(log, "database cannot be reached") || strings.Contains(log, databasePassword) {
			t.Errorf("node %d must log the outage, and not the password", i)
		}
	}
}

func (p *process) wantUnavailable(d *spreadDuel) {
	t := p.t
	t.Helper()
	for _, path := range []string{"rooms", "rounds/" + d.round.String(), "players/" + d.players[0].ID, "leaderboards/sprint"} {
		status, body := p.get("/api/v1/" + path)
		if status != http.StatusServiceUnavailable || !strings.Contains(body, "database is not available") || strings.Contains(body, databasePassword) {
			t.Errorf("%s gave %d %s, want a 503 that names the database", path, status, body)
		}
	}
	_, err := client.CreateRoom(within(t), p.url, proto.NewRoom{}, client.Options{})
	wantRefusal(t, "a new room", err, proto.CodeUnavailable)
	_, err = tryJoin(t, p.url+"/ws/quick", proto.Join{Name: "Cy"}, client.Options{})
	wantRefusal(t, "quick match", err, proto.CodeUnavailable)
	if status, _ := p.get("/readyz"); status != http.StatusOK {
		t.Errorf("/readyz gave %d, so a load balancer would drop every node", status)
	}
}
