package room_test

import (
	"encoding/json"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// A trial is a copy of a room, to try ways out on.
type trial struct {
	*room.Room
	out   room.Output
	conns []room.Conn
}

func (f *fuzzer) newTrial() *trial {
	f.save(false)
	restored, err := room.Restore(f.snapshot)
	must(f.t, err)
	return &trial{Room: restored}
}

func (tr *trial) wait(ticks int) {
	for range ticks {
		if tr.NeedsSeed() {
			tr.Seed(roundID(999), engine.Seed{})
		}
		tr.out.Reset()
		tr.Tick(&tr.out)
	}
}

// skip passes a long time in which nothing is played.
func (tr *trial) skip(ticks int) {
	tr.Age(ticks)
	tr.wait(second + 1)
}

// checkWayOut is called after each step. Left alone, the room must close. With those who
// are here, a running match must be somebody's to end.
func (f *fuzzer) checkWayOut() {
	alone := f.newTrial()
	alone.Age(24 * 3600 * second)
	f.holds(alone.Expired(), "a room that nobody comes to closes")

	people := slices.DeleteFunc(f.connected(), func(c *client) bool { return c.Watcher })
	if len(people) == 0 || f.phase() == proto.Lobby {
		return
	}
	tr := f.newTrial()
	for _, c := range people {
		e := c.Entry
		e.Seat, e.HostKey = nil, false
		must(f.t, tr.Join(&tr.out, e))
		tr.conns = append(tr.conns, c.Conn)
	}
	if f.keptForSomebody() {
		return
	}
	for range 2 {
		tr.skip(61 * second) // those who are away lose their places, and the host their role
		for _, conn := range tr.conns {
			_ = tr.Handle(&tr.out, conn, &proto.EndMatch{})
		}
	}
	f.holds(tr.Match().Phase == proto.Lobby, "somebody who is here can end the match")
}

// keptForSomebody reports whether the room waits, by design, for a referee or a
// player who can come back at any time: with a key, or to their own solo run.
func (f *fuzzer) keptForSomebody() bool {
	state, _ := split(f.snapshot)
	var saved struct{ Settings proto.Settings }
	must(f.t, json.Unmarshal(state, &saved))
	return len(f.config.Reserved) > 0 || saved.Settings.Refereed || saved.Settings.Solo()
}
