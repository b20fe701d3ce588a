package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// An Occupancy is who is in a room, and what outsiders may be told of it.
type Occupancy struct {
	People []Occupant
	Mode   string
	Rated  bool
	// Playing is true during a match, as spectators see it.
	Playing bool
	// Open says that anybody may come in, and Shown that anybody may watch.
	Open, Shown bool
}

// An Occupant is a person who came by the room's code.
type Occupant struct {
	ID                string
	Name              string // empty if somebody else chose it
	Seated, Connected bool
	Program           bool
}

// Occupancy changes nothing, and does not depend on the ticks that [Room.Idle] lets a caller put off.
func (r *Room) Occupancy() Occupancy {
	p, d := &r.policy, &r.door
	// A player who has yet to come may be one who wants no audience.
	complete := !slices.ContainsFunc(r.table.seats, func(s seat) bool { return s.member == nil })
	o := Occupancy{
		Mode: r.settings.Mode, Rated: p.rated, Playing: r.cast.State(false).Phase != proto.Lobby,
		Open: d.public && !d.barred(), Shown: r.shown() && (complete || !p.fixedSeats || d.public),
	}
	for _, m := range r.people.arrived {
		if !m.person() {
			continue
		}
		person := Occupant{ID: m.id, Seated: m.seated(), Connected: m.conn != 0, Program: m.program}
		if !p.namesSeats {
			person.Name = OwnName(m.name)
		}
		o.People = append(o.People, person)
	}
	return o
}
