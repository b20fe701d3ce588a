package proto

import (
	"encoding/binary"
	"encoding/json"
	"errors"

	"github.com/rowfall/rowfall/engine"
)

// The types in this file give the parts of a board their forms on the wire.

// A piece is 16 bits, lowest first: kind 3, rotation 2, x 4, y 6. Its box can
// stick out of the field, so x and y are offset.
const boxOffset = 3

func appendPiece(dst []byte, p engine.Piece) []byte {
	return binary.LittleEndian.AppendUint16(dst, uint16(int(p.Kind)|p.Rot<<3|(p.X+boxOffset)<<5|(p.Y+boxOffset)<<9))
}

func (r *reader) piece() engine.Piece {
	v := r.uint16()
	return engine.Piece{Kind: engine.Kind(v & 7), Rot: v >> 3 & 3, X: v>>5&15 - boxOffset, Y: v>>9&63 - boxOffset}
}

func bit(set bool, at int) byte {
	if set {
		return 1 << at
	}
	return 0
}

// nullablePiece is null in JSON when there is no piece.
type nullablePiece engine.Piece

func (p *nullablePiece) write(dst []byte) []byte { return appendPiece(dst, engine.Piece(*p)) }

func (p *nullablePiece) read(r reader) bool {
	*p = nullablePiece(r.piece())
	return !r.bad
}

func (p *nullablePiece) appendJSON(dst []byte) []byte {
	if p.Kind == engine.Empty {
		return append(dst, "null"...)
	}
	dst = append(append(append(dst, `{"kind":"`...), p.Kind.String()...), '"')
	return append(appendNumber(appendNumber(appendNumber(dst, "rot", p.Rot), "x", p.X), "y", p.Y), '}')
}

func (p *nullablePiece) UnmarshalJSON(data []byte) error {
	var piece engine.Piece
	if err := json.Unmarshal(data, &piece); err != nil {
		return err
	}
	if piece.Kind > engine.Z || piece.Rot < 0 || piece.Rot > 3 {
		return errors.New("no such piece")
	}
	*p = nullablePiece(piece)
	return nil
}

// letters is a string in JSON, and two kinds a byte in binary, low bits first.
type letters engine.Queue

func (q *letters) write(dst []byte) []byte {
	for i := 0; i < len(q) && q[i] != engine.Empty; i += 2 {
		dst = append(dst, byte(q[i]|q[i+1]<<4))
	}
	return dst
}

func (q *letters) read(r reader) bool {
	*q = letters{}
	for i := 0; i < len(q) && r.more(); i += 2 {
		pair := r.byte()
		q[i], q[i+1] = engine.Kind(r.below(pair&15, pieceKinds)), engine.Kind(r.below(pair>>4, pieceKinds))
	}
	return !r.bad
}

func (q *letters) MarshalText() (text []byte, _ error) {
	for _, k := range q {
		text = append(text, k.String()...)
	}
	return text, nil
}

func (q *letters) UnmarshalText(text []byte) error {
	*q = letters{}
	for i := range min(len(text), len(q)) {
		if err := q[i].UnmarshalText(text[i : i+1]); err != nil {
			return err
		}
	}
	return nil
}

type heldKind engine.Kind

func (k *heldKind) write(dst []byte) []byte { return append(dst, byte(*k)) }

func (k *heldKind) read(r reader) bool {
	*k = heldKind(r.below(r.byte(), pieceKinds))
	return !r.bad
}

func (k *heldKind) MarshalText() ([]byte, error)    { return engine.Kind(*k).MarshalText() }
func (k *heldKind) UnmarshalText(text []byte) error { return (*engine.Kind)(k).UnmarshalText(text) }

type ending engine.End

func (e *ending) write(dst []byte) []byte { return append(dst, byte(*e)) }

func (e *ending) read(r reader) bool {
	*e = ending(r.byte())
	return !r.bad
}

func (e *ending) MarshalText() ([]byte, error)    { return engine.End(*e).MarshalText() }
func (e *ending) UnmarshalText(text []byte) error { return (*engine.End)(e).UnmarshalText(text) }

