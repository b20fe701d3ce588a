package loadtest

import "encoding/binary"

// The framing of a binary frame's records, from docs/protocol.md.
const (
	lengthBits = 3
	longRecord = 1<<lengthBits - 1
	seatTag    = 1
)

// sift appends a binary frame without the boards of any seat but a and b. Applying
// a hundred boards for each of a hundred players would show as the server's latency.
// What it cannot read it keeps, for the frame's reader to refuse.
func sift(dst, frame []byte, a, b int) []byte {
	at := min(1, len(frame))
	dst = append(dst, frame[:at]...)
	for keep := true; at < len(frame); {
		head, n := binary.Uvarint(frame[at:])
		payload, length := at+n, head&longRecord
		if n > 0 && length == longRecord {
			length, n = binary.Uvarint(frame[payload:])
			payload += n
		}
		if n <= 0 || length > uint64(len(frame)-payload) {
			break
		}
		end := payload + int(length)
		if head>>lengthBits == seatTag {
			seat, _ := binary.Uvarint(frame[payload:end])
			keep = int(seat) == a || int(seat) == b
		}
		if keep {
			dst = append(dst, frame[at:end]...)
		}
		at = end
	}
	return append(dst, frame[at:]...)
}
