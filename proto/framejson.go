package proto

import (
	"encoding/json"
	"fmt"

	"github.com/rowfall/rowfall/engine"
)

// Transcode applies a binary frame and returns its JSON form. The JSON encoding
// is made only here, so it cannot come to mean something else.
func (bs *Boards) Transcode(frame []byte) ([]byte, error) {
	type origin struct {
		seat     int
		board    Board
		keyframe bool
	}
	var origins []origin
	err := bs.applyBinary(frame, func(seat int, b *Board, keyframe bool) {
		switch n := len(origins); {
		case n == 0 || origins[n-1].seat != seat:
			origins = append(origins, origin{seat, *b, keyframe})
		case keyframe:
			origins[n-1] = origin{seat, *b, true}
		}
	})
	if err != nil {
		return nil, err
	}
	out := struct {
		Type   string           `json:"type"`
		Tick   int              `json:"tick"`
		Boards []map[string]any `json:"boards"`
	}{"frame", bs.Tick, make([]map[string]any, len(origins))}
	for i := range origins {
		o := &origins[i]
		out.Boards[i] = diffJSON(o.seat, &o.board, bs.Seat(o.seat), o.keyframe)
	}
	return json.Marshal(out)
}

// diffJSON lists what changed. A keyframe lists every field, so that a client
// need not know their starting values.
func diffJSON(seat int, from, to *Board, keyframe bool) map[string]any {
	diff := map[string]any{"seat": seat}
	if keyframe {
		diff["keyframe"], diff["width"], diff["previews"] = true, to.Board.Width, to.Previews
	}
	if rows := changedRows(&from.Board, &to.Board); keyframe || len(rows) > 0 {
		diff["rows"] = rows
	}
	if keyframe || from.End != to.End {
		diff["alive"] = to.End == engine.Playing
	}
	for _, f := range &fields {
		if f.json != nil && (f.differs(from, to) || keyframe && (to.Own || !f.private)) {
			diff[f.name] = f.json(to)
		}
	}
	if diff["next"] != nil && to.Own {
		// In JSON, next is the previews alone, as a client without an engine expects.
		all, _ := (*letters)(&to.Next).MarshalText()
		shown := min(to.Previews, len(all))
		diff["next"], diff["extra"] = string(all[:shown]), string(all[shown:])
	}
	return diff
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