// lastLock is its piece and then, only if it cleared or spun, a byte of
// cleared 4, spin 2, back-to-back 1 and perfect 1, and three varints. Two more
// follow only if it had a surge or a bonus.
type lastLock engine.Lock

func (l *lastLock) write(dst []byte) []byte {
	dst = appendPiece(dst, l.Piece)
	if *l == (lastLock{Piece: l.Piece}) {
		return dst
	}
	dst = append(dst, l.Cleared|byte(l.Spin)<<4|bit(l.BackToBack, 6)|bit(l.Perfect, 7))
	dst = appendUint(appendUint(appendUint(dst, l.Combo), l.Attack), l.Sent)
	if l.Surge == 0 && l.Bonus == 0 {
		return dst
	}
	return appendUint(appendUint(dst, l.Surge), l.Bonus)
}

func (l *lastLock) read(r reader) bool {
	*l = lastLock{Piece: r.piece()}
	if r.more() {
		flags := r.byte()
		l.Cleared, l.Spin = uint8(flags&15), engine.Spin(r.below(flags>>4&3, int(engine.FullSpin)+1))
		l.BackToBack, l.Perfect = flags&(1<<6) != 0, flags&(1<<7) != 0
		l.Combo, l.Attack, l.Sent = r.uint(), r.uint(), r.uint()
	}
	if r.more() {
		l.Surge, l.Bonus = r.uint(), r.uint()
	}
	return !r.bad
}

// UnmarshalJSON starts afresh, since the parts that are 0 may be left out.
func (l *lastLock) UnmarshalJSON(text []byte) error {
	*l = lastLock{}
	return json.Unmarshal(text, (*engine.Lock)(l))
}

// control is a byte of twist 2, touched 1, held 1 and dropped 1, and five varints.
type control engine.Control

func (c *control) write(dst []byte) []byte {
	dst = append(dst, byte(c.Twist)|bit(c.Touched, 2)|bit(c.Held, 3)|bit(c.Dropped, 4))
	for _, v := range [...]int{c.Fall, c.Timer, c.Resets, c.Lowest, c.Actions} {
		dst = appendUint(dst, v)
	}
	return dst
}

func (c *control) read(r reader) bool {
	flags := r.byte()
	*c = control{
		Twist: engine.Twist(flags & 3), Touched: flags&(1<<2) != 0, Held: flags&(1<<3) != 0, Dropped: flags&(1<<4) != 0,
		Fall: r.uint(), Timer: r.uint(), Resets: r.uint(), Lowest: r.uint(), Actions: r.uint(),
	}
	return !r.bad
}

// digits is a string of them in JSON, and a byte for each one's value in binary.
type digits string

func (d *digits) write(dst []byte) []byte {
	for _, digit := range []byte(*d) {
		dst = append(dst, digit-'0')
	}
	return dst
}

func (d *digits) read(r reader) bool {
	text := make([]byte, 0, 128) // on the stack, and room for the longest Dig
	for r.more() {
		text = append(text, '0'+byte(r.below(r.byte(), engine.MaxWidth)))
	}
	*d = digits(text)
	return !r.bad
}

// batches is a list in JSON, and four varints for each batch in binary.
type batches engine.GarbageQueue

func (q *batches) list() []engine.Batch { return q[:(*engine.GarbageQueue)(q).Len()] }

func (q *batches) write(dst []byte) []byte {
	for _, b := range q.list() {
		for _, v := range [...]int{int(b.Rows), int(b.Hole), int(b.From), int(b.Ready)} {
			dst = appendUint(dst, v)
		}
	}
	return dst
}

func (q *batches) read(r reader) bool {
	*q = batches{}
	for i := 0; i < len(q) && r.more(); i++ {
		q[i] = engine.Batch{
			Rows: uint16(r.uint()), Hole: uint8(r.below(r.uint(), engine.MaxWidth)),
			From: uint8(r.uint()), Ready: int32(r.uint()),
		}
	}
	return !r.bad
}

func (q *batches) MarshalJSON() ([]byte, error) { return json.Marshal(q.list()) }
