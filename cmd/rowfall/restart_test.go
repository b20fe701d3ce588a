package main

import (
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// A ledger is what one table's players know, to hold the server to.
type ledger struct {
	*table
	begun map[uuid.UUID]bool // rounds that were running after a restart
	told  map[uuid.UUID]*proto.Result
}

func (l *ledger) note(v view) {
	if res := v.result; res != nil {
		if earlier := l.told[res.Round]; earlier != nil && !reflect.DeepEqual(earlier, res) {
			l.players[0].t.Errorf("one round ended as %+v and as %+v", earlier, res)
		}
		l.told[res.Round] = res
	}
}

func TestRoundsSurviveBeingStoppedAndKilled(t *testing.T) {
	t.Parallel()
	stops, longestPlay, full := 4, time.Second, os.Getenv("ROWFALL_LONG") == "1"
	if full {
		stops, longestPlay = 20, 4*time.Second
	}
	random := rand.New(rand.NewPCG(1, 2))
	server := startServer(t, exemptLoopback)
	tables := server.openTables([2]int{3, 2}, [2]int{4, 1}, [2]int{3, 0})
	var ledgers []*ledger
	for _, tb := range tables {
		ledgers = append(ledgers, &ledger{tb, map[uuid.UUID]bool{}, map[uuid.UUID]*proto.Result{}})
	}
	for stop := range stops {
		for _, tb := range tables {
			tb.players[0].until("play goes on", func(v view) bool { return inPlay(v) || v.result != nil })
		}
		end := time.Now().Add(time.Duration(random.Int64N(int64(longestPlay))))
		playWhile(tables, func() bool {
			for _, l := range ledgers {
				l.note(l.players[0].view())
			}
			return time.Now().Before(end)
		})
		signal := []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}[stop%2]
		if signal == syscall.SIGKILL { // on a stalled machine, a result may be told before it is stored
			eventually(t, "no result waits", func() bool { return server.metric("rowfall_results_waiting") == 0 })
		}
		if status := server.stop(signal); signal == syscall.SIGTERM && status != 0 {
			t.Fatalf("the server exited with %d", status)
		}
		server = server.restart()
		for _, l := range ledgers {
			l.resume(t, signal == syscall.SIGTERM, full)
		}
	}
	for _, l := range ledgers {
		l.note(view{result: l.finishRound()})
		l.players[0].send(&proto.Pause{})
	}
	for _, l := range ledgers {
		l.audit(t, server)
		l.tryKeys(t)
	}
}

// resume brings the players back, and compares what they see with what they saw.
func (l *ledger) resume(t *testing.T, graceful, timed bool) {
	t.Helper()
	var before [2]view
	for i, p := range l.players {
		before[i] = p.until("the socket closes", func(v view) bool { return v.err != nil })
	}
	for i, now := range l.rejoin() {
		was := before[i]
		if l.note(now); now.room.Round != nil {
			l.begun[now.room.Round.ID] = true
		}
		if now.room.Settings != was.room.Settings || now.room.Host != l.players[0].ID || !now.room.Password || now.room.Players[i].ID != l.players[i].ID {
			t.Errorf("the room was %+v, and is %+v", was.room, now.room)
		}
		if was.result != nil || was.room.Round == nil || !was.own.Own {
			continue
		}
		if graceful {
			l.begun[was.start.Round] = true
		}
		if now.start.Round != was.start.Round || now.result != nil {
			continue
		}
		if !reflect.DeepEqual(now.start.Players, was.start.Players) || now.room.Players[i].Wins != was.start.Players[i].Wins {
			t.Errorf("the players were %+v, and are %+v", was.start.Players, now.room.Players)
		}
		if graceful && now.own.Ack < was.own.Ack || now.own.Ack == was.own.Ack && now.own.Pieces == was.own.Pieces && now.own.Board != was.own.Board {
			t.Errorf("after input %d the board was %v, and after input %d it is %v", was.own.Ack, was.own.Board, now.own.Ack, now.own.Board)
		}
		// This needs a quiet machine. The server's simulated crashes check it on any.
		if lost := was.own.Tick - now.own.Tick; timed && lost > 0 && i == 0 {
			if t.Logf("a kill lost %d ticks", lost); lost > 2*engine.TickRate {
				t.Error("that is more than two seconds")
			}
		}
	}
}

// audit checks that the match, the profile and the rounds all tell one story.
func (l *ledger) audit(t *testing.T, server *process) {
	t.Helper()
	var match proto.Match
	server.await("/api/v1/rooms/"+l.Code, l.HostKey, &match)
	for id := range l.told {
		l.begun[id] = true
	}
	for id := range l.begun {
		if !slices.Contains(match.Rounds, id) {
			t.Errorf("round %s never finished", id)
		}
	}
	var wins [2]int
	for _, id := range match.Rounds {
		var round proto.Round
		server.await("/api/v1/rounds/"+id.String(), "", &round)
		if told := l.told[id]; told != nil && !reflect.DeepEqual(*told, round.Result) {
			t.Errorf("%+v was told, and %+v is stored", *told, round.Result)
		}
		for _, seat := range round.Winners {
			wins[seat]++
		}
		server.verifyRound(id)
	}
	for seat, p := range l.players {
		var me proto.Profile
		server.await("/api/v1/me", p.Token, &me)
		if me.Totals.Rounds != len(match.Rounds) || me.Totals.VersusWins != wins[seat] || match.Score[seat].Wins != wins[seat] {
			t.Errorf("%d rounds were won %v, but the score is %+v and %s has %+v", len(match.Rounds), wins, match.Score, p.Name, me.Totals)
		}
	}
	t.Logf("room %s: %d rounds", l.Code, len(match.Rounds))
}

func (tb *table) tryKeys(t *testing.T) {
	t.Helper()
	join(t, tb.WatchURL, proto.Join{})
	join(t, tb.URL, proto.Join{Name: "Cat", Password: tablePassword})
	if stand := join(t, tb.Seats[1].URL, proto.Join{}); stand.Name != "Bob" || stand.Role != proto.RolePlayer {
		t.Errorf("the seat's key gave %+v", stand.Welcome)
	}
}
