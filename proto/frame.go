package proto

import (
	"errors"
	"fmt"

	"github.com/rowfall/rowfall/engine"
)

// AppendFrame appends the head of a binary frame. Diffs follow it. A diff does
// not depend on its frame, so one encoding can serve many recipients.
func AppendFrame(dst []byte, tick int) []byte {
	return appendUintRecord(append(dst, binaryFrame), tagFrameTick, tick)
}

// AppendDiff appends the binary diff that turns from into to, or nothing if
// they are the same. It does not allocate beyond growing dst.
func AppendDiff(dst []byte, seat int, from, to *Board) []byte {
	start := len(dst)
	dst = appendUintRecord(dst, tagSeat, seat)
	return closeDiff(dst, start, from, to)
}

// AppendKeyframe appends the binary diff that sets a whole board.
func AppendKeyframe(dst []byte, seat int, b *Board) []byte {
	dst, head, payload := openRecord(appendUintRecord(dst, tagSeat, seat), tagKeyframe)
	dst = closeRecord(append(dst, byte(b.Board.Width), bit(b.Own, 0), byte(b.Previews)), head, payload)
	from := blank(b.Board.Width, b.Own, b.Previews)
	return closeDiff(dst, len(dst), &from, b)
}

// closeDiff appends what changed. If nothing did, it cuts dst back to start.
func closeDiff(dst []byte, start int, from, to *Board) []byte {
	unchanged := len(dst)
	dst = appendRows(dst, &from.Board.Rows, &to.Board.Rows)
	for tag := range fields {
		if f := &fields[tag]; f.differs != nil && f.differs(from, to) {
			out, head, payload := openRecord(dst, uint64(tag))
			dst = closeRecord(f.write(out, from, to), head, payload)
		}
	}
	if len(dst) == unchanged {
		return dst[:start]
	}
	return dst
}

// Boards rebuilds a round's boards from its frames. The zero value is ready for
// the first frame after a [Start].
type Boards struct {
	Tick    int   // of the last frame
	Changed []int // the seats that the last frame named

	seats []*Board
}

// Seat returns a seat's board, or nil before its keyframe. Later frames change
// it in place.
func (bs *Boards) Seat(seat int) *Board {
	if seat < 0 || seat >= len(bs.seats) {
		return nil
	}
	return bs.seats[seat]
}

// Apply applies a frame in either encoding. After an error the boards are not
// to be trusted until their next keyframes.
func (bs *Boards) Apply(frame []byte) error {
	if len(frame) > 0 && frame[0] == '{' {
		return bs.applyJSON(frame)
	}
	return bs.applyBinary(frame, nil)
}

var errNoKeyframe = errors.New("a diff came before its board's keyframe")

func (bs *Boards) reset(seat, width int, own bool, previews int) (*Board, error) {
	if seat < 0 || seat >= MaxSeats || width < 1 || width > engine.MaxWidth {
		return nil, fmt.Errorf("no board has seat %d and width %d", seat, width)
	}
	for len(bs.seats) <= seat {
		bs.seats = append(bs.seats, nil)
	}
	if bs.seats[seat] == nil {
		bs.seats[seat] = new(Board)
	}
	*bs.seats[seat] = blank(width, own, previews)
	return bs.seats[seat], nil
}

// applyBinary applies a frame. If before is not nil, it is called with each
// board that is about to change, and again once a keyframe has blanked it.
func (bs *Boards) applyBinary(frame []byte, before func(seat int, b *Board, keyframe bool)) (err error) {
	r := reader{data: frame}
	if kind := r.byte(); kind != binaryFrame {
		return fmt.Errorf("%w: binary message %d", ErrUnknownType, kind)
	}
	bs.Changed = bs.Changed[:0]
	seat := -1
	var b *Board
	for r.more() {
		tag, payload := r.record()
		switch {
		case tag >= tagCount:
		case tag == tagFrameTick:
			bs.Tick = payload.uint()
		case tag == tagSeat:
			seat = payload.below(payload.uint(), MaxSeats)
			b, bs.Changed = bs.Seat(seat), append(bs.Changed, seat)
		case tag == tagKeyframe:
			if b, err = bs.reset(seat, payload.byte(), payload.byte()&1 != 0, payload.byte()); err != nil {
				return err
			}
		case b == nil:
			return errNoKeyframe
		case tag == tagShift:
			payload.shift(&b.Board.Rows)
		case tag == tagCells:
			payload.cells(&b.Board.Rows)
		case !fields[tag].read(payload, b):
			r.fail()
		}
		if payload.bad {
			r.fail()
		}
		if before != nil && b != nil && (tag == tagSeat || tag == tagKeyframe) {
			before(seat, b, tag == tagKeyframe)
		}
	}
	if r.bad {
		return errMalformed
	}
	return nil
}
