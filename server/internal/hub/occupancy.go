package hub

import (
	"strings"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// strangersMark starts the key that strangers are given. The rest is the watch key's digest,
// so it finds the room on any node, and tells nothing of the key that always works.
const strangersMark = "~"

// ForStrangers reports whether a name is a key that works only while anybody may watch.
func (name RoomName) ForStrangers() bool { return strings.HasPrefix(name.WatchKey, strangersMark) }

// watched returns the digest of the watch key that a name stands for.
func (name RoomName) watched() (d secret.Digest) {
	text, marked := strings.CutPrefix(name.WatchKey, strangersMark)
	if !marked || d.UnmarshalText([]byte(text)) != nil || d.String() != text {
		return secret.DigestOf(name.WatchKey)
	}
	return d
}

// An Occupancy is that of one of this node's rooms. It has the code only if
// anybody may come in, and the strangers' key only if anybody may watch.
type Occupancy struct {
	room.Occupancy
	Code, WatchKey string
}

// Occupancies lists the rooms that have somebody in them.
func (h *Hub) Occupancies() (all []Occupancy) {
	for _, r := range h.rooms() {
		r.peek(func() {
			o := Occupancy{Occupancy: r.state.Occupancy()}
			if o.Open {
				o.Code = r.code
			}
			if o.Shown {
				o.WatchKey = strangersMark + watchDigest(r.locks.Watch)
			}
			if len(o.People) > 0 {
				all = append(all, o)
			}
		})
	}
	return all
}

// peek is do for an f that only reads, and leaves an idle room asleep.
func (r *Room) peek(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != nil {
		defer r.closeOnPanic()
		f()
	}
}
