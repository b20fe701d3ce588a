package proto

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"

	"github.com/rowfall/rowfall/engine"
)

// A transcoder is the space that one call of Transcode works in.
type transcoder struct {
	boards []byte // the diffs so far, each after a comma

	// The board whose records are being read, as it was before them.
	seat     int
	from     Board
	keyframe bool
}

var transcoders = sync.Pool{New: func() any { return new(transcoder) }}

// Transcode applies a binary frame and returns its JSON form. The JSON encoding
// is made only here, so it cannot come to mean something else.
func (bs *Boards) Transcode(frame []byte) ([]byte, error) {
	t := transcoders.Get().(*transcoder)
	defer transcoders.Put(t)
	t.boards, t.seat = t.boards[:0], -1
	err := bs.applyBinary(frame, func(seat int, b *Board, keyframe bool) {
		if seat != t.seat {
			t.closeDiff(bs)
		}
		if seat != t.seat || keyframe {
			t.seat, t.from, t.keyframe = seat, *b, keyframe
		}
	})
	if err != nil {
		return nil, err
	}
	t.closeDiff(bs)
	text := append(make([]byte, 0, len(t.boards)+48), `{"type":"frame"`...)
	text = appendNumber(text, "tick", bs.Tick)
	text = append(appendKey(text, "boards"), '[')
	return append(append(text, bytes.TrimPrefix(t.boards, []byte{','})...), "]}"...), nil
}

func (t *transcoder) closeDiff(bs *Boards) {
	if to := bs.Seat(t.seat); to != nil {
		t.boards = appendDiffJSON(append(t.boards, ','), t.seat, &t.from, to, t.keyframe)
	}
}

// appendDiffJSON lists what changed. A keyframe lists every field, so that a client
// need not know their starting values.
func appendDiffJSON(dst []byte, seat int, from, to *Board, keyframe bool) []byte {
	dst = strconv.AppendInt(append(dst, `{"seat":`...), int64(seat), 10)
	if keyframe {
		dst = append(dst, `,"keyframe":true`...)
		dst = appendNumber(appendNumber(dst, "width", to.Board.Width), "previews", to.Previews)
	}
	if keyframe || from.Board.Rows != to.Board.Rows {
		dst = appendValue(appendKey(dst, "rows"), changedRows(&from.Board, &to.Board))
	}
	if keyframe || from.End != to.End {
		dst = strconv.AppendBool(appendKey(dst, "alive"), to.End == engine.Playing)
	}
	for tag := range fields {
		switch f := &fields[tag]; {
		case f.json == nil, !f.differs(from, to) && (!keyframe || f.private && !to.Own):
		case tag == tagNext && to.Own:
			// In JSON, next is the previews alone, as a client without an engine expects.
			all, _ := (*letters)(&to.Next).MarshalText()
			shown := min(to.Previews, len(all))
			dst = appendValue(appendKey(dst, "next"), string(all[:shown]))
			dst = appendValue(appendKey(dst, "extra"), string(all[shown:]))
		default:
			dst = appendValue(appendKey(dst, f.name), f.json(to))
		}
	}
	return append(dst, '}')
}

func appendKey(dst []byte, name string) []byte {
	return append(append(append(dst, `,"`...), name...), `":`...)
}

func appendNumber(dst []byte, name string, n int) []byte {
	return strconv.AppendInt(appendKey(dst, name), int64(n), 10)
}

// appendValue spares the library what nearly every frame holds: numbers, and a piece.
func appendValue(dst []byte, v any) []byte {
	switch v := v.(type) {
	case *int:
		return strconv.AppendInt(dst, int64(*v), 10)
	case *nullablePiece:
		return v.appendJSON(dst)
	}
	text, _ := json.Marshal(v) // plain data
	return append(dst, text...)
}

func (bs *Boards) applyJSON(frame []byte) error {
	var in struct {
		Tick   int               `json:"tick"`
		Boards []json.RawMessage `json:"boards"`
	}
	if err := Unmarshal(frame, &in); err != nil {
		return err
	}
	bs.Tick, bs.Changed = in.Tick, bs.Changed[:0]
	for _, diff := range in.Boards {
		if err := bs.applyDiffJSON(diff); err != nil {
			return err
		}
	}
	return nil
}

func (bs *Boards) applyDiffJSON(diff []byte) (err error) {
	var head struct {
		Seat     int       `json:"seat"`
		Keyframe bool      `json:"keyframe"`
		Width    int       `json:"width"`
		Previews int       `json:"previews"`
		Rows     []rowJSON `json:"rows"`
		Next     string    `json:"next"`
		Extra    string    `json:"extra"`
	}
	var values map[string]json.RawMessage
	for _, v := range []any{&head, &values} {
		if err := Unmarshal(diff, v); err != nil {
			return err
		}
	}
	b := bs.Seat(head.Seat)
	if head.Keyframe {
		if b, err = bs.reset(head.Seat, head.Width, values["ack"] != nil, head.Previews); err != nil {
			return err
		}
	}
	if b == nil {
		return errNoKeyframe
	}
	bs.Changed = append(bs.Changed, head.Seat)
	for _, row := range head.Rows {
		if err := row.applyTo(&b.Board); err != nil {
			return err
		}
	}
	for _, f := range &fields {
		if value, ok := values[f.name]; ok && f.json != nil {
			if err := json.Unmarshal(value, f.json(b)); err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
		}
	}
	if head.Extra != "" {
		return (*letters)(&b.Next).UnmarshalText([]byte(head.Next + head.Extra))
	}
	return nil
}
