package server_test

import (
	"database/sql"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store"
)

// simulateOn starts one more server in a simulation, with the first one's address.
func simulateOn(t *testing.T, dir string) site {
	listener := newPipeListener()
	return run(t, server.Config{DataDir: dir, Listener: listener}, listener.dial)
}

// crashImage returns a folder as a simulated server would leave it if it died now.
func crashImage(t *testing.T, dir string) string {
	synctest.Wait()
	image := t.TempDir()
	if err := os.CopyFS(image, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return image
}

func (s site) resume(link string, p *peer) *peer {
	s.t.Helper()
	return s.joinAs(link, proto.Join{Token: p.Token})
}

func TestARestoredRoundWaitsForItsPlayersOrHalfAMinute(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ bobComes, goesOn time.Duration }{{5 * time.Second, 6 * time.Second}, {0, 31 * time.Second}} {
		dir := t.TempDir()
		simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s site) {
			room := s.create(quickStart)
			ann, bob := s.duel(room)
			before := ann.playUntil(placed(5))
			s.stop()
			time.Sleep(time.Hour)

			s = simulateOn(t, dir)
			started := time.Now()
			ann = s.resume(room.URL, ann)
			v := ann.until("her board is back", func(v view) bool { return v.own.Own })
			if v.room.Phase != proto.Paused || !v.room.Waiting || v.own.Board != before.Board || v.own.Ack != before.Ack {
				t.Errorf("Ann came back to %+v, with input %d", v.room, v.own.Ack)
			}
			if c.bobComes != 0 {
				time.Sleep(c.bobComes)
				s.resume(room.URL, bob)
			}
			ann.untilPhase(proto.Countdown)
			ann.untilPhase(proto.Playing)
			if took := time.Since(started).Round(time.Second); took != c.goesOn {
				t.Errorf("play went on after %v, want %v", took, c.goesOn)
			}
		})
	}
}

func TestACrashLosesAtMostTwoSecondsAndNoResultThatWasTold(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s site) {
		room := s.create(quickStart)
		ann, bob := s.duel(room)
		const pace = 250 * time.Millisecond
		for pieces := 1; pieces <= 14; pieces++ {
			ann.playUntil(placed(pieces))
			if time.Sleep(pace); pieces > 10 {
				after := simulateOn(t, crashImage(t, dir))
				v := after.resume(room.URL, ann).until("her board is back", func(v view) bool { return v.own.Own })
				if lost := time.Duration(pieces-v.own.Pieces) * pace; lost > 2*time.Second {
					t.Errorf("a crash lost %v", lost)
				}
				after.stop()
			}
		}
		bob.topOut()
		told := ann.result()
		after := simulateOn(t, crashImage(t, dir))
		if stored := after.round(told); stored.Ticks != told.Ticks || after.resume(room.URL, ann).view().room.Phase != proto.Lobby {
			t.Errorf("the round is not over as it was told: %+v", stored)
		}
	})
}

func TestAResultWaitsOneSecondForAFailingStore(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	simulate(t, server.Config{DataDir: dir, Logger: slog.New(slog.DiscardHandler)}, func(t *testing.T, s site) {
		alter := func(statement string) {
			synctest.Wait()
			db, _ := sql.Open("sqlite", filepath.Join(dir, store.FileName))
			defer func() { _ = db.Close() }()
			if _, err := db.Exec("ALTER TABLE " + statement); err != nil {
				t.Fatal(err)
			}
		}
		ann, bob := s.duel(s.create(quickStart))
		alter("rooms RENAME TO away")
		ann.playUntil(placed(3))
		bob.send(&proto.Stand{})
		ended := time.Now()
		told := ann.result()
		if held := time.Since(ended).Round(100 * time.Millisecond); held != time.Second {
			t.Errorf("the result was held for %v", held)
		}
		wantError(t, s.get(roundPath(told)), http.StatusNotFound, proto.CodeNotFound, "no such round")
		alter("away RENAME TO rooms")
		time.Sleep(time.Second)
		s.round(told)
	})
}
