package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// fill puts something in every table, and returns a way to read it all back.
func fill(d db) (contents func(db) []any) {
	rounds := []room.Record{st.Run("sprint", "Ann", 100)}
	for range 40 {
		rounds = append(rounds, st.Duel("Ann", "Bob"))
		rounds[len(rounds)-1].PlayedAt = st.Ago(st.Day).AddDate(0, 0, -len(rounds))
	}
	rounds[1].Public = false
	rated := st.Rated("Ann", "Bob")
	d.reward(rounds, rated, st.Outcome(rounds[0]))
	d.KeepMatches(nil, st.For(st.Rated("Ann", "Cat"), "slow"))
	for _, table := range []string{"week_bests", "held_runs"} {
		d.Exec("INSERT INTO " + table + " SELECT 0, board, player, merit, round, played_at FROM bests")
	}
	st.Must(d.T, d.ExpireResults(d.T.Context(), st.Ago(40*st.Day)))
	d.save("node", whole("BAD", "?"))
	st.Must(d.T, d.SetAside(d.T.Context(), savedRoom("BAD", 1, "?")[0]))
	d.save("node", whole("ROOM", "\x00snapshot"))
	st.Must(d.T, d.DeletePlayer(d.T.Context(), st.ID("Bob")))
	st.Must(d.T, d.Ban(d.T.Context(), proto.Ban{Target: "10.0.0.0/8", Reason: "spam", BannedAt: st.Ago(0)}))
	st.Must(d.T, d.EditTournament(d.T.Context(), "CUP", func(t *store.Draft) error {
		t.State, t.DueAt = `{"name":"Zoë"}`, st.Ago(time.Hour)
		t.Save()
		t.Queue([]string{"news"}, 1)
		return nil
	}))
	fillClub(d)
	return func(d db) []any {
		_, cup, err := d.TournamentState(d.T.Context(), "CUP", 0)
		st.Must(d.T, err)
		news, err := d.DueDeliveries(d.T.Context(), 1)
		st.Must(d.T, err)
		bans, err := d.Bans(d.T.Context())
		st.Must(d.T, err)
		replay, err := d.Replay(d.T.Context(), rounds[1].Result.Round, "")
		st.Must(d.T, err)
		progress, err := d.Progress(d.T.Context(), st.ID("Ann"))
		st.Must(d.T, err)
		accounts, err := d.AccountsSince(d.T.Context(), 0)
		st.Must(d.T, err)
		return []any{accounts, cup, news, bans, replay, progress, d.profile("Ann", false), d.profile("Ann", true), d.match(rated), d.rating("Ann"), d.leaders("sprint"), st.Each(store.Copied, d.Count)}
	}
}

func fillClub(d db) {
	ctx, ann, now := d.T.Context(), st.ID("Ann"), st.Ago(0)
	_, err := d.SavePreferences(ctx, ann, []byte(`{"das":90}`))
	st.Must(d.T, errors.Join(err,
		d.AmendAccounts(ctx, 0, func(m *store.Amendment) error {
			m.Save(store.Account{Player: ann, Revision: now.UnixMilli(), State: `{"name":"Ann"}`})
			return nil
		}),
		d.AddInvite(ctx, proto.Invite{ID: "i", MadeAt: now, ExpiresAt: now.Add(time.Hour)}, "digest", 1),
		d.AddReport(ctx, proto.Report{ID: "r", MadeAt: now, Kind: proto.ReportName}, 1, 1),
		d.AddDeed(ctx, proto.Deed{ID: "d", DoneAt: now, Action: "ban"}, 1),
		d.SetHidden(ctx, ann, true),
		d.AddStandingRoom(ctx, proto.StandingRoom{Code: "HALL", Settings: proto.DefaultSettings()}, func([]proto.StandingRoom) error { return nil }),
		d.ChangeChallenges(ctx, [2]string{}, func([]store.Challenge) ([]store.Challenge, error) {
			return []store.Challenge{{ID: "c", KeptTo: now.Add(time.Hour)}}, nil
		}),
	))
}

func TestABackupRestoresIntoEitherDatabase(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		contents, dir := fill(d), t.TempDir()
		file := filepath.Join(dir, "backup.db")
		st.Must(t, d.Backup(t.Context(), file))
		st.WantError(t, d.Backup(t.Context(), file), "already exists")
		info, err := os.Stat(file)
		st.Must(t, err)
		st.Same(t, "its permissions", info.Mode().Perm(), 0o600)

		backup := opened(t)(store.OpenCopy(t.Context(), file))
		for name, open := range st.Dialects {
			t.Run(name, func(t *testing.T) {
				to := db{open(t)}
				_, err := to.CopyFrom(t.Context(), backup.Store)
				st.Must(t, err)
				_, err = to.CopyFrom(t.Context(), backup.Store)
				st.WantError(t, err, "not empty")
				st.Same(t, "the contents", contents(to), contents(d))
				st.Same(t, "rooms", to.adopt("new", false), savedRoom("ROOM", 2, "\x00snapshot"))
			})
		}
		left, _ := filepath.Glob(filepath.Join(dir, "*"))
		st.Same(t, "files", left, []string{file})
	})
}

func TestPostgresWaitsForASlowCopy(t *testing.T) {
	t.Parallel()
	from, to := db{st.Postgres(t)}, db{st.SQLite(t)}
	contents := fill(from)
	busy, err := to.Writer().Begin()
	st.Must(t, err)
	time.AfterFunc(store.IdleTimeout+time.Second/2, func() { _ = busy.Rollback() })
	_, err = to.CopyFrom(t.Context(), from.Store)
	st.Must(t, err)
	st.Same(t, "the contents", contents(to), contents(from))
}

func TestEveryTableWithDataIsCopied(t *testing.T) {
	t.Parallel()
	d := db{st.SQLite(t)}
	fill(d)
	var tables string
	st.Must(t, d.SQL.QueryRow(`SELECT group_concat(name, ' ' ORDER BY name) FROM sqlite_master WHERE type = 'table'
		AND name NOT IN ('nodes', 'secrets', 'jobs', 'locks', 'tls_files', 'rolls', 'goose_db_version', 'sqlite_sequence')`).Scan(&tables))
	st.Same(t, "tables", slices.Sorted(slices.Values(store.Copied)), strings.Fields(tables))
	if counts := st.Each(store.Copied, d.Count); slices.Contains(counts, 0) {
		t.Errorf("fill leaves a table empty: %v have %v rows", store.Copied, counts)
	}
}

func TestABackupThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	d, file := db{st.SQLite(t)}, filepath.Join(t.TempDir(), "backup.db")
	fill(d)
	st.Must(t, d.Backup(t.Context(), file))
	whole, err := os.ReadFile(file)
	st.Must(t, err)
	for lost, cause := range map[int]string{1: "cut short", 1000: "at least 1000 bytes are missing", 4096: "malformed", 5000: "malformed"} {
		st.Must(t, os.WriteFile(file, whole[:len(whole)-lost], 0o600))
		_, err := store.OpenCopy(t.Context(), file)
		st.WantError(t, err, cause)
	}
}

func TestARestoreNamesTheFolderThatItCannotWrite(t *testing.T) {
	file, nowhere := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "missing")
	st.Must(t, st.SQLite(t).Backup(t.Context(), file))
	t.Setenv("TMPDIR", nowhere)
	_, err := store.OpenCopy(t.Context(), file)
	st.WantError(t, err, "temporary copy of "+file+" in "+nowhere)
}
