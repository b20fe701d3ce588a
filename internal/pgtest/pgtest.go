//go:build unix

// Package pgtest runs a real PostgreSQL for tests, on loopback, from a temporary
// folder. It imports nothing of the server, so the store's own tests can use it.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

var errMissing = errors.New("not installed")

// A Server is one PostgreSQL.
type Server struct {
	bin, dir string
	port     int
	user     *syscall.Credential // nil unless the tests run as root
	janitor  *exec.Cmd
	lifeline *os.File
}

var shared = sync.OnceValues(Create)

// Database returns the URL of an empty database, on a server that all the tests
// of a process share. Without PostgreSQL it skips the test, or fails it in CI.
func Database(t testing.TB) string {
	t.Helper()
	s, err := shared()
	require(t, err)
	return s.Database(t)
}

// New starts a server for one test alone, which may stop it.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := Create()
	require(t, err)
	t.Cleanup(s.Remove)
	return s
}

// Database returns the URL of an empty database.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	url, err := s.CreateDatabase()
	require(t, err)
	return url
}

// CreateDatabase is [Server.Database] outside a test.
func (s *Server) CreateDatabase() (url string, err error) {
	name := "test_" + strings.ToLower(rand.Text())
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx) //nolint:errcheck // its work is done
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	return s.url(name), err
}

// Stop cuts every connection, and returns once the server has gone.
func (s *Server) Stop(t testing.TB) {
	t.Helper()
	require(t, s.run("pg_ctl", "stop", "--mode=fast"))
}

// Start brings a stopped server back, with its port and its data.
func (s *Server) Start(t testing.TB) {
	t.Helper()
	require(t, s.start())
}

func require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errMissing) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://rowfall@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// Create is [New] outside a test.
func Create() (s *Server, err error) {
	s = &Server{}
	if s.bin, err = findPrograms(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "rowfall-postgres-"); err != nil {
		return nil, err
	}
	if err = errors.Join(s.dropRoot(), s.startJanitor()); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	if err = s.run("initdb", "--username=rowfall", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"); err == nil {
		err = s.startOnFreePort()
	}
	if err != nil {
		s.Remove()
		return nil, err
	}
	return s, nil
}

func findPrograms() (dir string, err error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		initdb, err = filepath.EvalSymlinks(initdb) // its companions are beside the real one
		return filepath.Dir(initdb), err
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		return "", fmt.Errorf("PostgreSQL is %w: initdb is neither on PATH nor under /usr/lib/postgresql", errMissing)
	}
	return filepath.Dir(found[len(found)-1]), nil
}

// dropRoot hands the folder to another user, as PostgreSQL refuses to run as root.
func (s *Server) dropRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	u, err := user.Lookup("postgres")
	if err != nil {
		if u, err = user.Lookup("nobody"); err != nil {
			return err
		}
	}
	uid, _ := strconv.Atoi(u.Uid)
	gid, _ := strconv.Atoi(u.Gid)
	s.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(s.dir, uid, gid)
}

// startJanitor leaves a process that cleans up once its input closes, and so
// also after a test that panics, times out or is interrupted.
func (s *Server) startJanitor() error {
	input, lifeline, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	s.janitor = s.command("/bin/sh", "-c", `read line; "$1/pg_ctl" stop --mode=immediate; rm -rf "$2"`, "janitor", s.bin, s.dir)
	s.janitor.Stdin, s.janitor.SysProcAttr.Setpgid, s.lifeline = input, true, lifeline
	return s.janitor.Start()
}

// Remove stops the server and deletes its data.
func (s *Server) Remove() {
	_ = s.lifeline.Close()
	_ = s.janitor.Wait()
}

// startOnFreePort tries again because another process may take the port first.
func (s *Server) startOnFreePort() (err error) {
	for range 3 {
		var probe net.Listener
		if probe, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
		s.port = probe.Addr().(*net.TCPAddr).Port
		probe.Close()
		if err = s.start(); err == nil {
			return nil
		}
	}
	return err
}

func (s *Server) start() error {
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=300 "+
		"-c shared_buffers=16MB -c fsync=off -c full_page_writes=off -c autovacuum=off", s.port)
	if err := s.run("pg_ctl", "start", "--log=log", "--options="+options); err != nil {
		log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
		return fmt.Errorf("%w\n%s", err, log)
	}
	return nil
}

func (s *Server) run(program string, args ...string) error {
	if out, err := s.command(filepath.Join(s.bin, program), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}

func (s *Server) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.user}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "PGDATA=" + filepath.Join(s.dir, "data")}
	return cmd
}
