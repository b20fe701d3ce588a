package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func runSprint(s harness.Site, as proto.Join, until func(proto.Board) bool) (*harness.Player, uuid.UUID) {
	s.T.Helper()
	p := s.JoinAs(s.Create(`{"settings":{"mode":"sprint"}}`).URL, as)
	harness.Ready(p)
	p.PlayUntil(until)
	round := p.Result().Round
	p.Send(&proto.Leave{})
	return p, round
}

func TestARunTooFastIsRankedOnceAcceptedAndAProgramsNever(t *testing.T) {
	t.Parallel()
	config := server.Config{AdminToken: harness.AdminToken, DataDir: t.TempDir()}
	harness.Simulate(t, config, func(t *testing.T, s *harness.Server) {
		_, byProgram := runSprint(s.Site, proto.Join{Name: "Bot", Program: true}, harness.Finished)
		if r, _ := s.Replay(byProgram); !r.Result.Standings[0].Program {
			t.Error("the replay does not mark the program")
		}
		ann, round := runSprint(s.Site, proto.Join{Name: "Ann"}, harness.Finished)
		moderator := s.As(harness.AdminToken)
		held := harness.Fetch[proto.HeldRunList](moderator, "/api/v1/admin/held-runs").Runs
		if len(held) != 1 || held[0].Round != round || held[0].PiecesPerSecond <= held[0].Limit || !s.Round(round).Held {
			t.Fatalf("what waits is %+v", held)
		}
		wantEqual(t, "what Ann is told", s.Me(ann.Token).Held, held)
		wantEqual(t, "entries", len(s.Leaderboard("sprint")), 0)

		path := "/api/v1/admin/held-runs/" + round.String()
		wantStatus(t, moderator.Request(http.MethodPost, path+"/accept", ""), http.StatusNoContent)
		harness.WantError(t, moderator.Request(http.MethodPost, path+"/reject", ""), http.StatusNotFound, proto.CodeNotFound, "does not wait")
		week := harness.Fetch[proto.Leaderboard](s.Site, "/api/v1/leaderboards/sprint?period=week")
		monday := time.Date(1999, 12, 27, 0, 0, 0, 0, time.UTC)
		wantEqual(t, "the week", week, proto.Leaderboard{Entries: s.Leaderboard("sprint"), StartsAt: monday, EndsAt: monday.AddDate(0, 0, 7)})
		wantEqual(t, "entries then", len(week.Entries), 1)
		harness.WantError(t, s.Get("/api/v1/leaderboards/sprint?period=year"), http.StatusBadRequest, proto.CodeBadMessage, "all or week")

		wantStatus(t, moderator.Post("/api/v1/admin/bans", proto.Ban{Target: ann.ID, Seconds: 60}), http.StatusCreated)
		wantEqual(t, "entries during a ban", len(s.Leaderboard("sprint")), 0)
		time.Sleep(time.Minute)
		wantEqual(t, "entries after it", len(s.Leaderboard("sprint")), 1)

		s.Stop()
		time.Sleep(time.Until(week.EndsAt))
		s = s.Restart()
		wantEqual(t, "entries next week", len(s.Leaderboard("sprint?period=week")), 0)
	})
}

func TestAQuickMatchOfProgramsIsPlayedAndNotRated(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		players := []*harness.Player{s.Search(proto.Join{Name: "Ann", Program: true}), s.Search(proto.Join{Name: "Bob", Program: true})}
		for i, p := range players {
			m := p.Matched()
			players[i] = s.JoinAs(s.Link(m.Code), proto.Join{Token: p.Token, SeatKey: m.SeatKey, Program: true})
		}
		players[1].UntilPhase(proto.Playing)
		players[1].Send(&proto.Leave{})
		players[0].Result()
		me := s.Me(players[0].Token)
		if m := me.Matches[0]; me.Rating != nil || m.Rated || m.Outcome != proto.OutcomeWon || !m.Program {
			t.Errorf("the winner has the rating %+v, and the match %+v", me.Rating, m)
		}
	})
}

func TestTheNameAndNoticeAreTextInTheAPIAndThePages(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{Name: ` Zoë's <Club> `, Notice: "Be \"kind\".\r\n$1 <b>"}, func(t *testing.T, s *harness.Server) {
		info := harness.Fetch[proto.ServerInfo](s.Site, "/api/v1/server")
		wantEqual(t, "the API's", []string{info.Name, info.Notice}, []string{"Zoë's <Club>", "Be \"kind\".\n$1 <b>"})
		const name = "Zoë&#39;s &lt;Club&gt;"
		for path, title := range map[string]string{"/": name, "/p/x": name, "/r/" + s.Create(`{"title":"Finals"}`).Code: "Finals · " + name} {
			page := s.Get(path).Body
			for _, want := range []string{
				"<title>" + title + "</title>", `"og:site_name" content="` + name + `"`, "\"og:description\" content=\"Be &#34;kind&#34;.\n$1 &lt;b&gt;\"",
			} {
				if !strings.Contains(page, want) {
					t.Errorf("%s lacks %s", path, want)
				}
			}
		}
	})
}

