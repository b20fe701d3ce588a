package room_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

func TestARestoredRoundGoesOnToTheSameEnd(t *testing.T) {
	play := func(restartAt int) (proto.Result, []room.Outcome) {
		tb := open(t, `{"seats":3,"targeting":"random","width":4,"messiness":30}`)
		p := tb.crowd("p", 3)
		p[0].command(&proto.Move{Member: "p1", Handicap: new(130)})
		tb.start()
		for turn := range 30 {
			if turn == restartAt {
				tb.restart()
				p = tb.crowd("p", 3)
				tb.untilPhase(proto.Playing)
			}
			if len(tb.records) > 0 {
				break
			}
			p[turn%3].placeWell()
			p[1].placeWell()
			tb.wait(10)
			tb.save(false)
		}
		p[0].act(fatalDrops...)
		p[2].act(fatalDrops...)
		tb.untilPhase(proto.Lobby)
		return tb.records[0].Result, tb.outcomes
	}
	want, wantOutcomes := play(-1)
	equal(t, "outcomes", len(wantOutcomes), 1)
	equal(t, "garbage rose", slices.ContainsFunc(want.Standings, func(s proto.Standing) bool { return s.Received > 0 }), true)
	for turn := 0; turn < 30; turn += testsize.Pick(14, 1) {
		got, outcomes := play(turn)
		equal(t, "result", got, want)
		equal(t, "outcomes", outcomes, wantOutcomes)
	}
}

func TestSavesInARoundHoldOnlyItsProgress(t *testing.T) {
	tb, ada, _ := duel(t, `{}`)
	tb.save(false)
	part, _ := tb.Save(nil, false)
	equal(t, "bytes saved when nothing happened", len(part), 0)
	ada.act(engine.Hard)
	tb.wait(1)
	if part, whole := tb.Save(nil, false); whole || len(part) == 0 || len(part) > 40 {
		t.Errorf("one move was saved in %d bytes, whole: %v", len(part), whole)
	}
}

// sampleSnapshot is of a busy round, saved whole and then continued.
func sampleSnapshot(t failer) []byte {
	tb := open(t, `{"seats":3,"teams":2,"first_to":2,"spectator_delay":1,"width":4}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	ada.command(&proto.AddBot{Level: 1})
	tb.join("eve")
	tb.start()
	tb.lose(ben)
	tb.untilPhase(proto.Playing)
	for range 3 {
		ada.placeWell()
		tb.wait(second)
		tb.save(false)
	}
	return tb.snapshot
}

// edited returns a snapshot with some text of its state replaced.
func edited(t failer, snapshot []byte, from, to string) []byte {
	t.Helper()
	state, progress := split(snapshot)
	if !bytes.Contains(state, []byte(from)) {
		t.Fatalf("there is no %s in %s", from, state)
	}
	return assemble(bytes.Replace(state, []byte(from), []byte(to), 1), progress)
}

func TestADamagedSnapshotNamesItsFault(t *testing.T) {
	const damaged, unplayable = "snapshot is damaged", "its round does not add up"
	snapshot := sampleSnapshot(t)
	edit := func(from, to string) []byte { return edited(t, snapshot, from, to) }
	for name, c := range map[string]struct {
		snapshot []byte
		fault    string
	}{
		"empty":                   {nil, damaged},
		"cut in state":            {snapshot[:100], damaged},
		"cut in progress":         {snapshot[:len(snapshot)-1], damaged},
		"newer":                   {edit(`"version":1`, `"version":9`), "has version 9, and this release reads version 1"},
		"newer rules":             {edit(`"rules_version":1`, `"rules_version":3`), "played by rules version 3, and this release has versions up to 2"},
		"bad settings":            {edit(`"width":4`, `"width":3`), "width must be"},
		"too few seats":           {edit(`"seats":3`, `"seats":4`), "it has 3 seats, and its settings say 4"},
		"one seat twice":          {edit(`"name":"ben","seat":1`, `"name":"ben","seat":0`), damaged},
		"a game without a player": {edit(`"name":"ben","seat":1`, `"name":"ben","seat":-1`), damaged},
		"no such team":            {edit(`"seats":[{"team":1`, `"seats":[{"team":3`), damaged},
		"a player in the queue":   {edit(`"queue":["eve"]`, `"queue":["ada"]`), damaged},
		"a round in the lobby":    {edit(`"running":true`, `"running":false`), damaged},
		"winners too early":       {edit(`"running":true`, `"running":true,"winners":[{}]`), damaged},
		"a handicap missing":      {edit(`"handicaps":[100,`, `"handicaps":[`), unplayable},
		"a handicap too large":    {edit(`"handicaps":[100,`, `"handicaps":[401,`), unplayable},
		"progress that is none":   {append(slices.Clone(snapshot), 'P', 2, 1), unplayable},
	} {
		if _, err := room.Restore(c.snapshot); err == nil || !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got error %v, want one that says %q", name, err, c.fault)
		}
	}
}

func TestASnapshotWithoutARulesVersionIsOfTheFirst(t *testing.T) {
	snapshot := sampleSnapshot(t)
	r, err := room.Restore(edited(t, snapshot, `"rules_version":1,`, ``))
	must(t, err)
	stamped, err := room.Restore(snapshot)
	must(t, err)
	equal(t, "snapshot", string(whole(r)), string(whole(stamped)))
}

// FuzzRestore takes the state and the progress apart, so that either can change
// its length.
func FuzzRestore(f *testing.F) {
	state, progress := split(sampleSnapshot(f))
	f.Add(state, progress)
	f.Fuzz(func(t *testing.T, state, progress []byte) {
		r, err := room.Restore(assemble(state, progress))
		if err != nil {
			return
		}
		var out room.Output
		r.Seed([16]byte{9}, engine.Seed{})
		for i, id := range []string{"ada", "ben", "tv"} {
			_ = r.Join(&out, room.Entry{Conn: room.Conn(i + 1), ID: id, Name: id, HostKey: i == 0, Watcher: i == 2})
		}
		for _, msg := range []any{&proto.Resume{}, &proto.Input{Seq: 99, Actions: fatalDrops}, &proto.Void{}, &proto.EndMatch{}, &proto.SetScore{Wins: 9}} {
			_ = r.Handle(&out, 1, msg)
			for range 2 * second {
				out.Reset()
				r.Tick(&out)
			}
		}
		r.Match()
		r.Listing()
		if _, err := room.Restore(whole(r)); err != nil {
			t.Fatalf("a room that was restored once: %v", err)
		}
	})
}
