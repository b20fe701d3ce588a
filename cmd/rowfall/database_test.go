package main

import (
	"bytes"
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func databaseFile(p *harness.Process) string {
	return filepath.Join(p.Dir, server.DefaultDataDir, "rowfall.db")
}

// databaseBytes returns a server's database and its write-ahead log.
func databaseBytes(p *harness.Process) []byte {
	p.T.Helper()
	content, err := os.ReadFile(databaseFile(p))
	if err != nil {
		p.T.Fatal(err)
	}
	log, _ := os.ReadFile(databaseFile(p) + "-wal") // a clean stop leaves none
	return append(content, log...)
}

func TestAFolderInUseOrFromANewerReleaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	first := harness.StartProcess(t)
	wantRefused := func(cause string, args ...string) {
		t.Helper()
		before := databaseBytes(first)
		second := harness.Launch{Args: args, Dir: first.Dir}.Start(t)
		if status := second.Wait(); status == 0 || !second.Stderr.Contains(cause) || !bytes.Equal(databaseBytes(first), before) {
			t.Errorf("%q exited with %d, without saying %q or after a change", args, status, cause)
		}
	}
	wantRefused("rowfall-data is in use", "--addr=127.0.0.1:0")
	wantRefused("rowfall-data is in use", "restore", fixture(t, "rowfall.db"))
	first.Create(``)
	first.Stop(syscall.SIGTERM)
	wantRefused("not empty", "restore", fixture(t, "rowfall.db"))

	db, _ := sql.Open("sqlite", databaseFile(first))
	if _, err := db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)"); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	wantRefused("rowfall.db: it is from a newer release", first.Args...)
	wantRefused("newer release", "backup", "copy.db")
}

const databasePassword = "hunter2-hunter2"

func withPassword(databaseURL string) string {
	return strings.Replace(databaseURL, "@", ":"+databasePassword+"@", 1)
}

func TestDatabasePasswordIsInNoError(t *testing.T) {
	t.Parallel()
	database := withPassword(pgtest.Database(t))
	for mistake, url := range map[string]string{
		"no such database": strings.Replace(database, "/test_", "/none_", 1),
		"a bad option":     strings.Replace(database, "sslmode=disable", "sslmode=perhaps", 1),
		"a bad port":       strings.Replace(database, "127.0.0.1:", "127.0.0.1:x", 1),
	} {
		p := harness.Command(t, "--addr=127.0.0.1:0", "--log-level=debug", "--database-url="+url)
		status, said := p.Wait(), p.Stdout.String()+p.Stderr.String()
		if status <= 0 || !strings.Contains(said, "database") || strings.Contains(said, databasePassword) {
			t.Errorf("%s: exit status %d and %q, want a failure without the password", mistake, status, said)
		}
	}
}

func TestABackupUnderLoadRestores(t *testing.T) {
	t.Parallel()
	busy := harness.StartProcess(t, exemptLoopback)
	tables := openTables(busy, [2]int{3, 2}, [2]int{2, 3}, [2]int{3, 0})
	var finished *proto.Result
	playWhile(tables, func() bool {
		finished = tables[2].players[0].View().Result
		return finished == nil
	})
	verifyRound(busy, finished.Round)

	file := filepath.Join(t.TempDir(), "backup.db")
	backup := harness.Launch{Args: []string{"backup", file}, Dir: busy.Dir}.Start(t)
	playWhile(tables, func() bool { return backup.Stdout.String()+backup.Stderr.String() == "" })
	if status := backup.Wait(); status != 0 {
		t.Fatalf("the backup exited with %d", status)
	}
	busy.Stop(syscall.SIGKILL)
	if err := os.RemoveAll(filepath.Dir(databaseFile(busy))); err != nil {
		t.Fatal(err)
	}
	harness.Command(t, "restore", "--data-dir", filepath.Dir(databaseFile(busy)), file).Output()

	restored := busy.Restart()
	verifyRound(restored, finished.Round)
	for _, tb := range tables[:2] {
		tb.rejoin(restored)
	}
	for _, tb := range tables[:2] {
		verifyRound(restored, tb.finishRound().Round)
	}
}

func TestNoSecretIsStoredOrLogged(t *testing.T) {
	t.Parallel()
	running := harness.StartProcess(t)
	tb := openTables(running, [2]int{3, 0})[0]
	harness.Await[proto.Round](running.As(tb.players[0].Token), harness.RoundPath(tb.finishRound().Round))
	running.Stop(syscall.SIGKILL) // which leaves every version of a row in the log
	kept := append(databaseBytes(running), running.Stderr.String()...)
	if !bytes.Contains(kept, []byte(tb.players[0].ID)) {
		t.Fatal("the player's id is not in the database either")
	}
	for _, secret := range []string{tb.players[0].Token, tb.players[1].Token, tb.HostKey, tb.Seats[0].Key, base64.RawURLEncoding.EncodeToString([]byte(tablePassword))} {
		raw, _ := base64.RawURLEncoding.DecodeString(secret)
		for _, form := range []string{secret, string(raw), hex.EncodeToString(raw), base64.RawStdEncoding.EncodeToString(raw)} {
			if bytes.Contains(kept, []byte(form)) {
				t.Errorf("%q is kept", form)
			}
		}
	}
}
