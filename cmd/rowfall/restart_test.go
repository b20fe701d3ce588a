package main

import (
	"database/sql"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
)

// A ledger is what one table's players know, to hold the server to.
type ledger struct {
	*table
	begun map[uuid.UUID]bool // rounds that were running after a restart
	told  map[uuid.UUID]*proto.Result
}

func (l *ledger) note(v harness.View) {
	if res := v.Result; res != nil {
		if earlier := l.told[res.Round]; earlier != nil && !reflect.DeepEqual(earlier, res) {
			l.players[0].T.Errorf("one round ended as %+v and as %+v", earlier, res)
		}
		l.told[res.Round] = res
	}
}

func TestRoundsSurviveBeingStoppedAndKilled(t *testing.T) {
	t.Parallel()
	stops, longestPlay := testsize.Pick(4, 20), testsize.Pick(time.Second, 4*time.Second)
	random := rand.New(rand.NewPCG(1, 2))
	server := harness.StartProcess(t, exemptLoopback)
	tables := openTables(server, [2]int{3, 2}, [2]int{4, 1}, [2]int{3, 0})
	var ledgers []*ledger
	for _, tb := range tables {
		ledgers = append(ledgers, &ledger{tb, map[uuid.UUID]bool{}, map[uuid.UUID]*proto.Result{}})
	}
	for stop := range stops {
		for _, tb := range tables {
			tb.players[0].Until("play goes on", func(v harness.View) bool { return v.InPlay() || v.Result != nil })
		}
		end := time.Now().Add(time.Duration(random.Int64N(int64(longestPlay))))
		playWhile(tables, func() bool {
			for _, l := range ledgers {
				l.note(l.players[0].View())
			}
			return time.Now().Before(end)
		})
		signal := []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}[stop%2]
		if signal == syscall.SIGKILL { // on a stalled machine, a result may be told before it is stored
			server.AwaitMetric("rowfall_results_waiting", 0)
		}
		if status := server.Stop(signal); signal == syscall.SIGTERM && status != 0 {
			t.Fatalf("the server exited with %d", status)
		}
		server = server.Restart()
		for _, l := range ledgers {
			l.resume(t, server, signal == syscall.SIGTERM)
		}
	}
	for _, l := range ledgers {
		l.note(harness.View{Result: l.finishRound()})
		l.players[0].Send(&proto.Pause{})
	}
	for _, l := range ledgers {
		l.audit(t, server)
		l.tryKeys(t, server)
	}
}

// resume brings the players back, and compares what they see with what they saw.
func (l *ledger) resume(t *testing.T, server *harness.Process, graceful bool) {
	t.Helper()
	var before [2]harness.View
	for i, p := range l.players {
		before[i] = p.Until("the socket closes", func(v harness.View) bool { return v.Err != nil })
	}
	for i, now := range l.rejoin(server) {
		was := before[i]
		if l.note(now); now.Room.Round != nil {
			l.begun[now.Room.Round.ID] = true
		}
		if now.Room.Settings != was.Room.Settings || now.Room.Host != l.players[0].ID || !now.Room.Password || now.Room.Players[i].ID != l.players[i].ID {
			t.Errorf("the room was %+v, and is %+v", was.Room, now.Room)
		}
		if was.Result != nil || was.Room.Round == nil || !was.Own.Own {
			continue
		}
		if graceful {
			l.begun[was.Start.Round] = true
		}
		if now.Start.Round != was.Start.Round || now.Result != nil {
			continue
		}
		if !reflect.DeepEqual(now.Start.Players, was.Start.Players) || now.Room.Players[i].Wins != was.Start.Players[i].Wins {
			t.Errorf("the players were %+v, and are %+v", was.Start.Players, now.Room.Players)
		}
		if graceful && now.Own.Ack < was.Own.Ack || now.Own.Ack == was.Own.Ack && now.Own.Pieces == was.Own.Pieces && now.Own.Board != was.Own.Board {
			t.Errorf("after input %d the board was %v, and after input %d it is %v", was.Own.Ack, was.Own.Board, now.Own.Ack, now.Own.Board)
		}
		// TestACrashLosesAtMostTwoSecondsAndNoResultThatWasTold bounds this, on a fake clock.
		if lost := was.Own.Tick - now.Own.Tick; lost > 0 && i == 0 {
			t.Logf("a kill lost %d ticks", lost)
		}
	}
}

// audit checks that the match, the profile and the rounds all tell one story.
func (l *ledger) audit(t *testing.T, server *harness.Process) {
	t.Helper()
	server.AwaitMetric("rowfall_results_waiting", 0)
	match := harness.Fetch[proto.Match](server.As(l.HostKey), "/api/v1/rooms/"+l.Code)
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
		round := server.Round(id)
		if told := l.told[id]; told != nil && !reflect.DeepEqual(*told, round.Result) {
			t.Errorf("%+v was told, and %+v is stored", *told, round.Result)
		}
		for _, seat := range round.Winners {
			wins[seat]++
		}
		verifyRound(server, id)
	}
	for seat, p := range l.players {
		me := server.Me(p.Token)
		if me.Totals.Rounds != len(match.Rounds) || me.Totals.VersusWins != wins[seat] || match.Score[seat].Wins != wins[seat] {
			t.Errorf("%d rounds were won %v, but the score is %+v and %s has %+v", len(match.Rounds), wins, match.Score, p.Name, me.Totals)
		}
	}
	t.Logf("room %s: %d rounds", l.Code, len(match.Rounds))
}

func (tb *table) tryKeys(t *testing.T, server *harness.Process) {
	t.Helper()
	server.JoinAs(tb.WatchURL, proto.Join{})
	server.JoinAs(tb.URL, proto.Join{Name: "Cat", Password: tablePassword})
	if stand := server.JoinAs(tb.Seats[1].URL, proto.Join{}); stand.Name != "Bob" || stand.Role != proto.RolePlayer {
		t.Errorf("the seat's key gave %+v", stand.Welcome)
	}
}

func TestAResultThatPostgreSQLNeverTookLeavesItsIDUnused(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	db, _ := sql.Open("pgx", url)
	defer func() { harness.Check(t, db.Close()) }()
	alter := func(how string) {
		_, err := db.Exec("ALTER TABLE " + how)
		harness.Check(t, err)
	}
	server := harness.StartProcess(t, "--database-url="+url)
	room := server.Create(harness.StillRoom)
	ann, bob := server.Duel(room)
	harness.Eventually(t, "the round is saved as begun", func() bool {
		return db.QueryRow("SELECT 1 FROM rooms WHERE listing NOT LIKE '%lobby%'").Scan(new(int)) == nil
	})
	alter("rounds RENAME TO away")
	bob.TopOut()
	lost := ann.Result().Round
	harness.Eventually(t, "a write has failed and been noted", func() bool { return server.Metric("rowfall_save_errors_total") > 1 })
	server.Stop(syscall.SIGKILL)
	alter("away RENAME TO rounds")

	server = server.Restart()
	server.AwaitMetric("rowfall_rooms", 1)
	ann, bob = server.Resume(room.URL, ann), server.Resume(room.URL, bob)
	ann.TopOut()
	second := bob.Result().Round
	server.AwaitMetric("rowfall_results_waiting", 0)
	server.Round(second)
	if status := server.Get(harness.RoundPath(lost)).Status; status != http.StatusNotFound || !server.Stderr.Contains("they are lost") {
		t.Errorf("the lost round %s answers %d after round %s, and the log says:\n%s", lost, status, second, &server.Stderr)
	}
}
