// Package varints writes and reads the binary parts of a snapshot.
package varints

import "encoding/binary"

// Append appends each number as a signed varint.
func Append(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = binary.AppendVarint(dst, int64(n))
	}
	return dst
}

// A Reader consumes bytes. After a fault it is empty and returns zeros, so one
// check of Sound at the end is enough.
type Reader struct {
	data []byte
	bad  bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// More reports whether anything is left.
func (r *Reader) More() bool { return len(r.data) > 0 }

// Sound reports whether everything that was asked for was there.
func (r *Reader) Sound() bool { return !r.bad }

// Bytes takes the next n bytes.
func (r *Reader) Bytes(n int) (head []byte) {
	if n < 0 || n > len(r.data) {
		*r = Reader{bad: true}
		return nil
	}
	head, r.data = r.data[:n], r.data[n:]
	return head
}

// Int takes the next number.
func (r *Reader) Int() int {
	v, n := binary.Varint(r.data)
	if n == 0 {
		n = -1
	}
	r.Bytes(n)
	return int(v)
}
