package proto

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
)

var sampleInputs = []Input{
	{Seq: 1, Piece: -1},
	{Seq: 2, Piece: -1, Actions: []engine.Action{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}},
	{Seq: 3, Stamped: true, Actions: []engine.Action{engine.Hard}},
	{Seq: 4, Stamped: true, Tick: 300, Piece: -1},
	{Seq: maxUint, Stamped: true, Tick: maxUint, Piece: maxUint, Round: uuid.UUID{1, 15: 2}, Actions: make([]engine.Action, MaxInputActions)},
}

func binaryOf(in Input) []byte {
	data, _ := in.AppendBinary(nil)
	return data
}

func sameInput(tb testing.TB, got, want Input) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		tb.Fatalf("input (-want +got):\n%s", diff)
	}
}

func TestInputsRoundTrip(t *testing.T) {
	var reused Input
	for _, in := range slices.Concat(sampleInputs, sampleInputs) {
		must(t, reused.UnmarshalBinary(binaryOf(in)))
		sameInput(t, reused, in)

		msg, err := DecodeClient(Encode(&in))
		must(t, err)
		sameInput(t, *msg.(*Input), in)
	}
}

func TestTheFormsOfAnInput(t *testing.T) {
	in := Input{Seq: 5, Stamped: true, Tick: 300, Piece: 2, Actions: []engine.Action{engine.LeftWall, engine.Hard}}
	equal(t, "JSON", string(Encode(&in)), `{"type":"input","seq":5,"actions":["left_wall","hard"],"tick":300,"piece":2}`)
	equal(t, "binary", binaryOf(in), []byte{1, 0<<3 | 1, 5, 1<<3 | 2, 0xac, 2, 2<<3 | 1, 2, 3<<3 | 2, 2, 9})
}

func TestInputsSkipUnknownRecords(t *testing.T) {
	want := sampleInputs[4]
	data := []byte{binaryInput}
	for _, known := range records(binaryOf(want)) {
		data = slices.Concat(data, record(77, make([]byte, 9)...), known, record(15))
	}
	var got Input
	must(t, got.UnmarshalBinary(data))
	sameInput(t, got, want)
}

func TestTruncatedInputsAreErrors(t *testing.T) {
	for _, in := range sampleInputs {
		data := binaryOf(in)
		for n := range data {
			if new(Input).UnmarshalBinary(data[:n]) == nil {
				t.Errorf("input %d cut at %d was accepted", in.Seq, n)
			}
		}
	}
}

func TestBadInputsNameTheFault(t *testing.T) {
	for fault, in := range map[string]Input{
		"seq must be":         {},
		"at most 256 actions": {Seq: 1, Actions: make([]engine.Action, MaxInputActions+1)},
		"unknown action":      {Seq: 1, Actions: []engine.Action{engine.Hold + 1}},
	} {
		wantError(t, new(Input).UnmarshalBinary(binaryOf(in)), fault)
		_, err := DecodeClient(Encode(&in))
		wantError(t, err, fault)
	}
	for fields, fault := range map[string]string{
		`"seq":1,"actions":["jump"]`: `unknown action "jump"`,
		`"seq":1,"actions":"hard"`:   `"actions" cannot be string`,
		`"seq":1,"tick":-1`:          "tick must be",
		`"seq":1,"round":"last"`:     "round must be a UUID",
		`"seq":2147483648`:           "seq",
	} {
		_, err := DecodeClient([]byte(`{"type":"input",` + fields + `}`))
		wantError(t, err, fault)
	}
	if err := new(Input).UnmarshalBinary(AppendFrame(nil, 1)); !errors.Is(err, ErrUnknownType) {
		t.Errorf("a frame read as an input gives %v", err)
	}
}

func FuzzBinaryInput(f *testing.F) {
	for _, in := range sampleInputs {
		f.Add(binaryOf(in))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var in, again Input
		if in.UnmarshalBinary(data) != nil {
			return
		}
		must(t, again.UnmarshalBinary(binaryOf(in)))
		if !in.Stamped {
			in.Piece = -1 // it means nothing without a tick
		}
		sameInput(t, again, in)
	})
}
