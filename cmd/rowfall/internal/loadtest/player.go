package loadtest

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest/socket"
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

// maxInFlight inputs may be unconfirmed. A player with more waits.
const maxInFlight = 64

// A player predicts and stamps as the browser does, one action an input.
type player struct {
	run     *Run
	number  uint64 // within the run
	json    bool
	stamina time.Duration // as in [Run]

	input   proto.Input // belongs to act
	encoded []byte      // likewise

	mu          sync.Mutex
	member      *member
	chance      *rand.Rand
	round       uuid.UUID
	playing     bool
	resumed     bool // this round began on an earlier socket
	tickZero    time.Time
	givesUpAt   int // the tick, or 0 for never
	rules       engine.Rules
	game        engine.Game // predicted
	lines       int         // confirmed
	plan        []engine.Action
	plannedFor  int // which piece
	seq         int
	unconfirmed []sentInput

	moves moves
}

type sentInput struct {
	seq, tick, piece int
	action           engine.Action
}

func (p *player) act(now time.Time) {
	to := p.next(now)
	if to == nil {
		return
	}
	kind := socket.Binary
	if p.json {
		kind, p.encoded = socket.Text, proto.Encode(&p.input)
	} else {
		p.encoded, _ = p.input.AppendBinary(p.encoded[:0])
	}
	if to.Write(kind, p.encoded) == nil {
		p.run.Inputs.Add(1)
	}
}

// next plays the next action on the predicted game, and makes its input. It
// returns where to send that, or nil if there is nothing to play.
func (p *player) next(now time.Time) *member {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := &p.game
	if !p.playing || g.Piece.Kind == engine.Empty || len(p.unconfirmed) >= maxInFlight {
		return nil
	}
	stepTo(g, int(now.Sub(p.tickZero)*engine.TickRate/time.Second))
	if g.Piece.Kind != engine.Empty && (len(p.plan) == 0 || p.plannedFor != g.Pieces) {
		p.plan, p.plannedFor = choose(p.plan[:0], g, p.chance), g.Pieces
	}
	if p.givesUpAt > 0 && g.Tick >= p.givesUpAt {
		p.plan = p.plan[:0] // which leaves hard drops
	}
	p.seq++
	in := sentInput{seq: p.seq, tick: g.Tick, piece: g.Pieces, action: engine.Hard}
	if len(p.plan) > 0 {
		in.action = p.plan[0]
		p.plan = slices.Delete(p.plan, 0, 1)
	}
	before := lookOf(g)
	if g.End != engine.Playing {
		in.tick++ // it died in a step, which only a later stamp makes the server take
	}
	g.Apply(in.action)
	p.unconfirmed = append(p.unconfirmed, in)
	if led := lookOf(g); led != before {
		p.moves.add(led, now)
	}
	p.input = proto.Input{
		Seq: in.seq, Actions: append(p.input.Actions[:0], in.action), Round: p.round,
		Stamped: true, Tick: in.tick, Piece: in.piece,
	}
	return p.member
}

func stepTo(g *engine.Game, tick int) {
	for g.Tick < tick && g.Piece.Kind != engine.Empty {
		g.Step()
	}
}

// attach gives the player a socket, or with nil takes it away.
func (p *player) attach(m *member) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.member, p.playing = m, false
}

func (p *player) follow(room *roomState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	playing := room.Phase == proto.Playing
	if playing && !p.playing {
		p.tickZero = tickZero(room.Round.Held)
	}
	p.playing = playing
}

// tickZero returns when a round that is now at the given tick began.
func tickZero(tick int) time.Time {
	return time.Now().Add(-time.Duration(tick) * time.Second / engine.TickRate)
}

func (p *player) start(start *proto.Start) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resumed = start.Round == p.round
	if !p.resumed {
		p.seq, p.lines = 0, 0
		p.moves.restart(start.Round)
		if stamina := int(p.stamina * engine.TickRate / time.Second); stamina > 0 {
			p.givesUpAt = stamina + p.chance.IntN(stamina/2+1)
		}
	}
	p.round, p.rules, p.game = start.Round, start.Rules.Rules, engine.Game{}
	p.plan, p.unconfirmed = p.plan[:0], p.unconfirmed[:0]
}

// reconcile replays the unconfirmed inputs on the board that a frame of the given tick brought.
func (p *player) reconcile(confirmed *proto.Board, tick int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.resumed && p.game.Rules == nil {
		p.tickZero = tickZero(tick) // the round may have gone on meanwhile
	}
	p.run.Lines.Add(int64(confirmed.Lines - p.lines))
	p.lines = confirmed.Lines
	p.unconfirmed = slices.DeleteFunc(p.unconfirmed, func(in sentInput) bool { return in.seq <= confirmed.Ack })
	p.game = confirmed.Game
	p.game.Rules = &p.rules
	for _, in := range p.unconfirmed {
		stepTo(&p.game, in.tick)
		if p.game.Pieces == in.piece {
			p.game.Apply(in.action)
		}
	}
}
