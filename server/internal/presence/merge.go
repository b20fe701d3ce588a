package presence

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/hub"
)

// byInterest orders the activities. Somebody who does two things is shown at the first.
var byInterest = []proto.Activity{
	proto.DoingMatch, proto.DoingSolo, proto.DoingLobby, proto.DoingSearching, proto.DoingHome, proto.DoingPractice, proto.DoingWatching,
}

func interest(a proto.Activity) int { return slices.Index(byInterest, a) }

func playing(a proto.Activity) bool { return a == proto.DoingMatch || a == proto.DoingSolo }

// idsIn returns everybody whom the rolls name, each once.
func idsIn(rolls []roll) (ids []string) {
	for _, r := range rolls {
		for _, c := range r.Callers {
			ids = append(ids, c.ID)
		}
		for _, o := range r.Rooms {
			for _, p := range o.People {
				ids = append(ids, p.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// merge returns those who may be shown, by id and without their ratings.
func merge(rolls []roll, shown func(id string) bool) map[string]proto.Attendee {
	people := map[string]proto.Attendee{}
	for id, c := range latestCalls(rolls) {
		if shown(id) {
			people[id] = proto.Attendee{ID: id, Name: c.Name, Program: c.Program, Doing: c.Doing, Challengeable: true}
		}
	}
	for _, r := range rolls {
		for _, o := range r.Rooms {
			if slices.ContainsFunc(o.People, func(p room.Occupant) bool { return p.Seated && !shown(p.ID) }) {
				o.WatchKey = ""
			}
			for _, p := range o.People {
				if p.Connected && shown(p.ID) {
					people[p.ID] = combine(people[p.ID], inRoom(&o, p))
				}
			}
		}
	}
	return people
}

// latestCalls is needed because each heartbeat may reach another node.
func latestCalls(rolls []roll) map[string]caller {
	latest := make(map[string]caller, len(rolls[0].Callers))
	for _, r := range rolls {
		for _, c := range r.Callers {
			if c.At >= latest[c.ID].At {
				latest[c.ID] = c
			}
		}
	}
	return latest
}

func inRoom(o *hub.Occupancy, p room.Occupant) proto.Attendee {
	person := proto.Attendee{ID: p.ID, Name: p.Name, Program: p.Program, Mode: o.Mode, Rated: o.Rated, Code: o.Code, WatchKey: o.WatchKey}
	switch {
	case !p.Seated:
		person.Doing = proto.DoingWatching
	case !o.Playing:
		person.Doing = proto.DoingLobby
	case o.Mode == "match":
		person.Doing = proto.DoingMatch
	default:
		person.Doing = proto.DoingSolo
	}
	return person
}

// combine adds a room's word on somebody to what is known of them, if anything.
func combine(known, inRoom proto.Attendee) proto.Attendee {
	p := inRoom
	if known.Mode != "" && interest(known.Doing) < interest(inRoom.Doing) {
		p = known // they are in two rooms
	}
	p.Name = cmp.Or(known.Name, inRoom.Name)
	p.Program = known.Program || inRoom.Program
	p.Challengeable = known.Challengeable && p.Doing != proto.DoingMatch
	return p
}
