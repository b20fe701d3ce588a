package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 60 * time.Second

var long = os.Getenv("ROWFALL_LONG") == "1"

// binary is the rowfall command, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // the tests mostly wait
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "rowfall")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "rowfall")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

// A transcript collects what a process writes, and can be read meanwhile.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (tr *transcript) Write(p []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.Write(p)
}

func (tr *transcript) String() string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.String()
}

// A launch says how to run the command.
type launch struct {
	args []string
	env  []string
	dir  string // a new temporary folder if empty
}

// A process is a running rowfall command. It is killed when its test ends.
type process struct {
	launch
	stdout, stderr transcript
	url            string // of a server, once it is ready

	t      *testing.T
	cmd    *exec.Cmd
	exited chan struct{}
}

func (l launch) start(t *testing.T) *process {
	t.Helper()
	if l.dir == "" {
		l.dir = t.TempDir()
	}
	p := &process{launch: l, t: t, cmd: exec.Command(binary, l.args...), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ROWFALL_") })
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = l.dir, slices.Concat(inherited, l.env), &p.stdout, &p.stderr
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // wait reads the status
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Kill()
		<-p.exited
		if t.Failed() {
			t.Logf("rowfall %q wrote:\n%s%s", l.args, &p.stdout, &p.stderr)
		}
	})
	return p
}

var localLine = regexp.MustCompile(`Local: (\S+)\n`)

// serve starts a server, and waits until it takes requests.
func (l launch) serve(t *testing.T) *process {
	t.Helper()
	p := l.start(t)
	eventually(t, "the server prints its address", func() bool {
		select {
		case <-p.exited:
			t.Fatal("the server exited")
		default:
		}
		return localLine.MatchString(p.stdout.String())
	})
	p.url = localLine.FindStringSubmatch(p.stdout.String())[1]
	return p
}

// startServer serves on a free loopback port, from a folder of its own.
func startServer(t *testing.T, flags ...string) *process {
	t.Helper()
	return launch{args: append([]string{"--addr=127.0.0.1:0"}, flags...)}.serve(t)
}

// addr returns a server's host and port.
func (p *process) addr() string { return strings.TrimPrefix(p.url, "http://") }

// restart serves again with the port, folder and flags of a server that has exited.
func (p *process) restart() *process {
	p.t.Helper()
	again := p.launch
	again.args = append(slices.Clone(p.args), "--addr="+p.addr())
	return again.serve(p.t)
}

func (p *process) signal(s syscall.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatal(err)
	}
}

// wait returns the exit status, which is -1 after a fatal signal.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatal("the process did not exit")
	}
	return p.cmd.ProcessState.ExitCode()
}

// stop sends a signal, and returns the exit status.
func (p *process) stop(s syscall.Signal) int {
	p.t.Helper()
	p.signal(s)
	return p.wait()
}

// get requests a path of a server. The headers are names and values in turn.
func (p *process) get(path string, headers ...string) (status int, body string) {
	p.t.Helper()
	req, err := http.NewRequestWithContext(within(p.t), http.MethodGet, p.url+path, nil)
	if err != nil {
		p.t.Fatal(err)
	}
	req.Close = true
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	if err != nil {
		p.t.Fatal(err)
	}
	return resp.StatusCode, string(content)
}

// metric returns the value of a series, named with its labels as /metrics writes them.
func (p *process) metric(series string) float64 {
	p.t.Helper()
	_, text := p.get("/metrics")
	_, rest, _ := strings.Cut(text, "\n"+series+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	if err != nil {
		p.t.Fatalf("there is no metric %s", series)
	}
	return value
}

func within(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// eventually polls for something that sends no signal of its own.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
