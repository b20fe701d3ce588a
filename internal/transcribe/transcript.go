package main

import (
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const (
	maxTicks  = 500
	maxPieces = 200
	seats     = 100
)

// A transcript is one game. Its frames are binary, and hold the owner's board
// in seat 0 and everybody else's view of it in seat 1.
type transcript struct {
	Seed   uint64          `json:"seed"`
	Preset string          `json:"preset"`
	Rules  engine.Rules    `json:"rules"`
	Tables json.RawMessage `json:"tables"`
	Pieces string          `json:"pieces"` // in the order of dealing
	Start  []byte          `json:"start"`  // the keyframes
	Ticks  []tick          `json:"ticks"`
	// Final is the last state as JSON keyframes, which checks the reading of the
	// binary ones by another way.
	Final json.RawMessage `json:"final"`

	// An input in both encodings.
	Input       *proto.Input `json:"input"`
	BinaryInput []byte       `json:"binary_input"`
}

// A tick runs in the order of its fields.
type tick struct {
	Garbage []engine.Batch `json:"garbage,omitempty"` // the queue after an attack
	Deal    bool           `json:"deal,omitempty"`    // the pieces are topped up
	Actions []string       `json:"actions,omitempty"`
	Refused int            `json:"refused,omitempty"` // how many of them the tick had no room for
	Frame   []byte         `json:"frame"`             // what changed, once the game has stepped
}

func transcribe(seed uint64) (*transcript, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	s := newScenario(random, seed)
	var dealerSeed engine.Seed
	binary.LittleEndian.PutUint64(dealerSeed[:], seed)
	dealer := engine.NewDealer(dealerSeed)
	g := &s.game

	t := &transcript{Seed: seed, Preset: s.preset, Rules: *g.Rules, Tables: g.Rules.Tables()}
	t.Pieces = foresee(dealer, g.Rules)
	if g.Rules.GoalGarbage > 0 {
		t.Pieces = t.Pieces[dealFirst(&dealer, g):]
	}
	seen := views(g)
	t.Start = keyframes(&seen)

	for len(t.Ticks) < maxTicks && g.Pieces < maxPieces && g.End == engine.Playing {
		tk := s.playTick(&dealer)
		now := views(g)
		tk.Frame = proto.AppendFrame(nil, g.Tick)
		for seat := range now {
			tk.Frame = proto.AppendDiff(tk.Frame, seat, &seen[seat], &now[seat])
		}
		t.Ticks, seen = append(t.Ticks, tk), now
	}

	var err error
	if t.Final, err = new(proto.Boards).Transcode(keyframes(&seen)); err != nil {
		return nil, err
	}
	t.Input = &proto.Input{
		Seq: len(t.Ticks), Stamped: true, Tick: g.Tick, Piece: g.Pieces,
		Round: uuid.NewSHA1(uuid.Nil, dealerSeed[:]), Actions: flail(random, random.IntN(12)),
	}
	t.BinaryInput, err = t.Input.AppendBinary(nil)
	return t, err
}

// dealFirst starts a game as a room does before it sends a keyframe, and returns how many pieces that took.
func dealFirst(dealer *engine.Dealer, g *engine.Game) int {
	dealer.Deal(g)
	return 1 + g.Next.Len()
}

// views returns g as its owner and the others see it. The target and the ack
// are no part of a game, so any numbers that change will do.
func views(g *engine.Game) [2]proto.Board {
	target := g.Lines%seats - 1
	return [2]proto.Board{proto.OwnBoard(g, target, g.Score), proto.PublicBoard(g, target, g.Tick)}
}

func keyframes(boards *[2]proto.Board) []byte {
	frame := proto.AppendFrame(nil, 0)
	for seat := range boards {
		frame = proto.AppendKeyframe(frame, seat, &boards[seat])
	}
	return frame
}

// foresee returns more pieces than a game can use, from a copy of its dealer.
func foresee(dealer engine.Dealer, rules *engine.Rules) string {
	var letters []byte
	for len(letters) < maxPieces+2*len(engine.Queue{}) {
		g := engine.New(rules)
		dealer.Deal(&g)
		letters = append(letters, g.Piece.Kind.String()...)
		for _, k := range g.Next {
			letters = append(letters, k.String()...)
		}
	}
	return string(letters)
}
