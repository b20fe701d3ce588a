package room

import (
	"encoding/json"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// A delegate is a watcher who stands for the crowd of a [Mirror]. Beside what any
// watcher is sent, the two tell each other the following.

// A report is the id of a delegate's ping.
type report struct {
	At       int `json:"at"` // the mirror's count of ticks
	Watchers int `json:"watchers"`
}

// A barring names the addresses that the host has banned. No client is sent it.
type barring struct {
	Type      string   `json:"type"`
	Addresses []string `json:"addresses"`
}

const barringType = "barring"

// A delegate is what a room keeps of one.
type delegate struct {
	watchers int
	barred   []string // as it was told
}

// heads returns how many people a member stands for.
func (m *member) heads() int {
	if m.delegate != nil {
		return m.delegate.watchers
	}
	return 1
}

// noteReport lets a crowd's size go out with the state's next change, or at the
// longest gathering. So no number of arrivals costs the room more than that.
func (r *Room) noteReport(from *delegate, id json.RawMessage) {
	var told report
	if json.Unmarshal(id, &told) == nil && told.Watchers != from.watchers {
		from.watchers = told.Watchers
		r.news.dueAt = min(r.news.dueAt, r.clock+maxGather)
	}
}

func (r *Room) tellBarred(out *Output, m *member) {
	var addresses []string
	for _, b := range r.door.bans {
		if b.address != "" {
			addresses = append(addresses, b.address)
		}
	}
	if !slices.Equal(addresses, m.delegate.barred) {
		m.delegate.barred = addresses
		data, _ := json.Marshal(barring{barringType, addresses}) // plain data
		out.send(m.conn, data)
	}
}

// greetDelegatesAfresh makes their mirrors drop what they have kept for newcomers.
func (r *Room) greetDelegatesAfresh() {
	for _, m := range r.people.delegates {
		m.told = proto.You{}
	}
}
