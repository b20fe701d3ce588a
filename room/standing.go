package room

import (
	"encoding/json"

	"github.com/rowfall/rowfall/proto"
)

// Standing reports whether the room was made to stay open. It never changes.
func (r *Room) Standing() bool { return r.policy.kind.standing }

// Uphold undoes what a host has done to a standing room: to its title and its
// door at once, and to all else once everybody has left.
func (r *Room) Uphold(out *Output, title string, settings proto.Settings) {
	if d := &r.door; r.title != title || !d.public || d.locked || d.password {
		r.title = title
		d.public, d.locked, d.password = true, false, false
		r.changed()
	}
	if r.deserted() {
		r.renew(out, settings)
	}
}

func (r *Room) renew(out *Output, settings proto.Settings) {
	if r.match.running {
		if r.round != nil && r.round.Settled(false) {
			return // it is about to be scored
		}
		r.voidRound(out)
		r.endMatch(out, nil, proto.EndingEnded)
	}
	if r.Census().Bots > 0 {
		return // the next tick sends them away
	}
	r.Close(out)
	r.match = match{ordinal: r.match.ordinal + 1}
	r.door = door{public: true, watchKey: r.door.watchKey}
	r.people.host, r.people.visited = "", false
	r.hostHolds = false
	all, _ := json.Marshal(settings)                      // plain data
	_ = r.configure(out, &proto.Configure{Settings: all}) // they are valid, and no match runs
	r.table = newTable(&r.settings, nil, r.people.names)
	r.changed()
}
