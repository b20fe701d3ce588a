package main

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// pastLease is longer than a node's lease and the beat that notices its end.
const pastLease = 6 * time.Second

// fidget moves the piece to and fro, without waiting for an answer, until ctx ends.
func fidget(ctx context.Context, p *harness.Player) {
	moves := []engine.Action{engine.Left, engine.Right}
	for seq := p.View().Own.Ack + 1; ctx.Err() == nil; seq++ {
		if p.Client.Send(p.T.Context(), &proto.Input{Seq: seq, Actions: moves[seq%2:][:1]}) != nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestRollingRestartLosesNothing(t *testing.T) {
	t.Parallel()
	c := harness.StartProcessCluster(t, 3, pgtest.Database(t))
	duels := []*harness.SpreadDuel{harness.StartSpreadDuel(c[0], c[1]), harness.StartSpreadDuel(c[1], c[2]), harness.StartSpreadDuel(c[2], c[0])}
	for i, node := range c {
		next := c[(i+1)%len(c)]
		owned := map[*harness.SpreadDuel]bool{}
		for _, d := range duels {
			owned[d] = node.OpenRoom(d.Code).Node == node.URL
		}
		terminateDuringPlay(node, duels)
		for _, d := range duels {
			for seat, p := range d.Players {
				if !owned[d] && p.Link != node.Link(d.Code) {
					continue // and playOn shows that it was not disturbed
				}
				p.Closed()
				was, is := p.View().Own, d.ComeBack(seat, next)
				if is.Ack < was.Ack || is.Pieces != was.Pieces || is.Board != was.Board {
					t.Errorf("%s had input %d confirmed with %d pieces, and came back to input %d with %d", p.Name, was.Ack, was.Pieces, is.Ack, is.Pieces)
				}
			}
		}
		c[i] = node.Restart()
		c.AwaitEachOther()
		for _, d := range duels {
			d.PlayOn()
		}
	}
	for _, d := range duels {
		c.WantOnRecord(d, d.Finish())
	}
}

func terminateDuringPlay(node *harness.Process, duels []*harness.SpreadDuel) {
	t := node.T
	t.Helper()
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	for _, d := range duels {
		for _, p := range d.Players {
			before := p.View().Own.Ack
			playing.Go(func() { fidget(ctx, p) })
			p.Until("inputs are being confirmed", func(v harness.View) bool { return v.Own.Ack > before })
		}
	}
	if status := node.Stop(syscall.SIGTERM); status != 0 {
		t.Fatalf("exit status %d", status)
	}
}

func TestRoundsOfAKilledNodeResumeElsewhere(t *testing.T) {
	t.Parallel()
	c := harness.StartProcessCluster(t, 3, pgtest.Database(t))
	d := harness.StartSpreadDuel(c[0], c[1])
	d.AwaitSaved(c[0])

	killed := time.Now()
	c[0].Stop(syscall.SIGKILL)
	for seat, p := range d.Players {
		p.Closed()
		if was, is := p.View().Own, d.ComeBack(seat, c[1+seat]); is.Pieces != was.Pieces || is.Board != was.Board {
			t.Errorf("%s had %d pieces saved, and came back to %d", p.Name, was.Pieces, is.Pieces)
		}
	}
	logTakeover(t, killed)
	d.PlayOn()
	c[1:].WantOnRecord(d, d.Finish())
	c[1:].AwaitEachOther()
	c[1:].WantQuickMatch() // its queue was on the oldest node
}

func TestOneNodeAdoptsAllTheRoomsOfAnother(t *testing.T) {
	t.Parallel()
	rooms := testsize.Pick(250, 3000) // more than one transaction takes
	database := pgtest.Database(t)
	c := harness.StartProcessCluster(t, 1, database, "--exempt-networks=127.0.0.1")
	for range rooms {
		c[0].Create(``)
	}
	c = append(c, harness.Launch{Binary: c[0].Binary, Args: []string{"--database-url=" + database}}.ServeLoopback(t))
	c.AwaitEachOther()
	killed := time.Now()
	c[0].Stop(syscall.SIGKILL)
	c[1].AwaitMetric("rowfall_rooms", float64(rooms))
	logTakeover(t, killed)
}

// A busy machine can add any time, so this is measured and not asserted.
func logTakeover(t *testing.T, killed time.Time) {
	t.Helper()
	t.Logf("the takeover was complete %v after the kill", time.Since(killed).Round(time.Millisecond))
}

// lockRooms holds up every node's use of the rooms' table, until it is unlocked.
func lockRooms(t *testing.T, database string) (unlock func()) {
	t.Helper()
	ctx := harness.Context(t)
	conn, err := pgx.Connect(ctx, database)
	harness.Check(t, err)
	_, err = conn.Exec(ctx, "BEGIN; LOCK TABLE rooms")
	harness.Check(t, err)
	return func() { harness.Check(t, conn.Close(ctx)) }
}

func TestFrozenOwnerWritesAndTellsNothingWhenItWakes(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	c := harness.StartProcessCluster(t, 3, database)
	d := harness.StartSpreadDuel(c[0], c[1])
	d.AwaitSaved(c[0])

	c[0].Signal(syscall.SIGSTOP)
	d.Players[1].Closed() // the hop to a node without a lease is cut
	stranded := d.Players[0]
	d.ComeBack(0, c[1])
	d.ComeBack(1, c[2])
	d.PlayOn()
	successor := c[1].OpenRoom(d.Code).Node

	// These wait for the old owner, where they would end the round the other way.
	for seq := range 20 {
		stranded.Send(&proto.Input{Seq: stranded.View().Own.Ack + 1 + seq, Actions: []engine.Action{engine.Hard}})
	}
	// It would otherwise learn of the takeover before it had a result to keep to itself.
	unlock := lockRooms(t, database)
	c[0].Signal(syscall.SIGCONT)
	harness.Eventually(t, "the old owner ends the round", func() bool { return c[0].Stderr.Contains("round ended") })
	unlock()
	if code := stranded.Closed(); code == proto.CloseLeft || code >= proto.CloseRefused {
		t.Errorf("its client was closed with %d, which does not mean to come back", code)
	}
	if told := stranded.View().Result; told != nil {
		t.Errorf("its client was told %+v", told)
	}
	c[0].AwaitMetric("rowfall_rooms", 0)
	if c[1].Get(harness.RoundPath(d.Round)).Status != http.StatusNotFound || c[1].OpenRoom(d.Code).Node != successor {
		t.Error("the old owner wrote to the store")
	}

	c.AwaitEachOther()
	d.ComeBack(0, c[0])
	d.PlayOn()
	c.WantOnRecord(d, d.Finish())
}

func TestDatabaseOutageEndsNoMatch(t *testing.T) {
	t.Parallel()
	outage := testsize.Pick(pastLease, 30*time.Second)
	pg := pgtest.New(t)
	c := harness.StartProcessCluster(t, 3, withPassword(pg.Database(t)))
	ending, lasting := harness.StartSpreadDuel(c[0], c[1]), harness.StartSpreadDuel(c[2], c[0])

	pg.Stop(t)
	over := time.After(outage)
	for _, node := range c {
		wantUnavailable(node, ending)
	}
	c[1].WantNoEntry(c[1].Link(lasting.Code), proto.Join{Name: "Cy"}, proto.CodeUnavailable, "") // it has to be looked up
	ending.ComeBack(0, c[0])                                                                     // its owner needs no database for that
	result := ending.Finish()
	<-over
	lasting.PlayOn()

	// Every lease has run out, and this owner is the last to renew.
	c[2].Signal(syscall.SIGSTOP)
	pg.Start(t)
	c[:2].AwaitEachOther()
	c[2].Signal(syscall.SIGCONT)
	settled := time.After(pastLease)
	c.AwaitEachOther()
	c.WantOnRecord(ending, result)
	<-settled
	lasting.PlayOn()
	c.WantOnRecord(lasting, lasting.Finish())
	for i, node := range c {
		if moved := node.Metric("rowfall_rooms_restored_total"); moved != 0 {
			t.Errorf("node %d took over %v rooms", i, moved)
		}
		if log := node.Stderr.String(); !strings.Contains(log, "database cannot be reached") || strings.Contains(log, databasePassword) {
			t.Errorf("node %d must log the outage, and not the password", i)
		}
	}
}

func wantUnavailable(p *harness.Process, d *harness.SpreadDuel) {
	t := p.T
	t.Helper()
	for _, path := range []string{"rooms", "rounds/" + d.Round.String(), "players/" + d.Players[0].ID, "leaderboards/sprint"} {
		a := p.Get("/api/v1/" + path)
		harness.WantError(t, a, http.StatusServiceUnavailable, proto.CodeUnavailable, "database is not available")
		if strings.Contains(a.Body, databasePassword) {
			t.Errorf("%s gave the database's password away", path)
		}
	}
	_, err := client.CreateRoom(p.Context(), p.URL, proto.NewRoom{}, p.Options())
	harness.WantRefusal(t, err, proto.CodeUnavailable, "")
	p.WantNoEntry(p.URL+"/ws/quick", proto.Join{Name: "Cy"}, proto.CodeUnavailable, "")
	if status := p.Get("/readyz").Status; status != http.StatusOK {
		t.Errorf("/readyz gave %d, so a load balancer would drop every node", status)
	}
}
