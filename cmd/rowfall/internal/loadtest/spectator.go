package loadtest

import (
	"context"

	"github.com/rowfall/rowfall/proto"
)

// A Spectator says how one watches.
type Spectator struct {
	Route
	ByCode bool // and not by the watch link
	// A prompt spectator reads each frame as it comes, and times the first seat's
	// moves. The others read in bulk, so that a crowd does not hold up the players.
	Prompt bool
}

// Watch brings a spectator to the table, who stays until ctx ends.
func (t *Table) Watch(ctx context.Context, s Spectator) error {
	path, join := "/ws/watch/"+t.room.WatchKey, proto.Join{}
	if s.ByCode {
		path, join = t.path(), proto.Join{Name: "Watcher", Role: proto.RoleSpectator}
	}
	m, err := s.join(ctx, path, join)
	if err != nil {
		return err
	}
	handle := t.count
	if s.Prompt {
		m.send(&proto.Focus{Seats: []int{0}})
		handle = t.timeMoves()
	} else {
		m.ReadInBulk()
	}
	t.run.Clients.Go(func() {
		err := m.receive(ctx, t.run, &t.run.SpectatorBytes, handle)
		t.run.Fail(ctx, closeOf(err).Error())
	})
	return nil
}

func (t *Table) count(name, _ []byte) error {
	if string(name) == "frame" {
		t.run.SpectatorFrames.Add(1)
	}
	return nil
}

func (t *Table) timeMoves() func(name, data []byte) error {
	v := &view{seat: noSeat, witness: witness{moves: &t.players[0].moves, times: &t.run.spectatorLatency}}
	return func(name, data []byte) (err error) {
		switch string(name) {
		case "start":
			var start proto.Start
			err = proto.Unmarshal(data, &start)
			v.start(&start)
		case "frame":
			t.run.SpectatorFrames.Add(1)
			_, err = v.apply(data)
		}
		return err
	}
}
