package server_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A view is what a peer has been told so far.
type view struct {
	you    proto.You
	room   proto.Room
	start  proto.Start
	boards [proto.MaxSeats]*proto.Board
	own    proto.Board   // Own is false without one
	result *proto.Result // of the latest round, once it has ended
	events []event
	err    error // why the socket closed
}

type event struct {
	at  time.Time
	msg any
}

// A peer is a member who reads in the background, as a browser does.
type peer struct {
	proto.Welcome

	t      *testing.T
	client *client.Client
	wire   *tap
	pings  int

	mu      sync.Mutex
	seen    view
	changed chan struct{}
}

func (s site) tryJoin(link string, as proto.Join) (*peer, error) {
	through, wire := s.tapped()
	c, err := client.Dial(s.context(), link, as, through.options())
	if err != nil {
		return nil, err
	}
	p := &peer{Welcome: c.Welcome, t: s.t, client: c, wire: wire, changed: make(chan struct{}, 1)}
	var reading sync.WaitGroup
	reading.Go(p.read)
	s.t.Cleanup(reading.Wait)
	return p, nil
}

// joinAs returns once the peer has been told the room's state.
func (s site) joinAs(link string, as proto.Join) *peer {
	s.t.Helper()
	p, err := s.tryJoin(link, as)
	if err != nil {
		s.t.Fatalf("%s could not join: %v", as.Name, err)
	}
	p.until("there is a room", func(v view) bool { return v.room.Phase != "" })
	return p
}

func (s site) join(link, name string) *peer {
	s.t.Helper()
	return s.joinAs(link, proto.Join{Name: name})
}

func (s site) wantNoEntry(link string, as proto.Join, code, cause string) {
	s.t.Helper()
	_, err := s.tryJoin(link, as)
	wantRefusal(s.t, err, code, cause)
}

// duel seats Ann, who becomes the host, and Bob, and has both get ready.
func (s site) duel(room proto.CreatedRoom) (ann, bob *peer) {
	s.t.Helper()
	ann, bob = s.join(room.URL, "Ann"), s.join(room.URL, "Bob")
	ready(ann, bob)
	return ann, bob
}

// In a quickStart room pieces barely fall, so no game moves on while a busy
// machine holds up its test.
const quickStart = `{"settings":{"countdown":1,"gravity":"fixed","gravity_rate":1000}}`

func ready(players ...*peer) {
	for _, p := range players {
		p.send(&proto.Ready{Ready: true})
	}
}

func (p *peer) read() {
	c := p.client
	defer c.Close()
	for v := (view{}); v.err == nil; {
		var msg any
		msg, v.err = c.Next(p.t.Context())
		switch m := msg.(type) {
		case *proto.Start:
			v.result, v.boards = nil, [proto.MaxSeats]*proto.Board{}
		case *proto.Result:
			v.result = m
		case *proto.Frame:
			msg = new(*m)
			for _, seat := range c.Boards.Changed {
				v.boards[seat] = new(*c.Boards.Seat(seat))
			}
		}
		v.you, v.room, v.start, v.events = c.You, c.Room, c.Start, append(v.events, event{time.Now(), msg})
		v.own, _ = c.Own()
		p.mu.Lock()
		p.seen = v
		p.mu.Unlock()
		select {
		case p.changed <- struct{}{}:
		default:
		}
	}
}

func (p *peer) view() view {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen
}

// until waits for a view that the condition holds for. It may miss a passing one.
func (p *peer) until(what string, holds func(view) bool) view {
	p.t.Helper()
	for timeout := time.After(patience); ; {
		v := p.view()
		if holds(v) {
			return v
		}
		if v.err != nil {
			p.t.Fatalf("%s lost the socket before seeing that %s: %v", p.Name, what, v.err)
		}
		select {
		case <-p.changed:
		case <-timeout:
			p.t.Fatalf("%s never saw that %s; the room is %+v", p.Name, what, v.room)
		}
	}
}

func (p *peer) untilPhase(phase proto.Phase) {
	p.t.Helper()
	p.until("the phase is "+string(phase), func(v view) bool { return v.room.Phase == phase })
}

func (p *peer) result() *proto.Result {
	p.t.Helper()
	return p.until("the round ends", func(v view) bool { return v.result != nil }).result
}

// all returns the messages of one type among the events.
func all[T any](events []event) (found []*T) {
	for _, e := range events {
		if msg, ok := e.msg.(*T); ok {
			found = append(found, msg)
		}
	}
	return found
}

// wantClosed waits for the socket to close, after an error that says why.
func (p *peer) wantClosed(closeCode int, code, cause string) {
	p.t.Helper()
	v := p.until("the socket closes", func(v view) bool { return v.err != nil })
	if client.CloseCode(v.err) != closeCode {
		p.t.Errorf("%s's socket ended with %v, want code %d", p.Name, v.err, closeCode)
	}
	if code != "" {
		wantRefusal(p.t, lastRefusal(v.events), code, cause)
	}
}

func lastRefusal(events []event) error {
	if refusals := all[proto.Error](events); len(refusals) > 0 {
		return refusals[len(refusals)-1]
	}
	return nil
}

// send takes a message, or frames to put on the wire as they are.
func (p *peer) send(msg any) {
	p.t.Helper()
	var err error
	if frames, raw := msg.([]byte); raw {
		_, err = p.wire.Write(frames)
	} else {
		err = p.client.Send(p.t.Context(), msg)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// try sends a message and returns its refusal, if any. A ping follows it, as
// nothing else answers a message that is accepted.
func (p *peer) try(msg any) error {
	p.t.Helper()
	before := len(p.view().events)
	p.send(msg)
	p.ping()
	return lastRefusal(p.view().events[before:])
}

func (p *peer) must(msg any) {
	p.t.Helper()
	if err := p.try(msg); err != nil {
		p.t.Fatalf("%s's %T was refused: %v", p.Name, msg, err)
	}
}

func (p *peer) ping() *proto.Pong {
	p.t.Helper()
	p.pings++
	p.send(&proto.Ping{ID: json.RawMessage(strconv.Itoa(p.pings))})
	var pong *proto.Pong
	p.until("a pong comes", func(v view) bool {
		pongs := all[proto.Pong](v.events)
		i := slices.IndexFunc(pongs, func(pong *proto.Pong) bool { return string(pong.ID) == strconv.Itoa(p.pings) })
		if i >= 0 {
			pong = pongs[i]
		}
		return i >= 0
	})
	return pong
}

// playUntil places pieces as the built-in bot would, but without its pauses.
func (p *peer) playUntil(done func(proto.Board) bool) proto.Board {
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
	return b
}

func placed(pieces int) func(proto.Board) bool {
	return func(b proto.Board) bool { return b.Pieces >= pieces }
}

// topOut drops pieces where they appear, until the game is over.
func (p *peer) topOut() {
	p.t.Helper()
	p.drive(func(proto.Board) bool { return false }, func(engine.Game) []engine.Action { return []engine.Action{engine.Hard} })
}

func (p *peer) drive(done func(proto.Board) bool, choose func(engine.Game) []engine.Action) proto.Board {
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

// awaitTick returns once the room has sent out what earlier messages caused.
func (p *peer) awaitTick() {
	p.t.Helper()
	for clock := p.ping().Clock; p.ping().Clock == clock; {
		time.Sleep(time.Second / engine.TickRate)
	}
}
