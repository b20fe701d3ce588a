package room_test

import (
	"encoding/json"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/room/internal/varints"
)

// save keeps the snapshot as a store does.
func (tb *table) save(force bool) {
	tb.always(func(m *machine) {
		part, whole := m.Save(nil, force)
		if whole {
			m.snapshot = nil
		}
		m.snapshot = append(m.snapshot, part...)
	})
}

func whole(r *room.Room) []byte {
	snapshot, _ := r.Save(nil, true)
	return snapshot
}

// split returns a snapshot's state, and the sections of progress after it.
func split(snapshot []byte) (state, progress []byte) {
	r := varints.NewReader(snapshot[1:])
	state = r.Bytes(r.Int())
	return state, snapshot[len(assemble(state, nil)):]
}

func assemble(state, progress []byte) []byte {
	return append(append(varints.Append([]byte{'S'}, len(state)), state...), progress...)
}

// lasting returns the clock of a snapshot, and all of it that a restart must not change.
func lasting(t failer, snapshot []byte) (clock int, rest map[string]any) {
	state, progress := split(snapshot)
	must(t, json.Unmarshal(state, &rest))
	clock = int(rest["clock"].(float64))
	for _, name := range []string{"clock", "used_at", "gallery"} {
		delete(rest, name)
	}
	rest["progress"] = progress
	return clock, rest
}

// restore replaces the room, as a server does that starts from a snapshot.
func (tb *table) restore(snapshot []byte) {
	tb.t.Helper()
	for _, c := range tb.connected() {
		c.closed = proto.CloseRestart
	}
	must(tb.t, tb.do(func(m *machine) (err error) {
		m.Room, err = room.Restore(snapshot)
		return err
	}))
	clock, _ := lasting(tb.t, snapshot)
	tb.clock = max(clock, 1)
}

// restart saves the room, restores it, and checks that nothing was lost.
func (tb *table) restart() {
	tb.t.Helper()
	tb.save(false)
	old := tb.Room
	tb.restore(tb.snapshot)

	again, err := room.Restore(tb.snapshot)
	must(tb.t, err)
	_, got := lasting(tb.t, whole(again))
	_, want := lasting(tb.t, whole(old))
	equal(tb.t, "restored state", got, want)

	var after, before room.Output
	again.Close(&after)
	old.Close(&before)
	equal(tb.t, "the outcome if it closed now", after.Outcomes, before.Outcomes)
}
