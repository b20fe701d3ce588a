package loadtest

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/rowfall/rowfall/proto"
)

// A Table is the players of one room.
type Table struct {
	run     *Run
	room    proto.CreatedRoom
	players []*player

	// The latest state, which is parsed once for all who are sent it.
	mu    sync.Mutex
	text  []byte
	state *roomState
}

// roomState is what a player needs of a [proto.Room].
type roomState struct {
	Phase   proto.Phase
	Round   proto.Timing
	Decided bool
}

// Seat fills a room with players, who play round after round until ctx ends. One
// who loses their socket comes back through one of the URLs, or with none is an error.
func (r *Run) Seat(ctx context.Context, room proto.CreatedRoom, seats int, route Route, back ...string) (*Table, error) {
	t := r.newTable(room, seats, route.JSON)
	for _, p := range t.players {
		m, err := route.join(ctx, t.path(), proto.Join{Name: fmt.Sprint("Load ", p.number), Predicts: true, Program: true})
		if err != nil {
			return nil, err
		}
		p.attach(m)
	}
	for seat := range t.players {
		r.Clients.Go(func() { t.attend(ctx, seat, back) })
	}
	return t, nil
}

// newTable returns one whose players have no sockets yet.
func (r *Run) newTable(room proto.CreatedRoom, seats int, json bool) *Table {
	t := &Table{run: r, room: room}
	for range seats {
		n := r.seated.Add(1)
		t.players = append(t.players, &player{run: r, number: n, json: json, chance: rand.New(rand.NewPCG(1, n))})
	}
	t.players[0].stamina = r.Stamina
	return t
}

func (t *Table) path() string { return "/ws/" + t.room.Code }

// Actors returns one for each seat.
func (t *Table) Actors() []Actor {
	actors := make([]Actor, len(t.players))
	for seat, p := range t.players {
		actors[seat] = p.act
	}
	return actors
}

// attend reads for a seat, on one socket after another, until its player leaves a match that is decided.
func (t *Table) attend(ctx context.Context, seat int, back []string) {
	p := t.players[seat]
	// Each player times the inputs of the one in the next seat.
	next := (seat + 1) % len(t.players)
	v := &view{seat: seat, witness: witness{moves: &t.players[next].moves, seat: next, times: &t.run.Latency}}
	m := p.member
	var retry backOff
	for {
		err := t.listen(ctx, p, m, v)
		p.attach(nil)
		if closeOf(err) == proto.CloseLeft {
			return
		}
		if len(back) > 0 {
			m, err = retry.rejoin(ctx, err, func() (*member, error) {
				route := Route{URL: back[rand.N(len(back))], JSON: p.json}
				return route.join(ctx, t.path(), proto.Join{Name: "Load", Token: m.token, Predicts: true, Program: true})
			})
		}
		if err != nil {
			t.run.Fail(ctx, closeOf(err).Error())
			return
		}
		p.attach(m)
	}
}

func (t *Table) listen(ctx context.Context, p *player, m *member, v *view) error {
	m.send(&proto.Focus{Seats: []int{v.witness.seat}})
	var was roomState
	return m.receive(ctx, t.run, &t.run.PlayerBytes, func(name, data []byte) error {
		switch string(name) {
		case "frame":
			own, err := v.apply(data)
			if own != nil {
				p.reconcile(own, v.boards.Tick)
			}
			return err
		case "room":
			room, err := t.parse(data)
			if err != nil {
				return err
			}
			switch {
			case room.Decided && !was.Decided:
				m.send(&proto.Leave{})
			case room.Phase == proto.Lobby && was.Phase != proto.Lobby:
				m.send(&proto.Ready{Ready: true})
			}
			was = *room
			p.follow(room)
		case "start":
			var start proto.Start
			if err := proto.Unmarshal(data, &start); err != nil {
				return err
			}
			v.start(&start)
			p.start(&start)
		case "result":
			if v.seat == 0 {
				return t.run.finish(data)
			}
		}
		return nil
	})
}

func (t *Table) parse(text []byte) (*roomState, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !bytes.Equal(text, t.text) {
		state := new(roomState)
		if err := proto.Unmarshal(text, state); err != nil {
			return nil, err
		}
		t.text, t.state = append(t.text[:0], text...), state
	}
	return t.state, nil
}

// Drop cuts a seat's socket, as a bad network would.
func (t *Table) Drop(seat int) {
	p := t.players[seat]
	p.mu.Lock()
	m := p.member
	p.mu.Unlock()
	if m != nil {
		m.Close()
	}
}

// Playing reports whether every player is in a running round.
func (t *Table) Playing() bool { return t.all(func(p *player) bool { return p.playing }) }

// Resumed reports whether every player is back in the running round that they lost their socket in.
func (t *Table) Resumed() bool { return t.all(func(p *player) bool { return p.playing && p.resumed }) }

func (t *Table) all(holds func(*player) bool) bool {
	for _, p := range t.players {
		p.mu.Lock()
		ok := holds(p)
		p.mu.Unlock()
		if !ok {
			return false
		}
	}
	return true
}
