package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// fill puts something in every table, and returns a way to read it all back.
func fill(d db) (contents func(db) []any) {
	rounds := []room.Record{run("sprint", "Ann", 100)}
	for range 40 {
		rounds = append(rounds, duel("Ann", "Bob"))
		rounds[len(rounds)-1].PlayedAt = ago(day).AddDate(0, 0, -len(rounds))
	}
	rounds[1].Public = false
	d.keep(rounds...)
	d.rate(won("Ann", "Bob"))
	d.save("node", whole("ROOM", "\x00snapshot"))
	must(d.t, d.DeletePlayer(d.t.Context(), idOf("Bob")))
	must(d.t, d.Ban(d.t.Context(), proto.Ban{Target: "10.0.0.0/8", Reason: "spam", BannedAt: ago(0)}))
	return func(d db) []any {
		bans, err := d.Bans(d.t.Context())
		must(d.t, err)
		replay, err := d.Replay(d.t.Context(), rounds[1].Result.Round, "")
		must(d.t, err)
		return []any{bans, replay, d.profile("Ann", false), d.profile("Ann", true), d.board("sprint"), each(copied, d.count)}
	}
}

func TestABackupRestoresIntoEitherDatabase(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		contents, dir := fill(d), t.TempDir()
		file := filepath.Join(dir, "backup.db")
		must(t, d.Backup(t.Context(), file))
		wantError(t, d.Backup(t.Context(), file), "already exists")
		info, err := os.Stat(file)
		must(t, err)
		same(t, "its permissions", info.Mode().Perm(), 0o600)

		backup := opened(t)(OpenCopy(t.Context(), file))
		for name, open := range dialects {
			t.Run(name, func(t *testing.T) {
				to := open(t)
				_, err := to.CopyFrom(t.Context(), backup.Store)
				must(t, err)
				_, err = to.CopyFrom(t.Context(), backup.Store)
				wantError(t, err, "not empty")
				same(t, "the contents", contents(to), contents(d))
				same(t, "rooms", to.adopt("new", false), []SavedRoom{{"ROOM", 2, "locks-ROOM", []byte("\x00snapshot")}})
			})
		}
		left, _ := filepath.Glob(filepath.Join(dir, "*"))
		same(t, "files", left, []string{file})
	})
}

func TestPostgresWaitsForASlowCopy(t *testing.T) {
	t.Parallel()
	from, to := dialects["postgres"](t), dialects["sqlite"](t)
	contents := fill(from)
	busy, err := to.writer.Begin()
	must(t, err)
	time.AfterFunc(idleTimeout+time.Second/2, func() { _ = busy.Rollback() })
	_, err = to.CopyFrom(t.Context(), from.Store)
	must(t, err)
	same(t, "the contents", contents(to), contents(from))
}

func TestEveryTableWithDataIsCopied(t *testing.T) {
	t.Parallel()
	d := dialects["sqlite"](t)
	fill(d)
	var tables []string
	q := d.read(t.Context())
	q.each(`SELECT name FROM sqlite_master WHERE type = 'table'
		AND name NOT IN ('nodes', 'secrets', 'goose_db_version', 'sqlite_sequence') ORDER BY name`, nil, func(scan scanner) {
		tables = append(tables, "")
		scan(&tables[len(tables)-1])
	})
	must(t, q.err)
	same(t, "tables", slices.Sorted(slices.Values(copied)), tables)
	if counts := each(copied, d.count); slices.Contains(counts, 0) {
		t.Errorf("fill leaves a table empty: %v have %v rows", copied, counts)
	}
}
