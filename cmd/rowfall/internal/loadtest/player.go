package loadtest

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// maxInFlight inputs may be unconfirmed or unseen. A player with more waits.
const maxInFlight = 64

// A player predicts and stamps as the browser does, one action an input.
type player struct {
	run  *Run
	conn *client.Client
	// Each player times the inputs of the one in the next seat.
	watched     *player
	watchedSeat int

	mu          sync.Mutex
	chance      *rand.Rand
	round       uuid.UUID
	playing     bool
	tickZero    time.Time
	rules       *engine.Rules
	game        engine.Game // predicted
	plan        []engine.Action
	plannedFor  int // which piece
	seq         int
	unconfirmed []sentInput
	unseen      []sentInput

	input proto.Input // belongs to act
}

type sentInput struct {
	seq, tick, piece int
	action           engine.Action
	at               time.Time
	led              look
}

// A look tells one state of a board from the one before it, whatever gravity does.
type look struct{ pieces, x, rot int }

func lookOf(g *engine.Game) look { return look{g.Pieces, g.Piece.X, g.Piece.Rot} }

func newPlayer(run *Run, conn *client.Client, n int) *player {
	return &player{run: run, conn: conn, chance: rand.New(rand.NewPCG(1, uint64(n)))}
}

func (p *player) act(now time.Time) {
	if p.next(now) && p.conn.Send(context.Background(), &p.input) == nil {
		p.run.Inputs.Add(1)
	}
}

// next plays the next action on the predicted game, and makes its input.
func (p *player) next(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := &p.game
	if !p.playing || g.Piece.Kind == engine.Empty || len(p.unconfirmed) >= maxInFlight {
		return false
	}
	stepTo(g, int(now.Sub(p.tickZero)*engine.TickRate/time.Second))
	if g.Piece.Kind != engine.Empty && (len(p.plan) == 0 || p.plannedFor != g.Pieces) {
		p.plan, p.plannedFor = choose(p.plan[:0], g, p.chance), g.Pieces
	}
	p.seq++
	in := sentInput{seq: p.seq, tick: g.Tick, piece: g.Pieces, action: engine.Hard, at: now}
	if len(p.plan) > 0 {
		in.action = p.plan[0]
		p.plan = slices.Delete(p.plan, 0, 1)
	}
	before := lookOf(g)
	if g.End != engine.Playing {
		in.tick++ // it died in a step, which only a later stamp makes the server take
	}
	g.Apply(in.action)
	in.led = lookOf(g)
	p.unconfirmed = append(p.unconfirmed, in)
	if in.led != before && len(p.unseen) < maxInFlight {
		p.unseen = append(p.unseen, in)
	}
	p.input = proto.Input{
		Seq: in.seq, Actions: append(p.input.Actions[:0], in.action), Round: p.round,
		Stamped: true, Tick: in.tick, Piece: in.piece,
	}
	return true
}

func stepTo(g *engine.Game, tick int) {
	for g.Tick < tick && g.Piece.Kind != engine.Empty {
		g.Step()
	}
}

func (p *player) listen(ctx context.Context) {
	send := func(msg any) { _ = p.conn.Send(ctx, msg) } // a dead socket shows in the next read
	send(&proto.Focus{Seats: []int{p.watchedSeat}})
	send(&proto.Ready{Ready: true})
	lines, phase := 0, proto.Lobby
	receive(ctx, p.run, p.conn, func(msg any, bytes int) {
		p.run.PlayerBytes.Add(int64(bytes))
		switch msg := msg.(type) {
		case *proto.Room:
			if msg.Phase == proto.Lobby && phase != proto.Lobby {
				send(&proto.Ready{Ready: true})
			}
			phase = msg.Phase
			p.follow(msg)
		case *proto.Start:
			lines = 0
			p.start(msg)
		case *proto.Frame:
			lines = p.read(lines)
		case *proto.Result:
			if p.watchedSeat == 0 {
				p.run.Rounds.Add(1)
			}
		}
	})
}

func (p *player) follow(room *proto.Room) {
	p.mu.Lock()
	defer p.mu.Unlock()
	playing := room.Phase == proto.Playing
	if playing && !p.playing {
		p.tickZero = time.Now().Add(-time.Duration(room.Round.Held) * time.Second / engine.TickRate)
	}
	p.playing = playing
}

func (p *player) start(start *proto.Start) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.round, p.rules, p.seq, p.game = start.Round, &start.Rules.Rules, 0, engine.Game{}
	p.plan, p.unconfirmed, p.unseen = p.plan[:0], p.unconfirmed[:0], p.unseen[:0]
}

// read takes in a frame, given the lines that were confirmed before it.
func (p *player) read(lines int) int {
	boards := &p.conn.Boards
	for _, seat := range boards.Changed {
		switch b := boards.Seat(seat); {
		case b.Own:
			p.run.Lines.Add(int64(b.Lines - lines))
			lines = b.Lines
			p.reconcile(b)
		case seat == p.watchedSeat:
			p.watched.seen(lookOf(&b.Game))
		}
	}
	return lines
}

func (p *player) reconcile(confirmed *proto.Board) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unconfirmed = slices.DeleteFunc(p.unconfirmed, func(in sentInput) bool { return in.seq <= confirmed.Ack })
	p.game = confirmed.Game
	p.game.Rules = p.rules
	for _, in := range p.unconfirmed {
		if stepTo(&p.game, in.tick); p.game.Pieces == in.piece {
			p.game.Apply(in.action)
		}
	}
}

// seen times the inputs that an opponent's view of the board now includes.
func (p *player) seen(l look) {
	now := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	n := 0
	for i, in := range p.unseen {
		if in.led == l || in.led.pieces < l.pieces {
			n = i + 1
		}
	}
	for _, in := range p.unseen[:n] {
		p.run.Latency.Add(now.Sub(in.at))
	}
	p.unseen = slices.Delete(p.unseen, 0, n)
}