func TestUpkeepThatCannotWorkIsRefusedAtOnce(t *testing.T) {
	t.Parallel()
	for cause, config := range map[string]server.Config{
		"the name must be one line": {Name: "a\nb"},
		"at most 500 characters":    {Notice: strings.Repeat("a", 501)},
		"at least a day":            {ResultRetention: time.Hour},
		"at least a minute":         {BackupInterval: time.Second},
		"at least 1 to keep":        {BackupKeep: -1},
		"no folder for them":        {BackupInterval: time.Hour},
		"cannot write backups to":   {BackupDir: filepath.Join(os.DevNull, "backups")},
		"for ACME, and no domain":   {ACMEEmail: "operator@rowfall.test"},
	} {
		config.Addr, config.DataDir = "127.0.0.1:0", t.TempDir()
		storetest.WantError(t, server.Run(harness.Context(t), config), cause)
	}
}

func TestResultsExpireAndTotalsStay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{ResultRetention: 48 * time.Hour}, func(t *testing.T, s *harness.Server) {
		ann, _, result := playDuel(s.Site, harness.StillRoom)
		totals := s.Me(ann.Token).Totals
		for _, status := range []int{http.StatusOK, http.StatusNotFound} {
			s.Stop()
			time.Sleep(25 * time.Hour)
			s = s.Restart()
			time.Sleep(time.Second)
			wantStatus(t, s.Get(harness.RoundPath(result.Round)), status)
			wantEqual(t, "the totals", s.Me(ann.Token).Totals, totals)
		}
	})
}

func TestAScheduledBackupCanBeRestored(t *testing.T) {
	t.Parallel()
	for name, url := range map[string]func(*testing.T) string{
		"sqlite":   func(*testing.T) string { return "" },
		"postgres": func(t *testing.T) string { return pgtest.Database(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := server.Config{DatabaseURL: url(t), DataDir: t.TempDir(), AdminToken: harness.AdminToken}
			s := harness.Start(t, config)
			wantStatus(t, s.As(harness.AdminToken).Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"192.0.2.7"}`), http.StatusCreated)
			s.Stop()
			config.BackupDir = filepath.Join(t.TempDir(), "new")
			s = harness.Start(t, config)
			harness.Eventually(t, "the metric has a backup", func() bool { return s.Metric("rowfall_backup_last_success_timestamp_seconds") > 0 })
			s.WantMetric("rowfall_backup_interval_seconds", 86400)

			files, _ := filepath.Glob(filepath.Join(config.BackupDir, "rowfall-*.db"))
			restored := server.Config{DataDir: t.TempDir()}
			_, err := server.Restore(t.Context(), restored, files[0])
			harness.Check(t, err)
			wantEqual(t, "bans", storetest.Beside(t, restored.DataDir).Count("bans"), 1)
		})
	}
}

func TestAPlayerBelowABoardsTopIsToldTheirPlace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, round := runSprint(s.Site, proto.Join{Name: "Ann"}, harness.Humanly(harness.Finished))
		own := func(period string) *proto.Ranked {
			return harness.Fetch[proto.Leaderboard](s.As(ann.Token), "/api/v1/leaderboards/sprint?period="+period).Own
		}
		wantEqual(t, "her entry, which the top has", own("week"), nil)

		db := storetest.Beside(t, dir)
		const others = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120) INSERT INTO "
		const run = "'sprint', 'p' || i, -i, round, played_at"
		db.Exec(others + "players (id, name) SELECT 'p' || i, 'P' FROM n")
		db.Exec(others + "bests (board, player, merit, round, played_at) SELECT " + run + " FROM n, bests")
		// Ten of them ran last week.
		db.Exec(others + "week_bests (board, player, merit, round, played_at, week) SELECT " + run + ", week - (i > 110) FROM n, week_bests")
		for period, rank := range map[string]int{"all": 121, "week": 111} {
			if got := own(period); got == nil || got.Rank != rank || got.Round != round || got.Name != "Ann" {
				t.Errorf("for the period %q her entry is %+v, want number %d", period, got, rank)
			}
		}

		db.Exec(fmt.Sprintf(`UPDATE players SET rating = CASE name WHEN 'Ann' THEN 1400 ELSE 1700 END,
			deviation = 60, volatility = 0.06, matches = 30, rated_at = %d`, time.Now().UnixMilli()))
		db.Exec(fmt.Sprintf("UPDATE players SET rated_at = %d WHERE id = 'p1'", time.Now().AddDate(0, 0, -8).UnixMilli()))
		for period, rank := range map[string]int{"all": 121, "week": 120} {
			got := harness.Fetch[proto.Leaderboard](s.As(ann.Token), "/api/v1/leaderboards/rating?period="+period).Own
			if got == nil || got.Rank != rank || got.Value != 1400 {
				t.Errorf("for the period %q her rating is %+v, want number %d", period, got, rank)
			}
		}
	})
}
