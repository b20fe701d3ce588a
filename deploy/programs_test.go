// Package deploy holds the tests of the files in this folder, which run them
// with the programs that they are for.
package deploy

import (
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// program skips the test if one is missing, or fails it in CI.
func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	harness.Need(t, name+", which make setup installs", err)
	return path
}

// command returns one that is told to stop when the test ends.
func command(t *testing.T, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// run returns the output of a command that must succeed.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// start runs a command for the rest of the test, and shows its log if that fails.
func start(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	var log strings.Builder
	cmd.Stdout, cmd.Stderr = &log, &log
	harness.Check(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); t.Failed() {
			t.Logf("%s: %v\n%s", cmd, err, &log)
		}
	})
}

// startServer returns one that is set up as the proxies' files ask.
func startServer(t *testing.T) harness.Site {
	t.Helper()
	return harness.StartProcess(t, "--trusted-proxies=127.0.0.1", "--admin-token="+harness.AdminToken).Site
}

// answers says why a path does not answer with 200.
func answers(s harness.Site, path string) error {
	a, err := s.TryRequest(http.MethodGet, path, "")
	if err == nil && a.Status != http.StatusOK {
		return fmt.Errorf("%s answered %d", a.URL, a.Status)
	}
	return err
}
