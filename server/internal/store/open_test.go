package store

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rowfall/rowfall/internal/pgtest"
)

const fromTheFuture = "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)"

func TestAFolderServesOneStoreAtATime(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "odd? #100% name")
	d := opened(t)(OpenFolder(t.Context(), dir))
	d.save("crashed", whole("ROOM", "x"))
	_, err := OpenFolder(t.Context(), dir)
	wantError(t, err, dir+" is in use")
	same(t, "rooms to adopt meanwhile", d.adopt("new", false), nil)
	must(t, d.Close())
	same(t, "rooms to adopt afterwards", codes(opened(t)(OpenFolder(t.Context(), dir)).adopt("new", false)), []string{"ROOM"})
}

func TestANewerFolderIsLeftAsItCrashed(t *testing.T) {
	t.Parallel()
	running, crashed := t.TempDir(), t.TempDir()
	opened(t)(OpenFolder(t.Context(), running)).exec(fromTheFuture)
	must(t, os.CopyFS(crashed, os.DirFS(running)))
	files := func() []string {
		return each([]string{FileName, FileName + "-wal"}, func(name string) string {
			content, _ := os.ReadFile(filepath.Join(crashed, name))
			return string(content)
		})
	}
	before := files()
	for range 2 { // a refusal gives the folder's lock back
		_, err := OpenFolder(t.Context(), crashed)
		wantError(t, err, "newer release")
	}
	if after := files(); before[1] == "" || before[0] != after[0] || before[1] != after[1] {
		t.Error("the database was changed")
	}
}

func TestWhatIsNotADatabaseIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, FileName)
	_, err := OpenCopy(t.Context(), file)
	wantError(t, err, "there is no database")
	must(t, os.WriteFile(file, nil, 0o600))
	_, err = OpenCopy(t.Context(), file)
	wantError(t, err, "not a Rowfall database")
	must(t, os.WriteFile(file, []byte(strings.Repeat("letter ", 100)), 0o600))
	_, err = OpenFolder(t.Context(), dir)
	wantError(t, err, file)
}

func TestPostgresIsMigratedOnceAndOnlyByAServer(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	_, err := ReadPostgres(t.Context(), url)
	wantError(t, err, "not a Rowfall database")

	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if s, err := OpenPostgres(t.Context(), url); err != nil {
				t.Error(err)
			} else {
				s.Close()
			}
		})
	}
	nodes.Wait()
	d := opened(t)(ReadPostgres(t.Context(), url))
	same(t, "migrations", d.count("goose_db_version WHERE version_id > 0"), latestVersion())
	d.exec(fromTheFuture)
	_, err = OpenPostgres(t.Context(), url)
	wantError(t, err, "newer release")
}

func TestABadDatabaseURLIsNotRepeated(t *testing.T) {
	t.Parallel()
	_, err := OpenPostgres(t.Context(), "postgres://ann:hunter2@127.0.0.1:port/db")
	if wantError(t, err, "must look like"); err != nil && strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error shows the password: %v", err)
	}
}
