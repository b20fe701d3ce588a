package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func fromTheFuture(versions string) string {
	return "INSERT INTO " + versions + " (version_id, is_applied) VALUES (9999, TRUE)"
}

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
	opened(t)(store.OpenFolder(t.Context(), running)).Exec(fromTheFuture("goose_db_version"))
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

func TestAnotherProgramsFileIsNotTakenForOurs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	other := st.Beside(t, dir)
	other.Exec("CREATE TABLE goose_db_version (version_id INTEGER); INSERT INTO goose_db_version VALUES (1)")
	_, err := store.OpenFolder(t.Context(), dir)
	st.WantError(t, err, "not a Rowfall database")
	st.Same(t, "its tables", other.Count("sqlite_master"), 1)
}

func TestNothingIsWrittenToAFolderThatWasRemoved(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	d := opened(t)(store.OpenFolder(t.Context(), dir))
	st.Must(t, os.Rename(dir, dir+".away"))
	_, err := d.Save(t.Context(), "node", []store.Save{whole("ROOM", "x")})
	st.WantError(t, err, filepath.Join(dir, store.FileName)+" was removed")
	st.Must(t, os.Rename(dir+".away", dir))
	d.save("node", whole("ROOM", "x"))
}
