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

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func (p *process) databaseFile() string {
	return filepath.Join(p.dir, server.DefaultDataDir, "rowfall.db")
}

// databaseBytes returns a server's database and its write-ahead log.
func (p *process) databaseBytes() []byte {
	p.t.Helper()
	content, err := os.ReadFile(p.databaseFile())
	if err != nil {
		p.t.Fatal(err)
	}
	log, _ := os.ReadFile(p.databaseFile() + "-wal") // a clean stop leaves none
	return append(content, log...)
}

func TestAFolderInUseOrFromANewerReleaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	first := startServer(t)
	wantRefused := func(cause string, args ...string) {
		t.Helper()
		before := first.databaseBytes()
		second := launch{args: args, dir: first.dir}.start(t)
		if status := second.wait(); status == 0 || !strings.Contains(second.stderr.String(), cause) || !bytes.Equal(first.databaseBytes(), before) {
			t.Errorf("%q exited with %d, without saying %q or after a change", args, status, cause)
		}
	}
	wantRefused("rowfall-data is in use", first.args...)
	wantRefused("rowfall-data is in use", "restore", fixture(t, "rowfall.db"))
	first.createRoom(`{}`)
	first.stop(syscall.SIGTERM)
	wantRefused("not empty", "restore", fixture(t, "rowfall.db"))

	db, _ := sql.Open("sqlite", first.databaseFile())
	if _, err := db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)"); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	wantRefused("rowfall.db: it is from a newer release", first.args...)
	wantRefused("newer release", "backup", "copy.db")
}

func TestABackupUnderLoadRestores(t *testing.T) {
	t.Parallel()
	busy := startServer(t, exemptLoopback)
	tables := busy.openTables([2]int{3, 2}, [2]int{2, 3}, [2]int{3, 0})
	var finished *proto.Result
	playWhile(tables, func() bool {
		finished = tables[2].players[0].view().result
		return finished == nil
	})
	busy.verifyRound(finished.Round)

	file := filepath.Join(t.TempDir(), "backup.db")
	backup := launch{args: []string{"backup", file}, dir: busy.dir}.start(t)
	playWhile(tables, func() bool { return backup.stdout.String()+backup.stderr.String() == "" })
	if status := backup.wait(); status != 0 {
		t.Fatalf("the backup exited with %d", status)
	}
	busy.stop(syscall.SIGKILL)
	if err := os.RemoveAll(filepath.Dir(busy.databaseFile())); err != nil {
		t.Fatal(err)
	}
	succeed(t, "restore", "--data-dir", filepath.Dir(busy.databaseFile()), file)

	restored := busy.restart()
	restored.verifyRound(finished.Round)
	for _, tb := range tables[:2] {
		tb.rejoin()
	}
	for _, tb := range tables[:2] {
		restored.verifyRound(tb.finishRound().Round)
	}
}

func TestNoSecretIsStoredOrLogged(t *testing.T) {
	t.Parallel()
	running := startServer(t)
	tb := running.openTables([2]int{3, 0})[0]
	running.await("/api/v1/rounds/"+tb.finishRound().Round.String(), tb.players[0].Token, new(proto.Round))
	running.stop(syscall.SIGKILL) // which leaves every version of a row in the log
	kept := append(running.databaseBytes(), running.stderr.String()...)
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
