package proto

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
)

// MaxInputActions is the most actions that one [Input] may hold.
const MaxInputActions = 256

// A predicting player's game follows their stamps, within these ticks of the
// round's.
const (
	MaxTrail = 60
	MaxLead  = 12
)

// Input carries a player's actions.
type Input struct {
	Seq     int // rises from 1 in each round
	Actions []engine.Action
	Round   uuid.UUID // if not zero, the input is ignored in any other round

	// A stamped input says on which Tick its actions happened, and on which
	// Piece: how many had locked before it, or -1 for any.
	Stamped     bool
	Tick, Piece int
	// Landing, if not 0, is what [Landing] gave just before the input's hard drop.
	// Where the server's game gives another, the drop is not played.
	Landing int
}

const (
	inputSeq = iota
	inputTick
	inputPiece
	inputActions
	inputRound
	inputLanding
)

// AppendBinary appends the input's binary form. It never fails.
func (in *Input) AppendBinary(dst []byte) ([]byte, error) {
	dst = appendUintRecord(append(dst, binaryInput), inputSeq, in.Seq)
	if in.Stamped {
		dst = appendUintRecord(dst, inputTick, in.Tick)
	}
	if in.Stamped && in.Piece >= 0 {
		dst = appendUintRecord(dst, inputPiece, in.Piece)
	}
	if in.Landing != 0 {
		dst = appendUintRecord(dst, inputLanding, in.Landing)
	}
	if in.Round != uuid.Nil {
		out, head, payload := openRecord(dst, inputRound)
		dst = closeRecord(append(out, in.Round[:]...), head, payload)
	}
	// The actions come last and always, so a message cut between records shows.
	dst, head, payload := openRecord(dst, inputActions)
	for _, a := range in.Actions {
		dst = append(dst, byte(a))
	}
	return closeRecord(dst, head, payload), nil
}

// UnmarshalBinary reads the binary form, reusing the space of in.Actions.
func (in *Input) UnmarshalBinary(data []byte) error {
	*in = Input{Actions: in.Actions[:0], Piece: -1}
	r := reader{data: data}
	if kind := r.byte(); kind != binaryInput {
		return fmt.Errorf("%w: binary message %d", ErrUnknownType, kind)
	}
	whole := false
	for r.more() {
		tag, payload := r.record()
		switch tag {
		case inputSeq:
			in.Seq = payload.uint()
		case inputTick:
			in.Stamped, in.Tick = true, payload.uint()
		case inputPiece:
			in.Piece = payload.uint()
		case inputLanding:
			in.Landing = payload.uint()
		case inputRound:
			copy(in.Round[:], payload.bytes(len(in.Round)))
		case inputActions:
			whole = true
			for _, a := range payload.data {
				in.Actions = append(in.Actions, engine.Action(a))
			}
		}
		if payload.bad {
			r.fail()
		}
	}
	if r.bad || !whole {
		return errMalformed
	}
	return in.check()
}

type inputJSON struct {
	Seq     int      `json:"seq"`
	Actions []string `json:"actions"`
	Round   string   `json:"round,omitempty"`
	Tick    *int     `json:"tick,omitempty"`
	Piece   *int     `json:"piece,omitempty"`
	Landing int      `json:"landing,omitempty"`
}

// MarshalJSON returns the input's fields, without its type.
func (in *Input) MarshalJSON() ([]byte, error) {
	out := inputJSON{Seq: in.Seq, Actions: make([]string, len(in.Actions)), Landing: in.Landing}
	for i, a := range in.Actions {
		out.Actions[i] = a.String()
	}
	if in.Round != uuid.Nil {
		out.Round = in.Round.String()
	}
	if in.Stamped {
		out.Tick = &in.Tick
	}
	if in.Stamped && in.Piece >= 0 {
		out.Piece = &in.Piece
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (in *Input) UnmarshalJSON(data []byte) (err error) {
	var raw inputJSON
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	*in = Input{Seq: raw.Seq, Actions: make([]engine.Action, len(raw.Actions)), Piece: -1, Landing: raw.Landing}
	for i, name := range raw.Actions {
		if err := in.Actions[i].UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	if raw.Round != "" {
		if in.Round, err = uuid.Parse(raw.Round); err != nil {
			return errors.New("round must be a UUID")
		}
	}
	if raw.Tick != nil {
		in.Stamped, in.Tick = true, *raw.Tick
	}
	if raw.Piece != nil {
		in.Piece = *raw.Piece
	}
	return in.check()
}

func (in *Input) check() error {
	switch {
	case in.Seq < 1 || in.Seq > maxUint:
		return fmt.Errorf("seq must be from 1 to %d", maxUint)
	case in.Tick < 0 || in.Tick > maxUint:
		return fmt.Errorf("tick must be from 0 to %d", maxUint)
	case in.Landing < 0 || in.Landing > maxUint:
		return fmt.Errorf("landing must be from 0 to %d", maxUint)
	case len(in.Actions) > MaxInputActions:
		return fmt.Errorf("an input holds at most %d actions, not %d", MaxInputActions, len(in.Actions))
	}
	for _, a := range in.Actions {
		if a > engine.Hold {
			return fmt.Errorf("unknown action %d", a)
		}
	}
	return nil
}
