package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

const (
	exemptLoopback = "--exempt-networks=127.0.0.0/8"
	tablePassword  = "open sesame"
)

// A table is a long match with a password and reserved seats, whose host sits in
// the first of them. Its players move whenever playWhile lets them.
type table struct {
	proto.CreatedRoom
	players [2]*harness.Player
	levels  [2]int // of the bots that they copy; 0 drops every piece where it appears
	sent    [2]struct {
		round uuid.UUID
		seq   int
	}
}

func openTables(p *harness.Process, levels ...[2]int) (tables []*table) {
	p.T.Helper()
	for _, l := range levels {
		room, err := client.CreateRoom(harness.Context(p.T), p.URL, proto.NewRoom{
			Password: tablePassword, Reserved: []proto.Reservation{{Name: "Ann"}, {Name: "Bob"}},
			Settings: json.RawMessage(`{"first_to":99,"countdown":1,"gravity":"fixed","gravity_rate":1000}`),
		}, client.Options{})
		if err != nil {
			p.T.Fatal(err)
		}
		tb := &table{CreatedRoom: room, levels: l}
		tb.players = [2]*harness.Player{p.JoinAs(room.Seats[0].URL, proto.Join{HostKey: room.HostKey}), p.Join(room.Seats[1].URL, "")}
		harness.Ready(tb.players[:]...)
		tables = append(tables, tb)
	}
	return tables
}

// move places a piece for each player whose last one has been acknowledged.
func (tb *table) move() {
	for i, p := range tb.players {
		v, sent := p.View(), &tb.sent[i]
		if !v.InPlay() || sent.round == v.Start.Round && v.Own.Ack < sent.seq {
			continue
		}
		sent.round, sent.seq = v.Start.Round, v.Own.Ack+1
		p.Send(&proto.Input{Seq: sent.seq, Actions: harness.Placement(v.Own.Game, tb.levels[i])})
	}
}

// playWhile returns with moves still on their way.
func playWhile(tables []*table, going func() bool) {
	for more := true; more; more = going() {
		time.Sleep(60 * time.Millisecond)
		for _, tb := range tables {
			tb.move()
		}
	}
}

// rejoin returns what each player is first shown. Play cannot go on before the
// last of them is back.
func (tb *table) rejoin(server *harness.Process) (views [2]harness.View) {
	for i, p := range tb.players {
		tb.players[i], tb.sent[i].seq = server.Resume(tb.URL, p), 0
		views[i] = tb.players[i].Until("the room is back", func(v harness.View) bool { return v.Room.Round == nil || v.Own.Own })
	}
	return views
}

// finishRound has the second player throw the round, unless it has ended.
func (tb *table) finishRound() (res *proto.Result) {
	bob := tb.players[1]
	tb.levels[1] = 0
	harness.Eventually(bob.T, "the round ends", func() bool {
		tb.move()
		res = bob.View().Result
		return res != nil
	})
	return res
}

// verifyRound downloads a round's replay, and has the command check it.
func verifyRound(p *harness.Process, id uuid.UUID) {
	p.T.Helper()
	harness.Await[proto.Round](p.Site, harness.RoundPath(id))
	_, content := p.Replay(id)
	file := filepath.Join(p.T.TempDir(), "round.rfr")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		p.T.Fatal(err)
	}
	if out := harness.Command(p.T, "replay", "verify", file).Output(); !strings.HasPrefix(out, "Verified round "+id.String()) {
		p.T.Errorf("verifying printed %q", out)
	}
}
