//go:build unix

package pgtest

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Bouncer puts PgBouncer in front of a database, with every default but for
// addresses and logins. It returns the URL that leads through it.
func Bouncer(t testing.TB, databaseURL string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		require(t, fmt.Errorf("PgBouncer is %w", errMissing))
	}
	database, err := url.Parse(databaseURL)
	require(t, err)
	s := &Server{}
	s.dir, err = os.MkdirTemp("", "rowfall-pgbouncer-")
	require(t, err)
	t.Cleanup(func() { require(t, os.RemoveAll(s.dir)) })
	require(t, s.dropRoot())
	program, err = filepath.EvalSymlinks(program) // the link may be in root's home
	require(t, err)

	// A socket in its own folder needs no free port.
	config := fmt.Sprintf("[databases]\n* = host=%s port=%s user=%s\n[pgbouncer]\nunix_socket_dir = %s\nauth_type = any\n",
		database.Hostname(), database.Port(), database.User.Username(), s.dir)
	require(t, os.WriteFile(filepath.Join(s.dir, "pgbouncer.ini"), []byte(config), 0o644))
	cmd := s.command(program, "pgbouncer.ini")
	log, err := cmd.StderrPipe()
	require(t, err)
	require(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(log, &said)); lines.Scan(); {
		if strings.Contains(lines.Text(), "process up") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return fmt.Sprintf("postgres://%s@%s?host=%s&port=6432", database.User, database.Path, s.dir)
		}
	}
	t.Fatalf("PgBouncer did not start:\n%s", &said)
	return ""
}
