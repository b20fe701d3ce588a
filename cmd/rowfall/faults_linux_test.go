package main

import (
	"database/sql"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/rowfall/rowfall/proto"
)

func lockDatabase(t *testing.T, server *process) (mend func() error) {
	db, _ := sql.Open("sqlite", server.databaseFile()+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	t.Cleanup(func() { _ = db.Close() })
	tx, err := db.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return tx.Rollback
}

// fillDisk makes every write to a file fail, for the server alone.
func fillDisk(t *testing.T, server *process) (mend func() error) {
	pid := server.cmd.Process.Pid
	var usual unix.Rlimit
	err := unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual)
	if err == nil {
		err = unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func() error { return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil) }
}

func TestPlayGoesOnWhileTheDatabaseFails(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*testing.T, *process) func() error{"locked": lockDatabase, "disk full": fillDisk} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t, exemptLoopback)
			_, ann, bob := server.startDuel()
			ann.playUntil(func(b proto.Board) bool { return b.Pieces >= 3 })
			mend := fault(t, server)
			_, cat, dan := server.startDuel()
			bob.topOut()
			dan.topOut()
			results := []*proto.Result{ann.result(), cat.result()}

			eventually(t, "the fault is reported", func() bool {
				return server.metric("rowfall_store_up") == 0 && strings.Contains(server.stderr.String(), "the database cannot be written to")
			})
			status, _ := server.get("/api/v1/rounds/" + results[0].Round.String())
			if waiting := server.metric("rowfall_results_waiting"); waiting != 2 || status != http.StatusNotFound {
				t.Errorf("%v results wait, and the first answers %d", waiting, status)
			}
			if err := mend(); err != nil {
				t.Fatal(err)
			}
			eventually(t, "the recovery is reported", func() bool {
				return server.metric("rowfall_results_waiting") == 0 && server.metric("rowfall_store_up") == 1 &&
					strings.Contains(server.stderr.String(), "can be written to again")
			})
			server.stop(syscall.SIGKILL)
			server = server.restart()
			for _, res := range results {
				server.verifyRound(res.Round)
			}
		})
	}
}
