package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// A stranger is a watcher whom nobody gave the link: they found the room in the list of who is here.

var errNotShown = proto.Refuse(proto.CodeKicked, "no_longer_shown", "This room is private now.")

// shown reports whether strangers may watch.
func (r *Room) shown() bool { return !r.door.barred() && (r.door.public || r.policy.shown) }

// guardPrivacy sends the strangers away from a room that has become private. One
// that has had company stays so, since a watcher is shown its earlier chat.
func (r *Room) guardPrivacy(out *Output) {
	if r.policy.kind.lone && r.people.persons > 1 {
		r.policy = r.policy.withLone(false, &r.settings)
	}
	if r.people.strangers == 0 || r.shown() {
		return
	}
	for _, m := range slices.Backward(r.people.arrived) {
		if m.stranger {
			r.remove(out, m, proto.CloseRemoved, errNotShown)
		}
	}
}
