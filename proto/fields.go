package proto

import (
	"encoding/binary"

	"github.com/rowfall/rowfall/engine"
)

// The tags of a frame's records. Those below 16 take one byte, so the frequent
// ones are there.
const (
	tagFrameTick = iota
	tagSeat      // starts the records of a board
	tagPiece
	tagShift
	tagCells
	tagNext
	tagLast
	tagPieces
	tagLines
	tagScore
	tagPending
	tagAck
	tagTick
	tagControl
	tagGarbage
	tagHold
	tagKeyframe
	tagAttack
	tagSent
	tagReceived
	tagCombo
	tagBackToBack
	tagDue
	tagTarget
	tagHitBy
	tagEnd
	tagGarbageCleared
	tagLargestSpike
	tagSpikeRows
	tagSpikeTick
	tagHoles
	tagCount
)

// A field is one part of a [Board], with its form in both encodings. The rows
// are not fields: they have a diff of their own.
type field struct {
	name    string
	private bool // only the owner's board has it
	differs func(from, to *Board) bool
	write   func(dst []byte, from, to *Board) []byte
	read    func(payload reader, b *Board) (ok bool)
	json    func(b *Board) any // a pointer to marshal from, and unmarshal into
}

// fields is indexed by tag.
var fields = [tagCount]field{
	tagPiece: value("piece", func(b *Board) *nullablePiece { return (*nullablePiece)(&b.Piece) }),
	tagNext:  value("next", func(b *Board) *letters { return (*letters)(&b.Next) }),
	tagHold:  value("hold", func(b *Board) *heldKind { return (*heldKind)(&b.Hold) }),
	tagLast:  value("last", func(b *Board) *lastLock { return (*lastLock)(&b.Last) }),
	tagEnd:   value("end", func(b *Board) *ending { return (*ending)(&b.End) }),

	tagPieces:     counter("pieces", func(b *Board) *int { return &b.Pieces }),
	tagLines:      counter("lines", func(b *Board) *int { return &b.Lines }),
	tagScore:      counter("score", func(b *Board) *int { return &b.Score }),
	tagAttack:     counter("attack", func(b *Board) *int { return &b.Attack }),
	tagSent:       counter("sent", func(b *Board) *int { return &b.Sent }),
	tagReceived:   counter("received", func(b *Board) *int { return &b.Received }),
	tagCombo:      counter("combo", func(b *Board) *int { return &b.Combo }),
	tagBackToBack: counter("back_to_back", func(b *Board) *int { return &b.BackToBack }),
	tagPending:    counter("pending", func(b *Board) *int { return &b.Pending }),
	tagDue:        counter("due", func(b *Board) *int { return &b.Due }),
	tagTarget:     counter("target", func(b *Board) *int { return &b.Target }),
	tagHitBy:      counter("hit_by", func(b *Board) *int { return &b.HitBy }),
	tagTick:       counter("tick", func(b *Board) *int { return &b.Tick }),

	tagGarbageCleared: counter("garbage_cleared", func(b *Board) *int { return &b.GarbageCleared }),
	tagLargestSpike:   counter("largest_spike", func(b *Board) *int { return &b.LargestSpike }),
	tagSpikeRows:      private(counter("spike_rows", func(b *Board) *int { return &b.Spike.Rows })),
	tagSpikeTick:      private(counter("spike_tick", func(b *Board) *int { return &b.Spike.Tick })),

	tagAck:     private(counter("ack", func(b *Board) *int { return &b.Ack })),
	tagControl: private(value("control", func(b *Board) *control { return (*control)(&b.Control) })),
	tagGarbage: private(value("garbage", func(b *Board) *batches { return (*batches)(&b.Garbage) })),
	tagHoles:   private(value("holes", func(b *Board) *digits { return (*digits)(&b.Holes) })),
}

func private(f field) field {
	f.private = true
	return f
}

// counter is a number. Its binary form is the change, which is usually small.
func counter(name string, at func(*Board) *int) field {
	return field{
		name:    name,
		differs: func(from, to *Board) bool { return *at(from) != *at(to) },
		write: func(dst []byte, from, to *Board) []byte {
			return binary.AppendVarint(dst, int64(*at(to)-*at(from)))
		},
		read: func(r reader, b *Board) bool {
			*at(b) += r.int()
			return !r.bad
		},
		json: func(b *Board) any { return at(b) },
	}
}

// codec is a pointer to a T that has a binary form.
type codec[T any] interface {
	*T
	write(dst []byte) []byte
	read(payload reader) (ok bool)
}

// value is a part that is sent whole when it changes.
func value[T comparable, P codec[T]](name string, at func(*Board) P) field {
	return field{
		name:    name,
		differs: func(from, to *Board) bool { return *at(from) != *at(to) },
		write:   func(dst []byte, _, to *Board) []byte { return at(to).write(dst) },
		read:    func(r reader, b *Board) bool { return at(b).read(r) },
		json:    func(b *Board) any { return at(b) },
	}
}

const pieceKinds = int(engine.Z) + 1 // counting Empty
