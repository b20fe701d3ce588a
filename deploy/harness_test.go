// Package deploy holds the tests of the files in this folder, which run them
// with the programs that they are for.
package deploy

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	patience   = time.Minute
	adminToken = "an-admin-token-for-tests"
)

var (
	long   = os.Getenv("ROWFALL_LONG") == "1"
	inCI   = os.Getenv("CI") == "true"
	binary string
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // the tests mostly wait
	dir, err := os.MkdirTemp("", "rowfall")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "rowfall")
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	// go test caches a result until a folder that the test itself read changes.
	for _, dir := range []string{".", "../cmd", "../room", "../server", "../web/dist"} {
		_ = filepath.WalkDir(dir, func(string, fs.DirEntry, error) error { return nil })
	}
	return exec.Command("go", "build", "-o", binary, "../cmd/rowfall").CombinedOutput()
})

// rowfall returns the path of a fresh build.
func rowfall(t *testing.T) string {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// program skips the test if one is missing, or fails it in CI.
func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && !inCI {
		t.Skipf("%v; make test installs it", err)
	}
	check(t, err)
	return path
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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
	check(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); t.Failed() {
			t.Logf("%s: %v\n%s", cmd, err, &log)
		}
	})
}

// startServer returns the address of one that is set up as the proxies' files ask.
func startServer(t *testing.T) (addr string) {
	t.Helper()
	addr = freeAddr()
	start(t, command(t, rowfall(t), "--addr", addr, "--trusted-proxies", "127.0.0.1", "--data-dir", t.TempDir(), "--admin-token", adminToken))
	eventually(t, func() error { return answers(http.DefaultClient, "http://"+addr+"/readyz") })
	return addr
}

// freeAddr picks a port below those that the system hands out, so that no
// other test's connection takes it before it is used.
func freeAddr() string {
	for {
		addr := fmt.Sprint("127.0.0.1:", 10_000+rand.N(20_000))
		if listener, err := net.Listen("tcp", addr); err == nil {
			listener.Close()
			return addr
		}
	}
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(deadline) {
			check(t, err)
			return
		}
	}
}

func within(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

func answers(c *http.Client, url string) error {
	resp, err := c.Get(url)
	if err != nil {
		return err
	}
	if resp.Body.Close(); resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", url, resp.Status)
	}
	return nil
}

// A reply is an answer, after any redirects.
type reply struct {
	status    int
	url, body string
}

// fetch gets a URL, or posts to it if there is a body.
func fetch(t *testing.T, c *http.Client, url string, body io.Reader) reply {
	t.Helper()
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(within(t), method, url, body)
	check(t, err)
	resp, err := c.Do(req)
	check(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	check(t, err)
	return reply{resp.StatusCode, resp.Request.URL.String(), string(text)}
}

func scrape(t *testing.T, addr string) string {
	t.Helper()
	return fetch(t, http.DefaultClient, "http://"+addr+"/metrics", nil).body
}

// shipped returns a file with each old text, which must be there, replaced by the new.
func shipped(t *testing.T, file string, oldNew ...string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	check(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(string(data), oldNew[i]) {
			t.Fatalf("%s does not hold %q", file, oldNew[i])
		}
	}
	return strings.NewReplacer(oldNew...).Replace(string(data))
}

func write(t *testing.T, dir, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// matches returns the last group of each match. There must be one.
func matches(t *testing.T, pattern, text string) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[len(match)-1])
	}
	if len(found) == 0 {
		t.Fatalf("nothing matches %s in:\n%s", pattern, text)
	}
	return found
}
