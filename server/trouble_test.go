package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestAnIdleServerNoticesThatItsFolderIsGoneAndBack(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		harness.Check(t, os.Rename(dir, dir+".away"))
		s.AwaitMetric("rowfall_store_up", 0)
		const cause = "rowfall.db was removed"
		own, others := s.Get("/readyz"), s.From("192.0.2.1").Get("/readyz")
		if !s.Log.Contains(cause) || !strings.Contains(own.Body, cause) || own.Status != http.StatusOK {
			t.Errorf("/readyz says %d %q, and the log:\n%s", own.Status, own.Body, s.Log)
		}
		if strings.Contains(others.Body, dir) || !strings.Contains(others.Body, "database cannot be used") {
			t.Errorf("to others /readyz says %q", others.Body)
		}
		harness.Check(t, os.Rename(dir+".away", dir))
		s.AwaitMetric("rowfall_store_up", 1)
		storetest.Same(t, "/readyz then", s.Get("/readyz").Body, "ok\n")
	})
}

func TestSeatKeysAreHandedOutOnlyOnceTheirRoomIsStored(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		const reserved = `{"reserved":[{"name":"Ann"},{"name":"Bob"}]}`
		db := storetest.Beside(t, dir)
		s.Create(reserved)
		storetest.Same(t, "stored rooms", db.Count("room_parts"), 1)

		db.Exec("CREATE UNIQUE INDEX jam ON room_parts (seq)")
		defer db.Exec("DROP INDEX jam")
		harness.WantError(t, s.Request(http.MethodPost, "/api/v1/rooms", reserved), http.StatusServiceUnavailable, proto.CodeUnavailable, "database")
		s.Create("{}") // for those who only want to play
	})
}

func TestADamagedResultIsALastingError(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		s.AllowErrors()
		_, _, told := playDuel(s.Site, harness.StillRoom)
		db, round := storetest.Beside(t, dir), harness.RoundPath(told.Round)
		db.Exec("UPDATE replays SET data = substr(data, 1, 40)")
		harness.WantError(t, s.Get(round+"/playback"), http.StatusInternalServerError, proto.CodeInternal, "damaged")
		db.Exec("UPDATE rounds SET result = '{'")
		harness.WantError(t, s.Get(round), http.StatusInternalServerError, proto.CodeInternal, "damaged")
		if !s.Log.Contains("reading the replay of round " + told.Round.String()) {
			t.Errorf("the log is:\n%s", s.Log)
		}
	})
}

func TestTheLogSaysWhatTheOperatorDidToWhom(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{AdminToken: harness.AdminToken + "\r\n"}, func(t *testing.T, s *harness.Server) {
		admin, code := s.As(harness.AdminToken), s.Create("{}").Code
		admin.Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"192.0.2.7","reason":"spam\" x=y"}`)
		admin.Request(http.MethodDelete, "/api/v1/admin/bans/192.0.2.7", "")
		admin.Request(http.MethodDelete, "/api/v1/admin/rooms/"+code, "")
		for _, line := range []string{
			`msg=moderation action=ban target=192.0.2.7/32 detail="spam\" x=y" by=operator from=127.0.0.1`,
			`msg=moderation action=unban target=192.0.2.7/32 detail="" by=operator from=127.0.0.1`,
			`msg=moderation action=close_room target=` + code + ` detail="" by=operator from=127.0.0.1`,
		} {
			if !s.Log.Contains(line) {
				t.Errorf("the log lacks %s:\n%s", line, s.Log)
			}
		}
	})
}
