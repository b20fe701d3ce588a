package main

import (
	"encoding/json"
	"sync"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// createRoom takes the settings as JSON.
func (p *process) createRoom(settings string) proto.CreatedRoom {
	p.t.Helper()
	room, err := client.CreateRoom(within(p.t), p.url, proto.NewRoom{Settings: json.RawMessage(settings)}, client.Options{})
	if err != nil {
		p.t.Fatal(err)
	}
	return room
}

// A view is what a player has been told so far.
type view struct {
	room   proto.Room
	start  proto.Start
	own    proto.Board   // Own is false without one
	result *proto.Result // of the latest round, once it has ended
	err    error         // why the socket closed

	rounds  int // that have ended
	refusal *proto.Error
	matched *proto.Matched
}

// A player is a client that reads in the background, so it answers keepalives
// while its test attends to something else.
type player struct {
	proto.Welcome

	t      *testing.T
	link   string
	client *client.Client

	mu   sync.Mutex
	seen view
}

func join(t *testing.T, link string, as proto.Join) *player {
	t.Helper()
	p, err := tryJoin(t, link, as, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func tryJoin(t *testing.T, link string, as proto.Join, o client.Options) (*player, error) {
	c, err := client.Dial(within(t), link, as, o)
	if err != nil {
		return nil, err
	}
	p := &player{Welcome: c.Welcome, t: t, link: link, client: c}
	var reading sync.WaitGroup
	reading.Go(p.read)
	t.Cleanup(reading.Wait)
	return p, nil
}

func (p *player) read() {
	defer p.client.Close()
	for v := (view{}); v.err == nil; {
		var msg any
		msg, v.err = p.client.Next(p.t.Context())
		switch msg := msg.(type) {
		case *proto.Start:
			v.result = nil
		case *proto.Result:
			v.result = msg
			v.rounds++
		case *proto.Error:
			v.refusal = msg
		case *proto.Matched:
			v.matched = msg
		}
		v.room, v.start = p.client.Room, p.client.Start
		v.own, _ = p.client.Own()
		p.mu.Lock()
		p.seen = v
		p.mu.Unlock()
	}
}

// resume joins again with the same token, on a new socket.
func (p *player) resume() *player {
	p.t.Helper()
	return join(p.t, p.link, proto.Join{Token: p.Token})
}

func (p *player) send(msg any) {
	p.t.Helper()
	if err := p.client.Send(within(p.t), msg); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) view() view {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen
}

// until returns the first view that it sees the condition hold for.
func (p *player) until(what string, holds func(view) bool) (v view) {
	p.t.Helper()
	eventually(p.t, p.Name+" sees that "+what, func() bool {
		v = p.view()
		held := holds(v)
		if !held && v.err != nil {
			p.t.Fatalf("%s lost the socket before seeing that %s: %v", p.Name, what, v.err)
		}
		return held
	})
	return v
}

// closeCode waits for the socket to close.
func (p *player) closeCode() int {
	p.t.Helper()
	return client.CloseCode(p.until("the socket closes", func(v view) bool { return v.err != nil }).err)
}

// result waits for the round to end.
func (p *player) result() *proto.Result {
	p.t.Helper()
	return p.until("the round ends", func(v view) bool { return v.result != nil }).result
}

// playUntil places pieces as the built-in bot would, but without its pauses.
func (p *player) playUntil(done func(proto.Board) bool) {
	p.t.Helper()
	b := p.drive(done, func(g engine.Game) (actions []engine.Action) {
		for _, move := range bot.Plan(g, 3) {
			actions = append(actions, move.Action)
		}
		return actions
	})
	if !done(b) {
		p.t.Fatalf("%s's round ended too soon, after %d pieces", p.Name, b.Pieces)
	}
}

// topOut drops pieces where they appear, until the game is over.
func (p *player) topOut() {
	p.t.Helper()
	p.drive(func(proto.Board) bool { return false }, func(engine.Game) []engine.Action { return []engine.Action{engine.Hard} })
}

func (p *player) drive(done func(proto.Board) bool, choose func(engine.Game) []engine.Action) proto.Board {
	p.t.Helper()
	for seq := 0; ; {
		v := p.until("the game takes input", func(v view) bool {
			playing := v.room.Phase == proto.Playing && v.own.Own && v.result == nil
			return playing && v.own.Ack >= seq || seq > 0 && (v.result != nil || v.own.End != engine.Playing)
		})
		if done(v.own) || v.own.End != engine.Playing || v.result != nil {
			return v.own
		}
		seq = v.own.Ack + 1
		p.send(&proto.Input{Seq: seq, Actions: choose(v.own.Game)})
	}
}

// Pieces barely fall with stillSettings, so no game moves on while a busy machine
// holds up its test.
const stillSettings = `{"countdown":1,"gravity":"fixed","gravity_rate":1000}`

// startDuel seats two players in a new room, and has both get ready.
func (p *process) startDuel() (room proto.CreatedRoom, ann, bob *player) {
	p.t.Helper()
	room = p.createRoom(stillSettings)
	ann, bob = join(p.t, room.URL, proto.Join{Name: "Ann"}), join(p.t, room.URL, proto.Join{Name: "Bob"})
	ann.send(&proto.Ready{Ready: true})
	bob.send(&proto.Ready{Ready: true})
	return room, ann, bob
}
