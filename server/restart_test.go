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

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// crashImage returns a folder as a simulated server would leave it if it died now.
func crashImage(t *testing.T, dir string) string {
	synctest.Wait()
	image := t.TempDir()
	if err := os.CopyFS(image, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return image
}

func TestARestoredRoundWaitsForItsPlayersOrHalfAMinute(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ bobComes, goesOn time.Duration }{{5 * time.Second, 6 * time.Second}, {0, 31 * time.Second}} {
		harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
			room := s.Create(harness.StillRoom)
			ann, bob := s.Duel(room)
			before := ann.PlayUntil(harness.Placed(5))
			s.Stop()
			time.Sleep(time.Hour)

			s = s.Restart()
			started := time.Now()
			ann = s.Resume(room.URL, ann)
			v := ann.UntilBoard()
			if v.Room.Phase != proto.Paused || !v.Room.Waiting || v.Own.Board != before.Board || v.Own.Ack != before.Ack {
				t.Errorf("Ann came back to %+v, with input %d", v.Room, v.Own.Ack)
			}
			if c.bobComes != 0 {
				time.Sleep(c.bobComes)
				s.Resume(room.URL, bob)
			}
			ann.UntilPhase(proto.Countdown)
			ann.UntilPhase(proto.Playing)
			if took := time.Since(started).Round(time.Second); took != c.goesOn {
				t.Errorf("play went on after %v, want %v", took, c.goesOn)
			}
		})
	}
}

func TestACrashLosesAtMostTwoSecondsAndNoResultThatWasTold(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		const pace = 250 * time.Millisecond
		for pieces := 1; pieces <= 14; pieces++ {
			ann.PlayUntil(harness.Placed(pieces))
			if time.Sleep(pace); pieces > 10 {
				after := harness.StartSimulated(t, server.Config{DataDir: crashImage(t, dir)})
				v := after.Resume(room.URL, ann).UntilBoard()
				if lost := time.Duration(pieces-v.Own.Pieces) * pace; lost > 2*time.Second {
					t.Errorf("a crash lost %v", lost)
				}
				after.Stop()
			}
		}
		bob.TopOut()
		told := ann.Result()
		after := harness.StartSimulated(t, server.Config{DataDir: crashImage(t, dir)})
		if stored := after.Round(told.Round); stored.Ticks != told.Ticks || after.Resume(room.URL, ann).View().Room.Phase != proto.Lobby {
			t.Errorf("the round is not over as it was told: %+v", stored)
		}
	})
}

func TestAResultWaitsOneSecondForAFailingStore(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir, Logger: slog.New(slog.DiscardHandler)}, func(t *testing.T, s *harness.Server) {
		alter := func(statement string) {
			synctest.Wait()
			db, _ := sql.Open("sqlite", filepath.Join(dir, store.FileName))
			defer func() { _ = db.Close() }()
			if _, err := db.Exec("ALTER TABLE " + statement); err != nil {
				t.Fatal(err)
			}
		}
		ann, bob := s.Duel(s.Create(harness.StillRoom))
		alter("rooms RENAME TO away")
		ann.PlayUntil(harness.Placed(3))
		bob.Send(&proto.Stand{})
		ended := time.Now()
		told := ann.Result()
		if held := time.Since(ended).Round(100 * time.Millisecond); held != time.Second {
			t.Errorf("the result was held for %v", held)
		}
		harness.WantError(t, s.Get(harness.RoundPath(told.Round)), http.StatusServiceUnavailable, proto.CodeUnavailable, "waiting for the server's database")
		alter("away RENAME TO rooms")
		time.Sleep(time.Second)
		s.Round(told.Round)
	})
}

func TestAResultThatWasToldAndLostLeavesItsIDUnused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		room := s.Create(harness.StillRoom)
		ann, bob := s.Duel(room)
		ann.PlayUntil(harness.Placed(3))
		time.Sleep(2 * time.Second)
		storetest.Beside(t, dir).Exec("ALTER TABLE rounds RENAME TO away")
		bob.TopOut()
		lost := ann.Result().Round
		image := crashImage(t, dir)
		for _, dir := range []string{dir, image} {
			storetest.Beside(t, dir).Exec("ALTER TABLE away RENAME TO rounds")
		}

		after := harness.StartSimulated(t, server.Config{DataDir: image})
		after.AllowErrors()
		ann, bob = after.Resume(room.URL, ann), after.Resume(room.URL, bob)
		ann.TopOut()
		second := bob.Result().Round
		match := bob.Until("the match is over", func(v harness.View) bool { return v.Room.Phase == proto.Lobby }).Room.Match
		if second == lost || match == lost || after.Get(harness.RoundPath(lost)).Status != http.StatusNotFound {
			t.Errorf("the lost round is %s, and it ended again as %s of match %s", lost, second, match)
		}
		if again := after.Restart(); !after.Log.Contains("they are lost") || again.Log.Contains("they are lost") {
			t.Errorf("the loss must be logged once:\n%s\n%s", after.Log, again.Log)
		}
	})
}
