package room

import (
	"bytes"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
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

func (m *machine) whole() string {
	snapshot, _ := m.Save(nil, true)
	return string(snapshot)
}

// restart saves the room, restores it, and checks that nothing was lost.
func (tb *table) restart() {
	tb.t.Helper()
	tb.save(false)
	old := tb.Room
	for _, c := range tb.clients {
		c.closed = proto.CloseRestart
	}
	must(tb.t, tb.do(func(m *machine) (err error) {
		m.Room, err = Restore(m.snapshot)
		return err
	}))

	lasting := func(r *Room) *savedRoom {
		s := r.savedState()
		s.Clock, s.UsedAt, s.Gallery = 0, 0, nil
		return s
	}
	equal(tb.t, "restored state", lasting(tb.Room), lasting(old))
	if old.round == nil {
		return
	}
	equal(tb.t, "restored progress", tb.appendProgress(nil, true), old.appendProgress(nil, true))
	for i, g := range tb.round.games {
		was := old.round.games[i]
		if was.Rules = g.Rules; g.Game != was.Game || g.dealer != was.dealer {
			tb.t.Fatalf("seat %d was restored as\n%+v, not\n%+v", g.entrant.Seat, g.Game, was.Game)
		}
	}
}

func TestARestoredRoundGoesOnToTheSameEnd(t *testing.T) {
	play := func(restartAt int) proto.Result {
		tb := open(t, `{"seats":3,"targeting":"random","width":4,"messiness":30}`)
		p := tb.crowd("p", 3)
		p[0].command(&proto.Move{Member: "p1", Handicap: new(130)})
		tb.start(p...)
		for turn := range 30 {
			if turn == restartAt {
				tb.restart()
				p = tb.crowd("p", 3)
				tb.untilPhase(proto.Playing)
			}
			if tb.round == nil {
				break
			}
			p[turn%3].placeWell()
			p[1].placeWell()
			tb.wait(10)
			tb.save(false)
		}
		p[0].act(fatalDrops...)
		p[2].act(fatalDrops...)
		return tb.untilResult()
	}
	want := play(-1)
	equal(t, "garbage rose", slices.ContainsFunc(want.Standings, func(s proto.Standing) bool { return s.Received > 0 }), true)
	for turn := 0; turn < 30; turn += scale(14, 1) {
		equal(t, "result", play(turn), want)
	}
}

func TestAGameThatGravityEndedStaysEnded(t *testing.T) {
	tb := open(t, `{"seats":3,"gravity_rate":20000000,"lock_delay":1}`)
	p := append(tb.crowd("p", 2, predicting), tb.join("idle"))
	tb.start(p...)
	tb.until("a top-out", func() bool { return !p[2].game().alive() })
	tb.restart()
	equal(t, "end", tb.join("idle").own().End, engine.BlockOut)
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

func TestARestoredMatchWaitsForItsPlayers(t *testing.T) {
	tb, _, _ := duel(t, `{}`)
	tb.untilTick(20)
	tb.restart()
	ada := tb.join("ada")
	tb.wait(restartWait - 2)
	equal(t, "room", []any{ada.room.Phase, ada.room.Waiting, ada.own().Tick}, []any{proto.Paused, true, 20})
	tb.wait(1)
	equal(t, "phase once the wait is over", ada.room.Phase, proto.Countdown)
}

func TestARestartShowsTheGalleryNothingEarly(t *testing.T) {
	tb, ada, _ := duel(t, `{"spectator_delay":5}`)
	ada.send(&proto.Say{Text: "secret"})
	tb.restart()
	tv := tb.join("tv", byWatchLink)
	tb.wait(5*second - 2)
	equal(t, "early", []any{tv.room.Phase, tv.start == nil, len(tv.chat)}, []any{proto.Lobby, true, 0})
	tb.wait(1)
	tv.checkBoards(tb.round.id, false)
}

// sampleSnapshot is of a busy round, saved whole and then continued.
func sampleSnapshot(t failer) []byte {
	tb := open(t, `{"seats":3,"teams":2,"first_to":2,"spectator_delay":1,"width":4}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	ada.command(&proto.AddBot{Level: 1})
	tb.join("eve")
	tb.start(ada, ben)
	tb.lose(ben)
	tb.untilPhase(proto.Playing)
	for range 3 {
		ada.placeWell()
		tb.wait(second)
		tb.save(false)
	}
	return tb.snapshot
}

func TestADamagedSnapshotIsAnError(t *testing.T) {
	snapshot := sampleSnapshot(t)
	for name, damaged := range map[string][]byte{
		"empty":           nil,
		"cut in state":    snapshot[:100],
		"cut in progress": snapshot[:len(snapshot)-1],
		"newer":           bytes.Replace(snapshot, []byte(`"version":1`), []byte(`"version":9`), 1),
		"one seat twice":  bytes.Replace(snapshot, []byte(`"name":"ben","seat":1`), []byte(`"name":"ben","seat":0`), 1),
	} {
		if _, err := Restore(damaged); err == nil {
			t.Errorf("%s: it was restored", name)
		}
	}
}

// FuzzRestore takes the state and the progress apart, so that either can change
// its length.
func FuzzRestore(f *testing.F) {
	seed := cursor{data: sampleSnapshot(f)}
	f.Add(seed.section(stateSection), seed.data)
	f.Fuzz(func(t *testing.T, state, progress []byte) {
		r, err := Restore(append(appendSection(nil, stateSection, state), progress...))
		if err != nil {
			return
		}
		var out Output
		r.Seed([16]byte{9}, engine.Seed{})
		for i, id := range []string{"ada", "ben", "tv"} {
			_ = r.Join(&out, Entry{Conn: Conn(i + 1), ID: id, Name: id, HostKey: i == 0, Watcher: i == 2})
		}
		for _, msg := range []any{&proto.Resume{}, &proto.Input{Seq: 99, Actions: fatalDrops}, &proto.Void{}, &proto.EndMatch{}} {
			_ = r.Handle(&out, 1, msg)
			for range 2 * second {
				out.Reset()
				r.Tick(&out)
			}
		}
		r.Match()
		r.Listing()
		snapshot, _ := r.Save(nil, true)
		if _, err := Restore(snapshot); err != nil {
			t.Fatalf("a room that was restored once: %v", err)
		}
	})
}
