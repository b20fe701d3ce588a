package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

const (
	exemptLoopback = "--exempt-networks=127.0.0.0/8"
	tablePassword  = "open sesame"
)

// A table is a long match with a password and reserved seats, whose host sits in
// the first of them. Its players move whenever playFor lets them.
type table struct {
	proto.CreatedRoom
	players [2]*player
	levels  [2]int // of the bots that they copy; 0 drops every piece where it appears
	sent    [2]struct {
		round uuid.UUID
		seq   int
	}
}

func (p *process) openTables(levels ...[2]int) (tables []*table) {
	p.t.Helper()
	for _, l := range levels {
		room, err := client.CreateRoom(within(p.t), p.url, proto.NewRoom{
			Password: tablePassword, Reserved: []proto.Reservation{{Name: "Ann"}, {Name: "Bob"}},
			Settings: json.RawMessage(`{"first_to":99,"countdown":1,"gravity":"fixed","gravity_rate":1000}`),
		}, client.Options{})
		if err != nil {
			p.t.Fatal(err)
		}
		tb := &table{CreatedRoom: room, levels: l}
		tb.players = [2]*player{join(p.t, room.Seats[0].URL, proto.Join{HostKey: room.HostKey}), join(p.t, room.Seats[1].URL, proto.Join{})}
		for _, player := range tb.players {
			player.send(&proto.Ready{Ready: true})
		}
		tables = append(tables, tb)
	}
	return tables
}

func inPlay(v view) bool {
	return v.room.Phase == proto.Playing && v.own.Own && v.own.End == engine.Playing && v.result == nil
}

// move places a piece for each player whose last one has been acknowledged.
func (tb *table) move() {
	for i, p := range tb.players {
		v, sent := p.view(), &tb.sent[i]
		if !inPlay(v) || sent.round == v.start.Round && v.own.Ack < sent.seq {
			continue
		}
		actions := []engine.Action{engine.Hard}
		if tb.levels[i] > 0 {
			actions = nil
			for _, move := range bot.Plan(v.own.Game, tb.levels[i]) {
				actions = append(actions, move.Action)
			}
		}
		sent.round, sent.seq = v.start.Round, v.own.Ack+1
		p.send(&proto.Input{Seq: sent.seq, Actions: actions})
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
func (tb *table) rejoin() (views [2]view) {
	for i, p := range tb.players {
		tb.players[i], tb.sent[i].seq = join(p.t, tb.URL, proto.Join{Token: p.Token}), 0
		views[i] = tb.players[i].until("the room is back", func(v view) bool { return v.room.Phase != "" && (v.room.Round == nil || v.own.Own) })
	}
	return views
}

// finishRound has the second player throw the round, unless it has ended.
func (tb *table) finishRound() (res *proto.Result) {
	bob := tb.players[1]
	tb.levels[1] = 0
	eventually(bob.t, "the round ends", func() bool {
		tb.move()
		res = bob.view().result
		return res != nil
	})
	return res
}

// await asks until a route answers, as it may a little late if the disk stalls.
func (p *process) await(path, bearer string, answer any) {
	p.t.Helper()
	eventually(p.t, path+" answers", func() bool { return p.fetch(path, bearer, answer) })
}

// succeed runs a command to its end, and returns what it printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	command := launch{args: args}.start(t)
	if status := command.wait(); status != 0 {
		t.Fatalf("rowfall %q exited with %d", args, status)
	}
	return command.stdout.String()
}

// verifyRound downloads a round's replay, and has the command check it.
func (p *process) verifyRound(id uuid.UUID) {
	p.t.Helper()
	path := "/api/v1/rounds/" + id.String()
	p.await(path, "", new(proto.Round))
	_, content := p.get(path + "/replay")
	file := filepath.Join(p.t.TempDir(), "round.rfr")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		p.t.Fatal(err)
	}
	if out := succeed(p.t, "replay", "verify", file); !strings.HasPrefix(out, "Verified round "+id.String()) {
		p.t.Errorf("verifying printed %q", out)
	}
}
