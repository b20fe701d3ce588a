package proto

import (
	"encoding/binary"
	"errors"
	"slices"
)

// A binary message is one byte that says what it is, then records. A record is
// a varint of tag<<3 | length, and that many bytes. A length of 7 means that
// the true length follows as another varint. Unknown tags are skipped, and so
// is whatever follows the known part of a record.
const (
	binaryInput = 1
	binaryFrame = 2

	longRecord = 7
)

// openRecord starts a record. Append its payload, then call closeRecord.
func openRecord(dst []byte, tag uint64) (out []byte, head, payload int) {
	out = binary.AppendUvarint(dst, tag<<3)
	return out, len(dst), len(out)
}

func closeRecord(dst []byte, head, payload int) []byte {
	n := len(dst) - payload
	dst[head] |= byte(min(n, longRecord))
	if n < longRecord {
		return dst
	}
	var length [binary.MaxVarintLen64]byte
	return slices.Insert(dst, payload, binary.AppendUvarint(length[:0], uint64(n))...)
}

func appendUintRecord(dst []byte, tag uint64, v int) []byte {
	dst, head, payload := openRecord(dst, tag)
	return closeRecord(appendUint(dst, v), head, payload)
}

func appendUint(dst []byte, v int) []byte { return binary.AppendUvarint(dst, uint64(v)) }

var errMalformed = errors.New("the binary message is truncated or malformed")

// maxUint keeps every number within an int32, on any machine.
const maxUint = 1<<31 - 1

// A reader consumes bytes. After a fault it is empty and returns zeros, so
// callers check bad once, at the end.
type reader struct {
	data []byte
	bad  bool
}

func (r *reader) more() bool { return len(r.data) > 0 }

func (r *reader) fail() { r.data, r.bad = nil, true }

// below returns v, or fails and returns 0 unless 0 <= v < limit.
func (r *reader) below(v, limit int) int {
	if v < 0 || v >= limit {
		r.fail()
		return 0
	}
	return v
}

func (r *reader) bytes(n int) []byte {
	if n > len(r.data) {
		r.fail()
		return nil
	}
	head := r.data[:n]
	r.data = r.data[n:]
	return head
}

func (r *reader) byte() int {
	if b := r.bytes(1); b != nil {
		return int(b[0])
	}
	return 0
}

func (r *reader) uint16() int { return r.byte() | r.byte()<<8 }

func (r *reader) uint() int {
	v, n := binary.Uvarint(r.data)
	if n <= 0 || v > maxUint {
		r.fail()
		return 0
	}
	r.data = r.data[n:]
	return int(v)
}

func (r *reader) int() int {
	v, n := binary.Varint(r.data)
	if n <= 0 {
		r.fail()
		return 0
	}
	r.data = r.data[n:]
	return int(v)
}

func (r *reader) record() (tag uint64, payload reader) {
	head := r.uint()
	n := head & longRecord
	if n == longRecord {
		n = r.uint()
	}
	return uint64(head >> 3), reader{data: r.bytes(n)}
}
