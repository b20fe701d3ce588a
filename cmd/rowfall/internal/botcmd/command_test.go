package botcmd

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
)

const (
	// A sprint that takes a few pieces, and a game that does not end.
	shortSprint = `{"mode":"sprint","width":4,"goal_lines":4}`
	endless     = `{"mode":"marathon","goal_lines":0}`
)

func TestAProgramPlaysARoundOverASlowLine(t *testing.T) {
	// With one row of garbage a lock and hardly any gravity, the program has time
	// for its spin however slow the machine is.
	v := openRoom(t, "", `{"countdown":1,"garbage_cap":1,"gravity":"fixed","gravity_rate":1000}`)
	slow := harness.StartRelay(t, v.Addr(), 100*time.Millisecond)
	program := v.start(Command{URL: v.through(slow), Rounds: 1, Program: child("spinner")})
	v.untilPlayers(1)
	rival := v.start(Command{Name: "Rival", Rounds: 1})

	v.host.Result()
	seen := v.host.View()
	last := seen.Boards[0]
	locks := map[int]engine.Lock{}
	for _, l := range seen.Locks {
		if l.Seat == 0 {
			locks[l.Number] = l.Lock
		}
	}
	v.ends(program, "", `Started "Spinner"`, `Joined as "Spinner"`, "Playing round 1", "Took place 2 of 2 in round 1", "Left")
	v.ends(rival, "", `Joined as "Rival"`, "Won round 1", "Left")

	log := strings.TrimSpace(program.stderr.String())
	if !strings.Contains(log, kickedSpin) || last.Received == 0 {
		t.Errorf("want a spin and garbage; %d rows rose, and the program played\n%s", last.Received, log)
	}
	// The last few pieces, at the top of the field, may have had no move.
	meant := strings.Split(log, "\n")
	if len(meant) < last.Pieces-maxMisses || len(locks) < last.Pieces/2 {
		t.Errorf("of %d pieces, the program played %d and the host saw %d", last.Pieces, len(meant), len(locks))
	}
	for i, line := range meant {
		cells, spin := strings.CutSuffix(line, kickedSpin)
		if got, seen := locks[i]; seen && (cellsOf(got.Piece) != cells || spin && got.Spin != engine.FullSpin) {
			t.Errorf("piece %d locked as %+v, and was meant as %s", i, got, line)
		}
	}
}

func TestTheBuiltInBotPlaysRoundAfterRound(t *testing.T) {
	v := openRoom(t, "sesame", shortSprint)
	r := v.start(Command{Password: "sesame", Rounds: 2})
	if !v.host.Result().Standings[0].Program {
		t.Error("it did not say that it is a program")
	}
	v.untilPlayers(1)
	v.untilPlayers(0)
	v.ends(r, "", `Joined as "Level 5 bot"`, "Waiting for the match", "Won round 1", "Playing round 2", "Won round 2", "Left")
}

func TestItPlaysByTheLatestRules(t *testing.T) {
	v := openRoom(t, "", `{"mode":"sprint","preset":"league","width":4,"goal_lines":4}`)
	v.ends(v.start(Command{Rounds: 1}), "", "Playing round 1", "Won round 1", "Left")
}

func TestItPlaysOnAfterAPauseAndACutAndLeavesWhenInterrupted(t *testing.T) {
	v := openRoom(t, "", endless)
	line := harness.StartRelay(t, v.Addr(), 0)
	r := v.start(Command{URL: v.through(line)})
	v.untilPieces(1)
	v.host.Send(&proto.Pause{})
	v.untilRoom("it is paused", func(r *proto.Room) bool { return r.Phase == proto.Paused })
	line.Cut()
	v.untilRoom("the bot has dropped", func(r *proto.Room) bool { return !r.Players[0].Connected })
	v.untilRoom("the bot is back", func(r *proto.Room) bool { return r.Players[0].Connected })
	v.host.Send(&proto.Resume{})
	v.untilPieces(6)
	frames := harness.All[proto.Frame](v.host.View().Events)
	if ticks := frames[len(frames)-1].Tick; ticks > 40*engine.TickRate {
		t.Errorf("after %d ticks, it was gravity that locked the pieces", ticks)
	}

	r.interrupt()
	v.untilPlayers(0)
	v.ends(r, "", "Playing round 1", "Lost the connection", "Joined", "Left")
}

func TestItWaitsForASeatAndStaysAwayOnceKicked(t *testing.T) {
	v := openRoom(t, "", "")
	v.host.Send(&proto.AddBot{Level: 1, Count: 2})
	v.untilPlayers(2)
	r := v.start(Command{})
	v.untilRoom("the bot watches", func(r *proto.Room) bool { return len(r.Audience) == 2 })
	v.host.Send(&proto.Kick{Member: v.host.View().Room.Audience[0].ID})
	v.ends(r, "removed you", "Waiting for a seat")
}

func TestAProgramThatFailsInARoomGivesUpItsSeat(t *testing.T) {
	for name, c := range map[string]struct{ manner, settings, want, said string }{
		"it crashes": {"crash", endless, `the program ended (exit status 7) before it sent "suggestion"`, "Playing"},
		"it has no moves": {
			"mute", endless, "gave up after 6 pieces in a row with no move to play: the program suggested nothing",
			"Dropping piece 5 where it is",
		},
		"the field is narrow": {"spinner", shortSprint, "needs a field 10 columns wide, and this room's has 4", "Joined"},
	} {
		t.Run(name, func(t *testing.T) {
			v := openRoom(t, "", c.settings)
			r := v.start(Command{Program: child(c.manner)})
			v.untilPlayers(1)
			v.untilPlayers(0)
			v.ends(r, c.want, c.said)
		})
	}
}

func TestARefusedJoinIsExplained(t *testing.T) {
	v := openRoom(t, "", "")
	for want, c := range map[string]Command{
		"Choose one with --name": {Name: strings.Repeat("long ", 20)},
		"no such room":           {URL: v.Link("000000")},
		"not a room link":        {URL: v.room.Code},
		"watch link has no seat": {URL: v.room.WatchURL},
	} {
		v.ends(v.start(c), want)
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for want, c := range map[string]Command{
		"--level must be from 1 to 5, not 6": {Level: 6, Timeout: time.Second},
		"--rounds":                           {Level: 1, Rounds: -1, Timeout: time.Second},
		"--timeout":                          {Level: 1},
		"cannot start the program":           {Level: 1, Timeout: time.Second, Program: []string{"rowfall-has-no-such-bot"}},
	} {
		if err := c.run(t.Context(), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
