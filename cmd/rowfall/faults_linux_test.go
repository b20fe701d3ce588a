package main

import (
	"database/sql"
	"net/http"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
)

func lockDatabase(t *testing.T, server *harness.Process) (mend func() error) {
	db, _ := sql.Open("sqlite", databaseFile(server)+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	t.Cleanup(func() { _ = db.Close() })
	tx, err := db.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return tx.Rollback
}

// fillDisk makes every write to a file fail, for the server alone.
func fillDisk(t *testing.T, server *harness.Process) (mend func() error) {
	pid := server.PID()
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
	for name, fault := range map[string]func(*testing.T, *harness.Process) func() error{"locked": lockDatabase, "disk full": fillDisk} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := harness.StartProcess(t, exemptLoopback)
			ann, bob := server.Duel(server.Create(harness.StillRoom))
			ann.PlayUntil(harness.Placed(3))
			mend := fault(t, server)
			cat, dan := server.Duel(server.Create(harness.StillRoom))
			bob.TopOut()
			dan.TopOut()
			results := []*proto.Result{ann.Result(), cat.Result()}

			harness.Eventually(t, "the fault is reported", func() bool {
				return server.Metric("rowfall_store_up") == 0 && server.Stderr.Contains("the database cannot be written to")
			})
			status := server.Get(harness.RoundPath(results[0].Round)).Status
			const roundsAndMatches = 2 + 2
			if waiting := server.Metric("rowfall_results_waiting"); waiting != roundsAndMatches || status != http.StatusServiceUnavailable {
				t.Errorf("%v results wait, and the first answers %d", waiting, status)
			}
			if err := mend(); err != nil {
				t.Fatal(err)
			}
			harness.Eventually(t, "the recovery is reported", func() bool {
				return server.Metric("rowfall_results_waiting") == 0 && server.Metric("rowfall_store_up") == 1 &&
					server.Stderr.Contains("can be written to again")
			})
			server.Stop(syscall.SIGKILL)
			server = server.Restart()
			for _, res := range results {
				verifyRound(server, res.Round)
			}
		})
	}
}
