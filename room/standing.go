package room

import (
	"encoding/json"

	"github.com/rowfall/rowfall/proto"
)

// Standing reports whether the room was made to stay open. It never changes.
func (r *Room) Standing() bool { return r.policy.kind.standing }

var errStanding = proto.Refuse(proto.CodeForbidden, "standing_room_fixed", "The operator keeps this room open to all, under its own title.")

// checkStanding returns the refusal for a host's command that would rename or shut a standing room, or nil.
func (r *Room) checkStanding(msg any) error {
	if !r.Standing() {
		return nil
	}
	switch msg := msg.(type) {
	case *proto.SetTitle:
		return errStanding
	case *proto.Access:
		if msg.Public != nil && !*msg.Public || msg.Locked != nil && *msg.Locked || msg.Password != nil && *msg.Password != "" {
			return errStanding
		}
	}
	return nil
}

// Renew undoes all that hosts have done to a standing room, if everybody has left.
func (r *Room) Renew(out *Output, settings proto.Settings) {
	if !r.Standing() || !r.deserted() {
		return
	}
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
