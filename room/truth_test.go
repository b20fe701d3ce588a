package room_test

import (
	"encoding/json"
	"fmt"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// A truth is a room as a restored copy shows it. Its boards are played again from
// the saved tracks, so they owe nothing to the diffs that clients were sent.
type truth struct {
	state       *proto.Room
	public, own map[int]*proto.Board // by seat
	// If one side is left, the copy has a result and no boards: being paused, it
	// does not wait for games that trail.
	result *proto.Result
	bots   int // among the members
}

// truth saves the room, restores a copy, and takes the keyframes that its
// players and one spectator get.
func (tb *table) truth() truth {
	tb.t.Helper()
	tb.save(false)
	state, _ := split(tb.snapshot)
	var saved struct {
		Settings struct {
			Seats int
			Delay int `json:"spectator_delay"`
		}
		Members []struct {
			ID        string
			Bot, Seat int
		}
	}
	must(tb.t, json.Unmarshal(state, &saved))
	undelayed := edited(tb.t, tb.snapshot, fmt.Sprint(`"spectator_delay":`, saved.Settings.Delay), `"spectator_delay":0`)
	restored, err := room.Restore(undelayed)
	must(tb.t, err)

	all := truth{public: map[int]*proto.Board{}, own: map[int]*proto.Board{}}
	var out room.Output
	boards := []*proto.Boards{{}}
	must(tb.t, restored.Join(&out, room.Entry{Conn: 1, ID: "truth", Watcher: true}))
	for _, m := range saved.Members {
		if m.Bot != 0 {
			all.bots++
		} else if m.Seat >= 0 {
			boards = append(boards, new(proto.Boards))
			must(tb.t, restored.Join(&out, room.Entry{Conn: room.Conn(len(boards)), ID: m.ID}))
		}
	}
	// A larger room gathers its news for longer.
	for range 1 + saved.Settings.Seats/8 {
		restored.Tick(&out)
	}

	if len(out.Records) > 0 {
		all.result = &out.Records[0].Result
	}
	for _, s := range out.Sends {
		if s.Frame {
			must(tb.t, boards[s.To-1].Apply(s.Data))
		} else if s.To == 1 && all.state == nil {
			all.state, _ = tb.decode(s.Data).(*proto.Room)
		}
	}
	for _, seen := range boards {
		for _, seat := range seen.Changed {
			if b := seen.Seat(seat); b.Own {
				all.own[seat] = b
			} else {
				all.public[seat] = b
			}
		}
	}
	return all
}

// checkBoards compares the client's boards with the truth; its own only with own.
func (c *client) checkBoards(all truth, own bool) {
	for _, e := range c.start.Players {
		switch got := c.boards.Seat(e.Seat); {
		case got == nil || !got.Own:
			c.checkBoard(e.Seat, *all.public[e.Seat])
		case own:
			c.checkBoard(e.Seat, *all.own[e.Seat])
		}
	}
}
