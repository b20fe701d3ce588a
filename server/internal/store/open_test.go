package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

const fromTheFuture = "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)"

func TestAFolderServesOneStoreAtATime(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "odd? #100% name")
	d := opened(t)(store.OpenFolder(t.Context(), dir))
	d.save("crashed", whole("ROOM", "x"))
	_, err := store.OpenFolder(t.Context(), dir)
	st.WantError(t, err, dir+" is in use")
	st.Same(t, "rooms to adopt meanwhile", d.adopt("new", false), nil)
	st.Must(t, d.Close())
	st.Same(t, "rooms to adopt afterwards", codes(opened(t)(store.OpenFolder(t.Context(), dir)).adopt("new", false)), []string{"ROOM"})
}

func TestANewerFolderIsLeftAsItCrashed(t *testing.T) {
	t.Parallel()
	running, crashed := t.TempDir(), t.TempDir()
	opened(t)(store.OpenFolder(t.Context(), running)).Exec(fromTheFuture)
	st.Must(t, os.CopyFS(crashed, os.DirFS(running)))
	files := func() []string {
		return st.Each([]string{store.FileName, store.FileName + "-wal"}, func(name string) string {
			content, _ := os.ReadFile(filepath.Join(crashed, name))
			return string(content)
		})
	}
	before := files()
	for range 2 { // a refusal gives the folder's lock back
		_, err := store.OpenFolder(t.Context(), crashed)
		st.WantError(t, err, "newer release")
	}
	if after := files(); before[1] == "" || before[0] != after[0] || before[1] != after[1] {
		t.Error("the database was changed")
	}
}

func TestWhatIsNotADatabaseIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, store.FileName)
	_, err := store.OpenCopy(t.Context(), file)
	st.WantError(t, err, "there is no database")
	st.Must(t, os.WriteFile(file, nil, 0o600))
	_, err = store.OpenCopy(t.Context(), file)
	st.WantError(t, err, "not a Rowfall database")
	st.Must(t, os.WriteFile(file, []byte(strings.Repeat("letter ", 100)), 0o600))
	_, err = store.OpenFolder(t.Context(), dir)
	st.WantError(t, err, file)
}

func TestPostgresIsMigratedOnceAndOnlyByAServer(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	_, err := store.ReadPostgres(t.Context(), url)
	st.WantError(t, err, "not a Rowfall database")

	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if s, err := store.OpenPostgres(t.Context(), url); err != nil {
				t.Error(err)
			} else {
				s.Close()
			}
		})
	}
	nodes.Wait()
	d := opened(t)(store.ReadPostgres(t.Context(), url))
	st.Same(t, "migrations", d.Count("goose_db_version WHERE version_id > 0"), store.LatestVersion())
	d.Exec(fromTheFuture)
	_, err = store.OpenPostgres(t.Context(), url)
	st.WantError(t, err, "newer release")
}

func TestABadDatabaseURLIsNotRepeated(t *testing.T) {
	t.Parallel()
	_, err := store.OpenPostgres(t.Context(), "postgres://ann:hunter2@127.0.0.1:port/db")
	if st.WantError(t, err, "must look like"); err != nil && strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error shows the password: %v", err)
	}
}
