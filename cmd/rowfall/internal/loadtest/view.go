package loadtest

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const noSeat = -1

// A view follows a round's frames for two boards: its own, and the one that it is a witness of.
type view struct {
	witness witness
	seat    int // its own, or noSeat
	boards  proto.Boards
	sifted  []byte
	look    look // of the witnessed board, in JSON
}

func (v *view) start(start *proto.Start) {
	v.witness.start(start.Round)
	v.boards = proto.Boards{}
}

// apply takes in a frame, and returns the view's own board if that changed.
func (v *view) apply(frame []byte) (*proto.Board, error) {
	if len(frame) > 0 && frame[0] == '{' {
		return v.applyJSON(frame)
	}
	v.sifted = sift(v.sifted[:0], frame, v.seat, v.witness.seat)
	if err := v.boards.Apply(v.sifted); err != nil {
		return nil, err
	}
	if seat := v.witness.seat; slices.Contains(v.boards.Changed, seat) {
		v.witness.see(lookOf(&v.boards.Seat(seat).Game), time.Now())
	}
	return v.own(), nil
}

func (v *view) own() *proto.Board {
	if !slices.Contains(v.boards.Changed, v.seat) {
		return nil
	}
	return v.boards.Seat(v.seat)
}

// applyJSON skips most of the work for a frame of others' boards. It can, since
// JSON gives each changed value whole.
func (v *view) applyJSON(frame []byte) (*proto.Board, error) {
	var skimmed struct {
		Boards []struct {
			Seat     int
			Keyframe bool
			Pieces   *int
			Piece    *engine.Piece
		}
	}
	if err := json.Unmarshal(frame, &skimmed); err != nil {
		return nil, err
	}
	needed := false
	for _, b := range skimmed.Boards {
		needed = needed || b.Keyframe || b.Seat == v.seat
		if b.Seat != v.witness.seat {
			continue
		}
		if b.Pieces != nil {
			v.look.pieces = *b.Pieces
		}
		if b.Piece != nil {
			v.look.x, v.look.rot = b.Piece.X, b.Piece.Rot
		}
		v.witness.see(v.look, time.Now())
	}
	if !needed {
		return nil, nil
	}
	if err := v.boards.Apply(frame); err != nil {
		return nil, err
	}
	return v.own(), nil
}
